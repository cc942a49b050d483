"""Where the header and the data are among a file's first rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from .names import matching

Row = Sequence[str]

_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b.*|\d{4}[-/]\d\d(\d\d)?|\d{4}-\d\d-\d\dT.*|\d\d?:\d\d.*"
    r"|\d\d?[-. ]+[^\W\d]{3,9}[-., ]+\d{2,4}\b.*|[^\W\d]{3,9}\.? \d\d?, \d{4}\b.*"
)
# A number with whatever may be stuck to it. Reading it is stricter.
_NUMBER = re.compile(
    r"(?i:(about|approx|ca|circa|est)\.? ?)?"
    r"[^\w#]{0,3}\d[\d.,'\u2019\s]*([eEdD][-+]?\d+)?(\s?[^\d\s]{1,5}\d?(/\w+)?)?|[-+]?(?i:inf)"
)
_ABSENT = re.compile(r"(?i)|na|nan|n/a|null|[-.?*\u2013\u2014]+|#[a-z/0]+[!?]|#n/a|#{3,}")
_UNIT = re.compile(
    r"(?i)|:?-+:?|[(\[].*[)\]]|[^\d\s]\S{0,7}[/^]\S{1,8}|[°%‰].{0,2}|deg ?[cfk]?|\d+[sdn]|units?"
    r"|[kcmµu]?[mgls][23²³]?|[hk]?pa|mbar|[km]?wh?|ft3?|feet|in|inches|cfs|cms|cumecs|kts?|knots"
    r"|mph|[cfkht]|pp[mb]|min|(sec|second|minute|hour|day|week|month|year)s|count|utc|y{4}\S*"
)
_NO_NAME = r"(?i)(^|\s)[\d.,]*\d($|\s)|^(error|missing|trace|none|dry|unknown|no data)$"
_VALUES = {"number", "date"}
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


def shape_of(text: str) -> bytes:
    """Texts that differ only in their digits are of one kind, so few need to be looked at."""
    return text.encode(errors="replace").translate(_ZEROS)


def kind_of(cell: str) -> str:
    return _kind_of_shape(shape_of(cell))


@lru_cache(4096)
def _kind_of_shape(shape: bytes) -> str:
    if _ABSENT.fullmatch(cell := shape.decode()):
        return "empty"
    return "date" if _DATE.fullmatch(cell) else "number" if _NUMBER.fullmatch(cell) else "text"


def kinds_of(rows: Sequence[Row]) -> list[str]:
    """What each column holds. A column counts as numbers even if most of its cells are faulty."""
    kinds = []
    for column in zip_longest(*rows, fillvalue=""):
        counts = Counter(map(kind_of, column))
        value = max(("number", "date"), key=counts.__getitem__)
        kinds.append(value if 2 * counts[value] >= max(counts["text"], 1) else "text")
        if counts["empty"] == len(column):
            kinds[-1] = "empty"
    return kinds


def filled(row: Row) -> int:
    return sum(map(bool, row))


def surely_data(lines: Sequence[Row]) -> Sequence[Row]:
    """The later half of a file's first lines, which lies below any titles."""
    return lines[max(len(lines) // 2, len(lines) - 60) :]


def _is_numbered_by_pandas(row: Row) -> bool:
    return len(row) > 1 and not row[0] and list(row[1:]) == [*map(str, range(len(row) - 1))]


class Layout:
    """The header is sought above the first row that looks like the rest of the data.

    Every row below it is then read as data, so that a faulty first value stops the run and is not
    taken for a title.
    """

    def __init__(self, rows: Sequence[Row], column: str | None) -> None:
        self._rows = rows
        self._body = surely_data([row for row in rows if any(row)])
        with_values = [r for r in self._body if not _VALUES.isdisjoint(map(kind_of, r))]
        self._body = with_values or self._body
        self.kinds = kinds_of(self._body)
        self._values = [i for i, kind in enumerate(self.kinds) if kind in _VALUES]
        self._usual = sorted(map(filled, self._body))[(len(self._body) - 1) // 2]
        first = next((i for i, row in enumerate(rows) if self._is_data(row)), len(rows))
        named = self._row_naming(column, first) if column else None
        self.header = self._likeliest_header(first) if named is None else named
        if self.header is None:
            self.start = self._start_without_header(first)
        else:
            self.start = self.header + 1
            while self.start < len(rows) and self._is_filler(self.start, first):
                self.start += 1

    def _kinds_under_values(self, row: Row) -> list[str]:
        return [kind_of(row[i]) for i in self._values if i < len(row)]

    def _is_data(self, row: Row) -> bool:
        kinds = self._kinds_under_values(row)
        return (
            "text" not in kinds
            and not _VALUES.isdisjoint(kinds)
            and 2 * filled(row) >= self._usual
            and not row[0].endswith((":", "="))
            and not _is_numbered_by_pandas(row)
            and not self._is_units(row)
        )

    def _is_units(self, row: Row) -> bool:
        if sum(bool(re.fullmatch(r"\d+[sdn]", cell)) for cell in row) not in (0, len(row)):
            return False  # only a whole row of these is an RDB file's row of field widths
        return all(
            _UNIT.fullmatch(cell)
            and not (cell.strip("-") and kind_of(cell) == "empty")
            and not (
                cell and any(cell in other[i : i + 1] for other in self._rows if other is not row)
            )
            for i, cell in enumerate(row)
        )

    def _is_filler(self, i: int, first: int) -> bool:
        """Units, or a rule, between the header and the data."""
        row = self._rows[i]
        return i < first and any(row) and self._is_units(row)

    def _row_naming(self, column: str, first: int) -> int | None:
        if kind_of(column) == "number":
            # Data can equal such a name, so only the top row counts, and a position comes first.
            if first == len(self._rows) or column in map(str, range(1, len(self.kinds) + 1)):
                return None
            is_top = self._likeliest_header(first) is None and column in self._rows[first]
            return first if is_top else None
        rows = self._rows
        found = [
            i
            for i, row in enumerate(rows)
            if (i < first or "text" in self._kinds_under_values(row)) and matching(row, column)
        ]
        # A lone word above a wider table is its title, unless nothing else can be the header.
        found = [i for i in found if 2 * filled(rows[i]) > min(self._usual, 2)] or [
            i for i in found if i == first - 1
        ]
        above = [i for i in found if i < first]
        best = max(reversed(above), key=self._merit, default=None)
        if best is not None and (self._merit(best)[0] or above == found):
            return best
        return next((i for i in found if i >= first), None)

    def _merit(self, i: int) -> tuple[int, int]:
        row = self._rows[i]
        return self._kinds_under_values(row).count("text"), min(filled(row), len(self.kinds))

    def _likeliest_header(self, first: int) -> int | None:
        best = None
        for i, row in enumerate(self._rows[:first]):
            if _is_numbered_by_pandas(row):
                return i
            if not any(row) or row[0].endswith(":") or 2 * filled(row) <= min(self._usual, 2):
                continue
            if not self._values:
                best = i if best is None or filled(row) > filled(self._rows[best]) else best
            elif self._merit(i)[0] == 0:
                continue
            elif best is None or self._replaces(i, best):
                best = i
        return best

    def _replaces(self, lower: int, upper: int) -> bool:
        """Whether the upper row is a title, and not a header above units or a faulty value."""
        row, above = self._rows[lower], self._rows[upper]
        adjacent = all(map(any, self._rows[upper:lower]))
        is_sentence = len(" ".join(above).split()) > max(len(" ".join(row).split()), filled(above))
        if self._merit(lower) != self._merit(upper):
            return self._merit(lower) > self._merit(upper) and not (
                adjacent and self._is_units(row) and filled(above) >= self._usual
            )
        if not adjacent:
            return True
        if self._merit(lower)[0] > 1:  # one faulty cell would not make so many words
            return not self._is_units(row)
        is_name = not any(re.search(_NO_NAME, cell) for cell in row)
        return is_sentence and is_name and not self._is_units(row)

    def _start_without_header(self, first: int) -> int:
        """Rows just above the first clean one are data too, if they hold any value."""
        while first > 0 and self._may_be_data(self._rows[first - 1]):
            first -= 1
        return first

    def _may_be_data(self, row: Row) -> bool:
        kinds = self._kinds_under_values(row)
        return any(row) and not row[0].endswith(":") and set(kinds) != {"text"}
