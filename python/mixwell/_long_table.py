"""The records of a long pandas or Polars table, found with little memory beyond the table's own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from ._arrays import is_pandas, vector
from ._records import Columns, Records

PARTS = 16  # a table is read in at most about this many, each of which may cost a pass over it
LEAST_PART = 1 << 17  # rows


def key_columns(frame: Any, by: list[Any]) -> dict[str, Any]:
    """The columns or index levels of a pandas table, under names that cannot clash."""
    return {
        f"key {i}": (frame[name] if name in frame else frame.index.get_level_values(name)).array
        for i, name in enumerate(by)
    }


class _Pandas:
    def __init__(self, frame: Any, by: list[Any]) -> None:
        import pandas as pd

        self.frame, self.by, self.pd = frame, by, pd

    def keys(self, rows: slice) -> Any:
        return self.pd.DataFrame(key_columns(self.frame.iloc[rows], self.by), copy=False)

    def changes(self, keys: Any) -> Any:
        """False only where a row has the key of the row before it."""
        changed = np.zeros(len(keys), bool)
        for _, key in keys.items():
            differs = key.iloc[1:].reset_index(drop=True) != key.iloc[:-1]
            changed[1:] |= differs.to_numpy(bool, na_value=True)
        changed[:1] = True
        return changed

    def stacked(self, upper: Any, lower: Any) -> Any:
        return self.pd.concat([upper, lower], ignore_index=True)

    def numbered(self, keys: Any) -> Any:
        """Numbers the distinct keys in the order in which they first appear."""
        codes = None
        for _, key in keys.items():
            own, labels = self.pd.factorize(key, use_na_sentinel=False)
            codes = own if codes is None else self.pd.factorize(codes * len(labels) + own)[0]
        return codes

    def pick(self, rows: Any, of: Any) -> Any:
        return of.iloc[rows]

    def values(self, name: Any, rows: Any) -> Any:
        return self.frame[name].array[rows]

    def labels(self, keys: Any) -> list[Any]:
        return [key for _, key in keys.items()]


class _Polars:
    def __init__(self, frame: Any, by: list[Any]) -> None:
        import polars as pl

        self.frame, self.by, self.pl = frame, by, pl

    def keys(self, rows: slice) -> Any:
        return self.pl.DataFrame({str(i): self.frame[name][rows] for i, name in enumerate(self.by)})

    def changes(self, keys: Any) -> Any:
        changed = np.any([key.ne_missing(key.shift()).to_numpy() for key in keys], axis=0)
        changed[:1] = True
        return changed

    def stacked(self, upper: Any, lower: Any) -> Any:
        return upper.vstack(lower)

    def numbered(self, keys: Any) -> Any:
        import pandas as pd

        first_rows = keys.with_row_index().select(self.pl.col("index").first().over(keys.columns))
        return pd.factorize(first_rows.to_series().to_numpy())[0]

    def pick(self, rows: Any, of: Any) -> Any:
        return of[rows] if isinstance(rows, slice) else of.filter(rows)

    def values(self, name: Any, rows: Any) -> Any:
        return self.pick(rows, self.frame[name]).to_numpy()

    def labels(self, keys: Any) -> list[Any]:
        # With a null among them, NumPy would round large whole numbers.
        return [
            np.array(key.to_list(), object) if key.has_nulls() else key.to_numpy() for key in keys
        ]


def check_names(columns: Columns, by: list[Any], known: Sequence[Any], levels: Any = ()) -> None:
    if columns["values"] is None or not by:
        raise ValueError("a long table needs both column (the values) and by (the record of each)")
    for role, name in [*columns.items(), *(("by", name) for name in by)]:
        if np.ndim(name) > 0 and not isinstance(name, tuple):
            role = role.replace("values", "column")
            raise ValueError(f"for a long table, {role} must be the name of a column")
        if known.count(name) > 1:
            raise ValueError(f"the table has several columns named {name!r}; rename them")
        if name not in known and (role != "by" or name not in levels):
            raise ValueError(f"the table has no column {name!r}; it has {known}")


def _group(table: _Pandas | _Polars, rows: int, part: int) -> tuple[Any, Any, Any]:
    """The record of each row, the size of each record, and its key."""
    groups = np.empty(rows, np.int32 if rows < 2**31 else np.int64)
    sizes: Any = np.zeros(0)
    known = table.keys(slice(0, 0))
    for first in range(0, rows, part):
        keys = table.keys(run := slice(first, first + part))
        changes = table.changes(keys)  # hashing is slow, and most tables come in runs
        lengths = np.diff(np.flatnonzero(changes), append=len(keys))
        keys = table.stacked(known, table.pick(changes, keys))
        codes = table.numbered(keys)
        known = table.pick(np.diff(np.maximum.accumulate(codes), prepend=-1) > 0, keys)
        codes, earlier = codes[len(sizes) :], sizes
        groups[run] = np.repeat(codes, lengths)
        sizes = np.bincount(codes, lengths, len(known))
        sizes[: len(earlier)] += earlier
    return groups, sizes, known


def long_records(frame: Any, columns: Columns, by: list[Any]) -> Records:
    """``columns`` has the names of the values, weights and flags."""
    import pandas as pd

    in_pandas = is_pandas(frame, "DataFrame")
    check_names(columns, by, list(frame.columns), frame.index.names if in_pandas else ())
    table = _Pandas(frame, by) if in_pandas else _Polars(frame, by)
    part = max(LEAST_PART, -(-len(frame) // PARTS))
    groups, sizes, keys = _group(table, len(frame), part)
    starts = np.r_[0, np.cumsum(sizes)].astype(np.int64)
    cuts = np.unique(np.r_[np.searchsorted(starts, np.arange(0, len(frame), part)), len(sizes)])

    def slabs() -> Iterator[dict[str, Any]]:
        in_order = np.all(groups[1:] >= groups[:-1])
        for first, last in pairwise(cuts.tolist()):
            if in_order:
                rows: Any = slice(starts[first], starts[last])
                layout = {"sizes": sizes[first:last]}
            else:
                rows = groups >= first
                rows &= groups < last
                numbers = np.subtract(groups[rows], first, dtype=float)
                layout = {"groups": numbers, "group_count": last - first}
            data = {
                role: vector(table.values(name, rows), f"column {name!r}")
                for role, name in columns.items()
            }
            yield {"data": data, **layout}

    labels = table.labels(keys)
    index = pd.MultiIndex.from_arrays(labels) if len(by) > 1 else pd.Index(labels[0])
    return Records(len(sizes), slabs(), index.set_names(by))
