"""CSV, TSV, RDB and aligned text: the table among its titles and notes."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from statistics import multimode
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from . import text
from .body import Body
from .layout import Layout, Row, kind_of, kinds_of, shape_of, surely_data
from .ragged import Ragged
from .table import Cells, Mask, Plain, Request, Table, counted, first_match, quoted
from .text import LONGEST_LINE

_LAST_LINES = 30
_WORDS = {"text", "empty"}
_FILLER = b" \t\r\n\x1a\0"
_TAIL = 1 << 18


class Delimited(Table):
    def __init__(self, data: bytes, request: Request, unit: str = "line") -> None:
        csv.field_size_limit(LONGEST_LINE)
        self._unit = unit
        data, emptied = text.without_lines(data, request.skip_lines)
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
        self._body = self._find_body(data, start, lines[layout.start :])
        self._emptied = [line - self._first_line for line in emptied if line >= self._first_line]
        if within := len(self._emptied):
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

    def _find_body(self, data: bytes, start: int, lines: list[str]) -> Body:
        """The bytes from the first row to the last, without the notes below them."""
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
        return Body(data, start, end, self.separator, self._width, self.place)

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

    def columns(self, positions: Sequence[int], plain: Plain | None = None) -> list[Cells]:
        if self._body.start >= self._body.end:
            return [pa.chunked_array([], pa.string()) for _ in positions]
        surplus = range(len(self.names), self._width)
        table, odd = self._body.parse(sorted({*positions, *surplus}), plain)
        if odd:
            self._check_widths(odd, positions)
            table = self._with_odd_rows(table, odd)
        if self._width < len(self.names) and self.first_rows:
            usual = next(row for row in self.first_rows if len(row) == self._width)
            if not self._ragged.fits(usual, positions):
                raise self._misfit(0, len(usual), usual)
        for i in surplus:
            if (row := first_match(table[str(i)], r"\S")) is not None:
                raise self._misfit(row, i + 1)
        return [table[str(i)] for i in positions]

    def _check_widths(self, odd: dict[int, str], positions: Sequence[int]) -> None:
        fitting = set()
        for place, line in odd.items():
            if (shape := shape_of(line)) not in fitting:
                row = text.split_line(line, self.separator)
                if not self._ragged.fits(row, positions):
                    raise self._misfit(place, len(row), row)
                fitting.add(shape)

    def _with_odd_rows(self, table: Any, odd: dict[int, str]) -> Any:
        """Puts back, in their places, the rows with more or fewer cells than most."""
        cells: dict[int, list[str]] = {int(name): [] for name in table.column_names}
        for line in odd.values():
            row = text.split_line(line, self.separator)
            for i, column in cells.items():
                column.append(row[i] if i < len(row) else "")
        regular, added = len(table), np.arange(len(odd))
        order = np.insert(np.arange(regular), np.fromiter(odd, int) - added, regular + added)
        wide = pa.schema([(name, pa.large_string()) for name in table.column_names])
        whole = pa.concat_tables([table.cast(wide), pa.table([*cells.values()], schema=wide)])
        return pc.take(whole, order)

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
        return self._first_line + (self._body.lines[row] if self._body.lines else row)

    def place(self, row: int) -> str:
        return f"{self._unit} {self._line(row)}"

    def way_to_skip(self, row: int) -> str:
        return f"leave it out with --skip-lines {self._line(row)}"

    def empty_rows(self, candidates: Mask) -> Mask:
        empty = np.zeros_like(candidates)
        if len(self.names) == 1:  # an empty line is an empty cell, unless it stands for a comment
            rows = np.array(self._emptied, int)
            rows = np.searchsorted(self._body.lines, rows) if self._body.lines else rows
            empty[rows[rows < len(empty)]] = True
        elif candidates.any():
            empty[candidates] = self._body.are_blank(np.flatnonzero(candidates))
        return empty
