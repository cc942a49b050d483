"""Rows with more or fewer cells than the header: harmless, a note, or values out of place."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .layout import Row, filled, kind_of
from .table import Table
from .text import ALIGNED


def _hides_value(row: Row) -> bool:
    return any(re.search(r"[\t;|,]\s*[-+.]?\d+[.,]?\d*$", cell) for cell in row)


class Ragged:
    def __init__(self, table: Table, usual_width: int) -> None:
        self._kinds, self._usual_width = table.kinds, usual_width
        self._aligned = table.separator == ALIGNED
        self._numbers = [i for i, kind in enumerate(table.kinds) if kind == "number"]
        self._first_rows = table.first_rows

    def is_note(self, row: Row) -> bool:
        """Whether a line at the end of a table is prose, such as its source."""
        if len(self._kinds) == 1 or not row:
            return False
        if self._aligned:
            return len(row) != len(self._kinds) and set(map(kind_of, row)) == {"text"}
        if filled(row) > 1 or _hides_value(row):
            return False
        if self._kinds[0] == "text":  # so it could be a name whose value is missing
            return bool(re.match(r"[^\W\d]+: |(\S+ ){4}" if len(row) == 1 else r"\w+: ", row[0]))
        return bool(re.match(r"\W{0,2}[^\W\d]{2,}:? \S", row[0])) and kind_of(row[0]) == "text"

    def _has_gaps(self, position: int) -> bool:
        return sum(position >= len(row) or not row[position] for row in self._first_rows) > 1

    def fits(self, row: Row, positions: Sequence[int]) -> bool:
        """False if the cells at these positions may have moved from other columns."""
        width, kinds = len(self._kinds), self._kinds
        if not any(row):
            return True
        if self._aligned and len(row) <= width:  # a last column of remarks may be left blank
            return len(row) == width or (len(row) == width - 1 and kinds[-1] in ("text", "empty"))
        if self._aligned:  # a remark follows, unless a name with a space has moved the rest
            may_move = kinds[-1] == "text" and "text" in kinds[: max(self._numbers, default=0)]
            return not may_move and all(kind_of(word) == "text" for word in row[width:])
        if len(row) >= width:
            return not any(row[width:])
        if len(row) > max(positions):
            lacking = (i for i in self._numbers if i >= len(row))
            return len(row) == self._usual_width or all(map(self._has_gaps, lacking))
        return not _hides_value(row) and all(
            kind_of(cell) in (kind, "empty") and not re.search(r"\d \d+$", cell)
            for cell, kind in zip(row, kinds, strict=False)
            if kind in ("number", "date")
        )
