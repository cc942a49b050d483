"""Finding the column that a user means."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from .table import Table, quoted

_MOST_LISTED = 30
_CALENDAR = re.compile(
    r"(water|hydrological)?(year|yr|yyyy)|wy|month|day|date|index|jahr|monat|datum|annee|ano|anno"
    r"|fecha|jaar|unnamed0"
)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def matching(names: Sequence[str], wanted: str) -> list[int]:
    """The closest matches: exact, in any case, in letters alone, or without a bracketed unit."""
    wanted = wanted.strip()
    if found := [i for i, name in enumerate(names) if name == wanted]:
        return found
    if found := [i for i, name in enumerate(names) if name.casefold() == wanted.casefold()]:
        return found
    letters = _letters(wanted)
    if not letters or letters.isdigit():
        return []
    return [i for i, name in enumerate(names) if _letters(name) == letters] or [
        i for i, name in enumerate(names) if _letters(re.split(r"[(\[]", name)[0]) == letters
    ]


def _listing(table: Table, positions: Sequence[int]) -> str:
    def entry(i: int) -> str:
        if table.has_header:
            return repr(table.names[i])
        return "starts with " + quoted([*table.first_rows[0], *[""] * i, ""][i])

    lines = [f"\n{i + 1:4}  {entry(i)}" for i in positions[:_MOST_LISTED]]
    more = len(positions) - len(lines)
    return "".join(lines) + (f"\n      and {more} more" if more else "")


def find_column(table: Table, wanted: str, option: str) -> int:
    """The position of a column given by its name, or by its number from 1."""
    found = matching(table.names, wanted)
    if len(found) == 1:
        return found[0]
    if found:
        problem = f"several columns are called {wanted!r}; give {option} the number of one"
        raise ValueError(f"{problem}:{_listing(table, found)}")
    if wanted.isdecimal() and 1 <= int(wanted) <= len(table.names):
        return int(wanted) - 1
    problem = f"there is no column {wanted!r}" + ("" if table.has_header else " and no header")
    everything = _listing(table, range(len(table.names)))
    raise ValueError(f"{problem}; give {option} one of these names or numbers:{everything}")


def check_is_name(table: Table, position: int, wanted: str | None) -> None:
    """A number at the top of the values may be the first of them, unless it was asked for."""
    name = table.names[position]
    is_doubtful = (
        table.has_header
        and table.first_rows
        and re.fullmatch(r"[-+]?[\d.,]*\d([eE][-+]?\d+)?", name)
    )
    if is_doubtful and name != wanted and (table.names[0], name) != ("", str(position - 1)):
        raise ValueError(
            f"the row that starts with {quoted(table.names[0])} could be the header or data, since"
            f" column {position + 1} has {name} there; give --column {name} if that is the"
            " column's name, or else add a header"
        )


def only_column_of_values(table: Table, taken: Sequence[int]) -> int:
    """The one column that could be meant: of numbers, and neither a date nor otherwise in use."""
    free = [
        i
        for i, name in enumerate(table.names)
        if i not in taken and (table.kinds[i] != "empty" or (name and table.has_header))
    ]
    if len(free) == 1 and not (len(table.names) > 1 and _is_calendar(table.names[free[0]])):
        return free[0]
    likely = [
        i
        for i in free
        if table.kinds[i] in ("number", "empty") and not _is_calendar(table.names[i])
    ]
    if len(likely) == 1 and table.has_header:
        return likely[0]
    problem = "choose the column to fit with --column, by its name or number"
    if not table.has_header and table.separator == "," and len(free) == 2:
        problem += ", or give --decimal , if the commas are decimal marks"
    raise ValueError(f"{problem}:{_listing(table, free or range(len(table.names)))}")


def _is_calendar(name: str) -> bool:
    """Also true of the unnamed column in which pandas and R number the rows."""
    return not name or bool(_CALENDAR.fullmatch(_letters(name)))
