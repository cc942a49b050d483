"""The rows below a header, which Arrow parses, and the line on which each of them starts."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from .layout import Row, kind_of
from .table import Mask, Plain, mask
from .text import LONGEST_LINE, TOO_LONG

_USUAL_BLOCK = 1 << 20  # larger ones cost more in fresh memory


@dataclass
class Body:
    data: bytes
    start: int
    end: int
    separator: str
    width: int
    """The number of cells in most rows."""
    place: Callable[[int], str]
    """A row's name in a message."""
    lines: list[int] = field(default_factory=list)
    """The first line of each row, from 0; empty unless a cell spans lines."""

    def parse(self, wanted: Sequence[int], plain: Plain | None) -> tuple[Any, dict[int, str]]:
        """These columns of the rows of the usual width, and the text of each other row."""
        odd: dict[int, str] = {}

        def set_aside(row: Any) -> str:
            odd[row.number - 1] = row.text
            return "skip"

        try:
            table = self._read(wanted, plain, None)
        except pa.ArrowInvalid:
            try:
                table = self._read(wanted, None, set_aside)
            except pa.ArrowInvalid:
                if self._has_quotes:
                    self._follow_quotes()
                raise ValueError(TOO_LONG) from None
        if self._has_quotes and not self.lines and len(self._texts) != len(table) + len(odd):
            self._follow_quotes()
        return table, odd

    def are_blank(self, rows: Any) -> Mask:
        """Whether each of these rows has nothing but spaces in its cells."""
        texts = self._texts.take(np.take(self.lines, rows) if self.lines else rows)
        return mask(pc.match_substring_regex(texts, rf'^[\s\pZ"\x{ord(self.separator):02x}]*$'))

    @property
    def _bytes(self) -> Any:
        return pa.py_buffer(self.data)[self.start : self.end]

    @cached_property
    def _has_quotes(self) -> bool:
        return self.data.find(b'"', self.start, self.end) >= 0

    @cached_property
    def _texts(self) -> Any:
        """The lines, without a copy. Like Arrow's rows, they end in CR, LF or both."""
        codes = np.frombuffer(self._bytes, np.uint8)
        ends = codes == ord("\n")
        if self.data.find(b"\r", self.start, self.end) >= 0:
            ends[:-1] |= (codes[:-1] == ord("\r")) > ends[1:]
        offsets = np.r_[0, np.flatnonzero(ends) + 1, len(codes)]
        return pa.LargeStringArray.from_buffers(
            len(offsets) - 1, pa.py_buffer(offsets), self._bytes
        )

    def _read(
        self, wanted: Sequence[int], plain: Plain | None, on_odd_row: Callable[[Any], str] | None
    ) -> Any:
        types = {str(i): pa.string() for i in wanted}
        numbers = {}
        if plain:
            types[str(plain.position)] = pa.float64()
            numbers = {"decimal_point": plain.decimal, "null_values": plain.missing}
        return pyarrow.csv.read_csv(
            pa.BufferReader(self._bytes),
            pyarrow.csv.ReadOptions(
                column_names=[str(i) for i in range(self.width)],
                use_threads=on_odd_row is None,  # only one thread can number the rows
                block_size=LONGEST_LINE if on_odd_row else _USUAL_BLOCK,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.separator,
                ignore_empty_lines=False,
                newlines_in_values=self._has_quotes,
                invalid_row_handler=on_odd_row,
            ),
            pyarrow.csv.ConvertOptions(
                include_columns=list(types),
                include_missing_columns=True,
                column_types=types,
                check_utf8=False,
                **numbers,
            ),
        )

    def _follow_quotes(self) -> None:
        """Finds each row's line, and refuses a stray quote, which would swallow rows."""
        text = io.TextIOWrapper(io.BytesIO(self._bytes), "utf-8")
        reader = csv.reader(text, delimiter=self.separator, strict=True)
        self.lines = [0]
        try:
            for row in reader:
                if reader.line_num > self.lines[-1] + 1 and self._holds_a_row(row):
                    raise csv.Error
                self.lines.append(reader.line_num)
        except csv.Error:
            raise ValueError(
                f"{self.place(len(self.lines) - 1)} has a quotation mark that is not closed at"
                " the end of its cell; remove or double it"
            ) from None

    def _holds_a_row(self, row: Row) -> bool:
        inner = [line.split(self.separator) for cell in row for line in cell.split("\n")[1:]]
        return any(len(c) >= self.width and "number" in map(kind_of, c) for c in inner)
