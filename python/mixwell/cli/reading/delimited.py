"""CSV, TSV, RDB and aligned text, parsed by Arrow."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from statistics import multimode
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from . import text
from .layout import Layout, Row, kind_of, kinds_of, surely_data
from .ragged import Ragged
from .table import Cells, Request, Table, counted, first_match, quoted
from .text import LONGEST_LINE

_LAST_LINES = 30
_WORDS = {"text", "empty"}
_FILLER = b" \t\r\n\x1a\0"
_TAIL = 1 << 18


class Delimited(Table):
    """Row i of a column is line ``_first_line + i``, unless a cell spans lines."""

    def __init__(self, data: bytes, request: Request, unit: str = "line") -> None:
        csv.field_size_limit(LONGEST_LINE)
        self._unit = unit
        data, self._emptied = text.without_lines(data, request.skip_lines)
        comments = text.top_comments(data)
        raw = text.first_lines(data, len(comments))
        lines = [line.decode(errors="replace").rstrip("\r\n") for line in raw]
        hint = re.fullmatch(r'"?sep=(.)"?\W*', lines[0], re.I) if lines else None
        if hint:
            lines[0] = ""
        if not any(re.search(r"\w", line) for line in lines):
            raise ValueError("there are no values: it is empty")
        given = request.separator or (hint and hint.group(1))
        self.separator = given or text.find_separator(lines, request.decimal)
        rows = self._split_first(lines)
        layout = Layout(rows, request.column)
        self.first_rows = [row for row in rows[layout.start :] if any(row)]
        if layout.header is None and not self.first_rows:
            raise ValueError("there are no values")
        self._name_columns(lines, rows, layout, comments)
        self._first_line = len(comments.splitlines()) + layout.start + 1
        above = layout.start if layout.header is None else layout.header
        self.notes = []
        if titles := sum(map(any, rows[:above])):
            self.notes.append(f"Passed over {counted(titles, unit)} above the table.")
        for i in range(above + 1, layout.start):
            if not re.fullmatch(r"(\d+[sdn])+|[-:]+", "".join(rows[i])):  # field widths, or a rule
                self.notes.append(f"Took {unit} {self._first_line - layout.start + i} for units.")
        self._ragged = Ragged(self, self._width)
        start = len(comments) + sum(map(len, raw[: layout.start]))
        self._set_body(data, start, lines[layout.start :])
        self._lines: list[int] | None = None
        self._fitted: Sequence[int] = ()
        if within := len(self.passed_over()):
            self.notes.append(f"Left out {counted(within, unit)} skipped or marked as a comment.")

    def _split_first(self, lines: list[str]) -> list[list[str]]:
        """A row for each line. Names that wrap within their cells count on the header's last."""
        rows = [text.split_line(line, self.separator) for line in lines]
        end = 0
        for i, line in enumerate(lines):
            if i >= end and line.count('"') % 2 and set(map(kind_of, rows[i])) <= _WORDS:
                reader = csv.reader([s + " " for s in lines[i:]], delimiter=self.separator)
                row = [cell.strip() for cell in next(reader)]
                if i + reader.line_num < len(lines) and reader.line_num <= 2 * len(row) + 2:
                    end = i + reader.line_num
                    rows[i:end] = [*[[]] * (end - i - 1), row]
        return rows

    def _name_columns(
        self, lines: list[str], rows: list[list[str]], layout: Layout, comments: bytes
    ) -> None:
        self._width = max(multimode(map(len, surely_data(self.first_rows))), default=1)
        if layout.header is not None:
            self.names = rows[layout.header]
            if self.separator == text.ALIGNED and self.names[0] == "#" and self.names[1:]:
                self.names = self.names[1:]
            self.names[0] = re.sub(r"^#(?=\w)", "", self.names[0])
            numbered = all(r[0] == str(i) and r[-1] for i, r in enumerate(self.first_rows[:9], 1))
            if numbered and len(self.names) == self._width - 1 and lines[layout.start][:1] == '"':
                self.names.insert(0, "")  # R's write.table gives its row names no heading
        else:
            last = [b"", *comments.strip().splitlines()][-1].decode(errors="replace")
            # NumPy writes the header as a comment.
            self.names = text.split_line(last.strip().lstrip("#"), self.separator)
            self.has_header = len(self.names) == self._width and last.startswith("#")
            if not self.has_header:
                self.names = [str(i + 1) for i in range(self._width)]
        if self.separator == text.ALIGNED and len(self.names) in map(len, self.first_rows):
            self._width = len(self.names)  # so that each row with a remark is looked at
        self.kinds = (kinds_of(self.first_rows) + ["empty"] * len(self.names))[: len(self.names)]

    def _set_body(self, data: bytes, start: int, lines: list[str]) -> None:
        """Keeps the bytes from the first row to the last, without the notes below them."""
        end, below = self._content_end(data, start, len(data)), 0
        while tail := data[max(start, end - _TAIL) : end].splitlines()[-_LAST_LINES:]:
            self.last_rows = [
                text.split_line(s.decode(errors="replace"), self.separator) for s in tail
            ]
            if tail[-1].count(b'"') % 2 or not self._ragged.is_note(self.last_rows[-1]):
                break
            if (below := below + 1) > _LAST_LINES:
                raise ValueError(f"more than {_LAST_LINES} lines of text follow the table")
            end = self._content_end(data, start, end - len(tail[-1]))
        if below:
            self.notes.append(f"Passed over {counted(below, self._unit)} below the table.")
        if self.separator == text.ALIGNED:
            data = text.with_single_spaces(data[start:end])
            start, end = 0, len(data)
        elif any(text.has_space_before_quote(line, self.separator) for line in lines):
            spaced = self.separator.encode() + b' "'
            data = data[start:end].replace(spaced, spaced.replace(b" ", b""))
            start, end = 0, len(data)
        self._data, self._span = data, (start, end)

    def _content_end(self, data: bytes, start: int, end: int) -> int:
        """The end of the last line with more than spaces and separators."""
        filler = _FILLER + self.separator.encode()
        while window := data[max(start, end - _TAIL) : end]:
            end -= len(window)
            if content := len(window.rstrip(filler)):
                return (
                    end + content + len(re.split(rb"[\r\n\x1a\0]", window[content:], maxsplit=1)[0])
                )
        return start

    def columns(self, positions: Sequence[int]) -> list[Cells]:
        if self._span[0] >= self._span[1]:
            return [pa.chunked_array([], pa.string()) for _ in positions]
        self._fitted = self._fitted or positions  # later calls only look for empty rows
        surplus = range(len(self.names), self._width)
        wanted = sorted({*positions, *surplus})
        odd: list[tuple[int, str]] = []
        try:
            table = self._parse(wanted, None)
        except pa.ArrowInvalid:
            try:
                table = self._parse(wanted, odd)
            except pa.ArrowInvalid:
                if self._has_quotes():
                    self._follow_quotes()
                raise ValueError(f"a line is longer than {LONGEST_LINE:,} bytes") from None
        if self._lines is None and self._has_cells_over_lines(len(table) + len(odd)):
            self._follow_quotes()
        if odd:
            table = self._with_odd_rows(table, odd, wanted)
        if self._width < len(self.names) and self.first_rows:
            usual = next(row for row in self.first_rows if len(row) == self._width)
            self._check_width(0, usual)
        for i in surplus:
            if (row := first_match(table[str(i)], r"\S")) is not None:
                raise self._misfit(row, i + 1)
        return [table[str(i)] for i in positions]

    def _parse(self, wanted: list[int], odd: list[tuple[int, str]] | None) -> Any:
        def set_aside(row: Any) -> str:
            assert odd is not None
            odd.append((row.number - 1, row.text))
            return "skip"

        start, end = self._span
        names = [str(i) for i in wanted]
        return pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(self._data)[start:end]),
            pyarrow.csv.ReadOptions(
                column_names=[str(i) for i in range(self._width)],
                use_threads=odd is None,  # only one thread can number the rows
                block_size=LONGEST_LINE,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.separator,
                ignore_empty_lines=False,
                newlines_in_values=self._has_quotes(),
                invalid_row_handler=None if odd is None else set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                include_columns=names,
                include_missing_columns=True,
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )

    def _has_quotes(self) -> bool:
        return self._data.find(b'"', *self._span) >= 0

    def _has_cells_over_lines(self, rows: int) -> bool:
        if not self._has_quotes():
            return False
        ends = max(self._data.count(end, *self._span) for end in (b"\n", b"\r"))
        return ends + 1 != rows

    def _follow_quotes(self) -> None:
        """Finds each row's line, and refuses a stray quote, which would swallow rows."""
        body = io.TextIOWrapper(io.BytesIO(self._data[slice(*self._span)]), "utf-8")
        reader = csv.reader(body, delimiter=self.separator, strict=True)
        self._lines = [0]
        try:
            for row in reader:
                if reader.line_num > self._lines[-1] + 1 and self._holds_a_row(row):
                    raise csv.Error
                self._lines.append(reader.line_num)
        except csv.Error:
            raise ValueError(
                f"{self.place(len(self._lines) - 1)} has a quotation mark that is not closed at"
                " the end of its cell; remove or double it"
            ) from None

    def _holds_a_row(self, row: Row) -> bool:
        inner = [line.split(self.separator) for cell in row for line in cell.split("\n")[1:]]
        return any(len(c) >= self._width and "number" in map(kind_of, c) for c in inner)

    def _with_odd_rows(self, table: Any, odd: list[tuple[int, str]], wanted: list[int]) -> Any:
        """Puts back, in their places, the rows with more or fewer cells than most."""
        places = np.array([row for row, _ in odd])
        rows = [text.split_line(line, self.separator) for _, line in odd]
        for place, row in zip(places.tolist(), rows, strict=True):
            self._check_width(place, row)
        cells = {
            str(i): [(row[i] or None) if i < len(row) else None for row in rows] for i in wanted
        }
        regular = len(table)
        order = np.insert(
            np.arange(regular), places - np.arange(len(odd)), regular + np.arange(len(odd))
        )
        whole = pa.concat_tables([table, pa.table(cells, table.schema)])
        wide = pa.schema([(name, pa.large_string()) for name in table.column_names])
        return pc.take(whole.cast(wide), order)

    def _check_width(self, place: int, row: Row) -> None:
        if not self._ragged.fits(row, self._fitted):
            raise self._misfit(place, len(row), row)

    def _misfit(self, row: int, cells: int, found: Row = ()) -> ValueError:
        shown = f" ({quoted(self.separator.join(found))})" if found else ""
        cause = "a separator may be missing"
        if cells > len(self.names):
            cause = f"a cell may hold an unquoted {self.separator!r}"
        option = (
            "--decimal ,"
            if (len(self.names), cells, self.separator) == (1, 2, ",")
            else "another --separator"
        )
        return ValueError(
            f"{self.place(row)}{shown} has {counted(cells, 'cell')} where the table has"
            f" {counted(len(self.names), 'column')}, so {cause}; correct it,"
            f" give {option}, or {self.way_to_skip(row)}"
        )

    def _line(self, row: int) -> int:
        return self._first_line + (self._lines[row] if self._lines else row)

    def place(self, row: int) -> str:
        return f"{self._unit} {self._line(row)}"

    def way_to_skip(self, row: int) -> str:
        return f"leave it out with --skip-lines {self._line(row)}"

    def passed_over(self) -> Sequence[int]:
        rows = [line - self._first_line for line in self._emptied if line >= self._first_line]
        return np.searchsorted(self._lines, rows).tolist() if self._lines else rows
