"""The values to fit, with their groups, weights and censoring."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..._arrays import Doubles
from .groups import Groups, read_groups
from .layout import kind_of
from .names import check_is_name, find_column, matching, only_column_of_values
from .numbers import Numbers, plain_form
from .table import Cells, Mask, Request, Table, counted, first_match, mask, quoted

_SUMMARY = re.compile(
    r"(?i)((grand |sub ?)?totals?|sum|summe|gesamt|totale|totaal|mean|average|avg|median)\W*"
)
_PEAKS, _PEAK_CODES, _PEAK_SITE = "peak_va", "peak_cd", "site_no"


@dataclass
class Sample:
    name: str
    values: Doubles
    """NaN where the cell was empty."""
    groups: dict[str, Groups] = field(default_factory=dict)
    details: dict[str, Doubles] = field(default_factory=dict)
    """``weights``, ``right_censored`` and ``left_censored``, where there are any."""
    notes: list[str] = field(default_factory=list)

    @property
    def empty(self) -> int:
        return int(np.count_nonzero(np.isnan(self.values)))

    def keep(self, rows: Mask) -> None:
        self.values = self.values[rows]
        self.details = {name: column[rows] for name, column in self.details.items()}
        self.groups = {name: Groups(g.names, g.codes[rows]) for name, g in self.groups.items()}


def read_sample(table: Table, request: Request) -> Sample:
    by = list(dict.fromkeys(_group_columns(table, request)))
    details = {
        name: find_column(table, wanted, "--" + name.replace("_", "-"))
        for name in ("weights", "right_censored", "left_censored")
        if (wanted := getattr(request, name)) is not None
    }
    usgs = [matching(table.names, name) for name in (_PEAKS, _PEAK_CODES, _PEAK_SITE)]
    if request.column is not None:
        position = find_column(table, request.column, "--column")
    else:
        position = usgs[0][0] if usgs[0] else only_column_of_values(table, [*by, *details.values()])
    check_is_name(table, position, request.column)
    if position in (*by, *details.values()):
        raise ValueError(
            f"column {table.names[position]!r} cannot be fitted and also describe rows"
        )
    codes = usgs[1][:1] if usgs[0] == [position] and not request.all_peaks else []
    site = usgs[2][:1] if usgs[0] and not by else []
    wanted_columns = [position, *by, *details.values(), *codes, *site]
    columns = table.columns(wanted_columns, plain_form(table, position, request))
    cells = dict(zip(wanted_columns, columns, strict=True))

    def numbers(i: int) -> Numbers:
        return Numbers(table, i, cells[i], request)

    sample = Sample(table.names[position], numbers(position).values())
    for i in by:
        name = (
            table.names[i] if table.names[i] not in sample.groups else f"{table.names[i]}_{i + 1}"
        )
        sample.groups[name] = read_groups(table, i, cells[i], request.exact_groups)
    for name, i in details.items():
        sample.details[name] = numbers(i).values() if name == "weights" else numbers(i).truths()
    sample.notes += table.notes
    unwanted = np.isnan(sample.values)
    for groups in sample.groups.values():
        unwanted &= groups.codes < 0
    unwanted = table.empty_rows(unwanted)
    if (total := _row_of_total(table, sample, position, by)) is not None:
        unwanted[total:] = True
    _check_complete(table, sample, by, details, ~unwanted)
    for i in codes:
        unwanted |= _apply_peak_codes(sample, cells[i])
    for i in site:
        if (count := len(read_groups(table, i, cells[i], exact=True).names)) > 1:
            raise ValueError(f"it holds {count} stations; fit each with --by {table.names[i]}")
    if unwanted.any():
        sample.keep(~unwanted)
    if sample.empty == len(sample.values):
        raise ValueError(f"there are no values in column {sample.name!r}")
    if not sample.details and (unused := matching(table.names, "censored")):
        sample.notes.append(
            f"Column {table.names[unused[0]]!r} was not used; see --right-censored."
        )
    return sample


def _group_columns(table: Table, request: Request) -> list[int]:
    """A name may itself hold commas, so a list is split only if it is no name."""
    names = [n for by in request.by for n in ([by] if matching(table.names, by) else by.split(","))]
    return [find_column(table, name, "--by") for name in names]


def _row_of_total(table: Table, sample: Sample, position: int, by: list[int]) -> int | None:
    """The last value's row, if a labelled sum of the rest. Any other summary stops the run."""
    values = sample.values
    present = np.flatnonzero(~np.isnan(values[::-1][: len(table.last_rows)]))
    if not len(present) or (last := len(values) - 1 - int(present[0])) < 2:
        return None
    labels = [
        cell
        for i, cell in enumerate(table.last_rows[-1 - int(present[0])][: len(table.names)])
        if i != position
        and (_SUMMARY.fullmatch(cell) or (i == 0 and i not in by and _is_label(table, cell)))
        and sum(cell in row[i : i + 1] for row in table.first_rows) <= 1
    ]
    rest = values[:last]
    is_sum = abs(values[last]) >= abs(values[0]) and bool(
        np.isclose(np.nansum(rest), values[last], rtol=1e-9, atol=0)
    )
    if labels and is_sum:
        sample.notes.append(f"Left out {table.place(last)}, the total of the others.")
        return last
    way = table.way_to_skip(last)
    if labels:
        problem = f"the row {quoted(labels[0])} looks like a summary of the others"
        raise table.error(last, position, f"{problem}; {way}, or rename it if it is data")
    if is_sum and (rest > 0).sum() >= 10 and values[last] >= 100:
        problem = "the last value is the sum of the others"
        raise table.error(last, position, f"{problem}; {way}, or move it up if it is data")
    return None


def _is_label(table: Table, cell: str) -> bool:
    """A word under a column of years or dates."""
    above = (row[0] for row in table.first_rows[: -min(len(table.first_rows) // 2, 10) or 1])
    is_word = kind_of(cell) == "text" and not re.search(r"\d", cell)
    return is_word and table.kinds[0] != "text" and "text" not in map(kind_of, above)


def _check_complete(
    table: Table, sample: Sample, by: list[int], details: dict[str, int], rows: Mask
) -> None:
    for i, groups in zip(by, sample.groups.values(), strict=True):
        if (unnamed := (groups.codes < 0) & rows).any():
            row = int(unnamed.argmax())
            problem = f"the row has no group; fill it in, or {table.way_to_skip(row)}"
            raise table.error(row, i, problem)
    for name, i in details.items():
        column = sample.details[name]
        if name == "weights" and (bad := ~(column >= 0) & ~np.isnan(sample.values)).any():
            raise table.error(int(bad.argmax()), i, "the weight is empty or negative")
        sample.details[name] = np.nan_to_num(column)


def _apply_peak_codes(sample: Sample, codes: Cells) -> Mask:
    """Follows the USGS qualification codes, and gives the rows outside the systematic record."""
    codes = pc.cast(codes, pa.string())

    def rows(code: str) -> Mask:
        if first_match(codes, code) is None:
            return np.zeros(len(codes), bool)
        return mask(pc.match_substring_regex(codes, code)) & ~np.isnan(sample.values)

    # These were noted because they were large, so they are no random sample of the years.
    outside = rows("[7O]")
    if outside.any():
        sample.notes.append(
            f"Left out {counted(int(outside.sum()), 'historic or opportunistic peak')}"
            " (codes 7 and O); see --all-peaks."
        )
    for code, name, word in (("4", "left_censored", "less"), ("8", "right_censored", "more")):
        if (censored := rows(code) & ~outside).any():
            sample.details[name] = np.maximum(sample.details.get(name, 0.0), censored)
            count = counted(int(censored.sum()), "peak")
            sample.notes.append(f"Took {count} with code {code} as {word} than the value given.")
    return outside
