"""From cells to correctly rounded doubles. A cell in doubt stops the run."""

from __future__ import annotations

import contextlib
import re
import shlex
import unicodedata
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..._arrays import Doubles
from .layout import kind_of
from .table import Cells, Plain, Request, Table, first_match, mask, quoted

_WRITTEN_FOR_EMPTY = ["", "NA", "NaN", "nan", "NAN"]  # by R, NumPy, MATLAB and data loggers
_CODES = [99.9, 99.99, 99, 999, 999.9, 999.99, 9999, 9999.9, 9999.99, 99999, 999999, 32768]
_TRUTHS = {"true": "1", "yes": "1", "t": "1", "y": "1", "false": "0", "no": "0", "f": "0", "n": "0"}
_OTHER = {".": ",", ",": "."}
_NO_MARK = "\x1f"  # with which only whole numbers can be read


def _grammar(decimal: str) -> str:
    group = f"[{_OTHER[decimal]} ']"
    whole = rf"\d+|[1-9]\d{{0,2}}({group}\d{{3}})+|[1-9]\d?({group}\d\d)+{group}\d{{3}}"
    return rf"^[-+]?(({whole})([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?$"


def _proof(mark: str) -> str:
    """Numbers in which this mark cannot be one of thousands."""
    before, after = r"\d{4,}|0\d*|\d+([ ']\d+)+|", r"\d\d?|\d{4,}|\d*[eE].*"
    return rf"^[-+]?(({before})[{mark}]\d+|\d+[{mark}]({after}))$"


def _missing(request: Request) -> list[str]:
    return [*_WRITTEN_FOR_EMPTY, *map(str.strip, request.missing)]


def plain_form(table: Table, position: int, request: Request) -> Plain:
    """With a decimal mark only if the first rows leave no doubt of it."""
    cells = [cell for row in table.first_rows for cell in row[position : position + 1]]
    proven = (mark for mark in _OTHER if any(map(re.compile(_proof(mark)).match, cells)))
    mark = request.decimal or next(proven, "." if table.separator == "," else _NO_MARK)
    return Plain(position, mark, _missing(request))


def _has(cells: Cells, part: str) -> bool:
    return any(pc.any(pc.match_substring(chunk, part)).as_py() for chunk in cells.chunks)


def _rewritten(cells: Cells, rewrite: Callable[[str], str]) -> Cells:
    """Calls Python once for each distinct cell."""
    distinct = pc.drop_null(pc.unique(cells))
    written = pa.array([rewrite(cell) for cell in distinct.to_pylist()], cells.type)
    return pc.take(written, pc.index_in(cells, distinct))


class Numbers:
    """Reads one column of a table. NaN stands for an empty cell."""

    def __init__(self, table: Table, position: int, cells: Cells, request: Request) -> None:
        if pa.types.is_dictionary(cells.type):
            cells = cells.cast(pa.large_string())
        self._table, self._position, self._cells, self._request = table, position, cells, request

    def values(self) -> Doubles:
        values = self._read()
        codes = []
        marks = [mark.strip() for mark in self._request.missing]
        for mark in marks:
            with contextlib.suppress(ValueError):
                codes.append(float(mark.replace(",", ".")))
        if codes:
            values = np.where(np.isin(values, codes), np.nan, values)
        if len(values):
            self._check_extremes(values, look_for_codes=not codes and "none" not in marks)
        return values

    def truths(self) -> Doubles:
        if pa.types.is_string(self._cells.type) or pa.types.is_large_string(self._cells.type):
            self._cells = _rewritten(self._cells, lambda c: _TRUTHS.get(c.strip().lower(), c))
        values = self._read()
        if (odd := (values != 0) & (values != 1) & ~np.isnan(values)).any():
            raise self._error(int(odd.argmax()), "is neither 0 nor 1, nor true or false")
        return values

    def _error(self, row: int, problem: str) -> ValueError:
        written = self._cells
        if pa.types.is_floating(written.type):  # a text file has its own spelling
            (written,) = self._table.columns([self._position])
        cell = quoted(str(written[row].as_py()).strip())
        return self._table.error(row, self._position, f"{cell} {problem}")

    def _read(self) -> Doubles:
        stored = self._cells.type
        if pa.types.is_integer(stored) or pa.types.is_floating(stored) or stored == pa.bool_():
            return np.asarray(pc.cast(self._cells, pa.float64(), safe=False).to_numpy())
        if pa.types.is_nested(stored):
            raise ValueError(f"column {self._table.names[self._position]!r} holds {stored}")
        cells = self._cells if stored == pa.string() else pc.cast(self._cells, pa.large_string())
        cells = self._trimmed(cells)
        if (values := self._plain(cells)) is not None:
            return values
        cells = self._in_ascii(cells)
        decimal = self._request.decimal or self._decimal_mark(cells)
        if (row := first_match(cells, _grammar(decimal), matches=False)) is not None:
            raise self._not_a_number(row, cells[row].as_py(), decimal)
        for mark in (_OTHER[decimal], " ", "'"):
            cells = pc.replace_substring(cells, mark, "")
        return np.asarray(pc.replace_substring(cells, ",", ".").cast(pa.float64()).to_numpy())

    def _plain(self, cells: Cells) -> Doubles | None:
        """The values, if every cell is a number with no mark but one that is surely decimal."""
        mark = "," if _has(cells.slice(0, 1024), ",") else "."
        if self._request.decimal not in (None, mark) or (mark == "," and _has(cells, ".")):
            return None
        try:
            points = pc.replace_substring(cells, ",", ".") if mark == "," else cells
            values: Doubles = points.cast(pa.float64()).to_numpy()
        except pa.ArrowInvalid:
            return None
        if not self._request.decimal and (row := self._doubtful(cells, mark)) is not None:
            raise self._two_ways(row, cells[row].as_py(), mark)
        return values

    def _trimmed(self, cells: Cells) -> Cells:
        marks = pa.array(_missing(self._request), cells.type)
        cells = pc.utf8_trim_whitespace(cells)
        cells = pc.if_else(pc.is_in(cells, marks), None, cells)
        if self._request.strip:  # a cell of nothing but such characters stays, and is refused
            bare = pc.utf8_trim(cells, self._request.strip + " \u00a0\u202f")
            cells = pc.if_else(pc.equal(bare, ""), cells, bare)
        return cells

    @staticmethod
    def _in_ascii(cells: Cells) -> Cells:
        if pc.all(pc.string_is_ascii(cells), min_count=0).as_py():
            return cells
        for typeset, plain in zip("\u00a0\u202f\u2009\u2019\u2212", "   '-", strict=True):
            cells = pc.replace_substring(cells, typeset, plain)
        if first_match(cells, "[\uff0b-\uff19]") is None:
            return cells
        return _rewritten(cells, lambda cell: re.sub("[\uff0b-\uff19]", _narrow, cell))

    def _decimal_mark(self, cells: Cells) -> str:
        for mark, other in _OTHER.items():
            # Only a thousands mark can come twice, or before the other mark.
            group = rf"[{other}]\d{{3}}"
            proof = rf"^[-+]?\d{{1,3}}([{other}]\d{{2,3}})*{group}([{mark}]|{group}$)"
            if first_match(cells, proof) is not None:
                return mark
        rows = {mark: mask(pc.match_substring_regex(cells, _only(mark))) for mark in _OTHER}
        mark = "," if rows[","].sum() > rows["."].sum() else "."
        if rows[other := _OTHER[mark]].any():
            row = int(rows[other].argmax())
            if re.fullmatch(_grammar(mark), cells[row].as_py()):
                raise self._two_ways(row, cells[row].as_py(), other)
        elif (doubt := self._doubtful(cells, mark)) is not None:
            raise self._two_ways(doubt, cells[doubt].as_py(), mark)
        return mark

    def _doubtful(self, cells: Cells, mark: str) -> int | None:
        """A row such as 1.250, if nothing shows that its mark is decimal."""
        separator = self._table.separator
        if (mark == "." and separator in (",", "")) or not _has(cells, mark):
            return None
        decimal = _proof(mark)
        if first_match(cells, decimal) is not None:
            return None
        customary = mark == ("," if separator == ";" else ".") or (
            separator != ","
            and any(re.match(decimal, c) for r in self._table.first_rows for c in r)
        )
        # With three decimals throughout, whole numbers have them too and few others end in zero.
        padded = first_match(cells, rf"[{mark}]\d\d0$") is not None
        has_whole = first_match(cells, r"^[-+]?\d{1,3}$") is not None
        all_round = first_match(cells, rf"[{mark}]\d\d[1-9]$") is None
        if customary and not (padded and (has_whole or all_round)):
            return None
        return first_match(cells, _only(mark))

    def _two_ways(self, row: int, cell: str, mark: str) -> ValueError:
        small, large = cell.replace(mark, ".").rstrip("0").rstrip("."), cell.replace(mark, "")
        return self._error(
            row,
            f"could be {small} or {large}; give --decimal {mark} for the first"
            f" or --decimal {_OTHER[mark]} for the second",
        )

    def _not_a_number(self, row: int, cell: str, decimal: str) -> ValueError:
        skip = self._table.way_to_skip(row)
        flagged = re.fullmatch(r"([^\d.,+-]*)[-+]?[\d.,]*\d([^\d.,+-]*)", cell)
        flags = "".join(flagged.groups()).replace(" ", "") if flagged else ""
        if re.fullmatch(_grammar(_OTHER[decimal]), cell):
            way = f"the decimal mark is {decimal!r} here; correct it, or give another --decimal"
        elif set(flags) & set("<>≤≥"):
            side = "left" if set(flags) & set("<≤") else "right"
            way = f"write the limit alone, and mark its row in a column for --{side}-censored"
        elif flags and len(flags) <= 4 and "(" not in flags:
            both = "".join(dict.fromkeys(self._request.strip + flags))
            way = f"if the mark does not change the value, give --strip {shlex.quote(both)}"
        elif kind_of(cell) == "date":
            way = "it is a date or a time; choose another --column"
        elif re.search(r"\d", cell) and kind_of(cell) != "empty":
            way = f"correct it, or {skip}"
        elif cell == self._table.names[self._position]:
            way = f"the header is repeated; {skip}"
        else:
            way = f"if it marks a missing value, give --missing={shlex.quote(cell)}, or else {skip}"
            if row < 20 and kind_of(cell) == "text" and not self._request.column:
                way += f"; if it is the column's name, give --column {shlex.quote(cell)}"
        return self._error(row, f"is not a number; {way}")

    def _check_extremes(self, values: Doubles, look_for_codes: bool) -> None:
        least, most = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
        if np.isinf([least, most]).any():
            row = int(np.isinf(values).argmax())
            way = self._table.way_to_skip(row)
            raise self._error(row, f"is not a finite number; correct it, or {way}")
        for end in (least, most):
            is_code = -end in _CODES if end < 0 else end in _CODES and end >= 999
            if not (look_for_codes and is_code and least < most):
                continue
            rest = values[(values != end) & ~np.isnan(values)]
            gap = np.abs(rest - end).min()
            if gap > np.ptp(rest) * (1 if end < 0 else 3) or end < 0 <= rest.min():
                raise self._error(
                    int((values == end).argmax()),
                    f"lies far from the rest and looks like a code for a missing value; give"
                    f" --missing={end:g} if it is one, or --missing=none if it is not",
                )


def _only(mark: str) -> str:
    return rf"^[-+]?[\d ']*[{mark}]\d+([eE][-+]?\d+)?$"


def _narrow(wide: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", wide.group())
