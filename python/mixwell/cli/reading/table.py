"""What every format gives: named columns, and the place of each row for messages."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

Cells: TypeAlias = Any
"""A column as a ``pyarrow.ChunkedArray``."""
Mask: TypeAlias = NDArray[np.bool_]


@dataclass(frozen=True)
class Request:
    """The command line's options for reading. docs/command-line.md describes them."""

    file: str
    column: str | None = None
    by: Sequence[str] = ()
    weights: str | None = None
    right_censored: str | None = None
    left_censored: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    missing: Sequence[str] = ()
    strip: str = ""
    skip_lines: Sequence[range] = ()
    exact_groups: bool = False
    all_peaks: bool = False


@dataclass(frozen=True)
class Plain:
    """How a column's text is likely to be written. If all of it is, it can be read as doubles."""

    position: int
    decimal: str
    missing: list[str]


class Table(ABC):
    """A table whose columns are read on demand."""

    names: list[str]
    kinds: list[str]
    """What each column mostly holds: "number", "date", "text" or "empty"."""
    first_rows: Sequence[Sequence[str]] = ()
    last_rows: Sequence[Sequence[str]] = ()
    has_header = True
    separator = ""
    sheet: str | None = None
    notes: list[str]
    """What was not taken for data."""

    @abstractmethod
    def columns(self, positions: Sequence[int], plain: Plain | None = None) -> list[Cells]:
        """The cells of these columns. An empty one is null or an empty string."""

    def place(self, row: int) -> str:
        return f"row {row + 1}"

    def way_to_skip(self, row: int) -> str:
        return "remove the row"

    def empty_rows(self, candidates: Mask) -> Mask:
        """Those with nothing in them, which unlike empty cells are not counted."""
        return np.zeros_like(candidates)

    def error(self, row: int, position: int, problem: str) -> ValueError:
        return ValueError(f"{self.place(row)}, column {self.names[position]!r}: {problem}")


def mask(condition: Cells) -> Mask:
    return np.asarray(pc.fill_null(condition, False), dtype=bool)


def first_match(cells: Cells, pattern: str, matches: bool = True) -> int | None:
    """The first row that matches a regular expression, or that does not. Nulls do neither."""
    start, size = 0, 1024
    while start < len(cells):
        found = pc.match_substring_regex(cells.slice(start, size), pattern)
        if (row := pc.index(found, matches).as_py()) >= 0:
            return int(start + row)
        start, size = start + size, 4 * size
    return None


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def quoted(cell: str) -> str:
    return repr(cell if len(cell) <= 60 else cell[:57] + "...")
