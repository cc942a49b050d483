"""Cuts a batch into slabs of whole records, so that no layout or type is ever converted whole."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._arrays import doubles, is_from, is_pandas
from ._observations import Observations, as_data

SLAB = 1 << 19  # values

Columns = Mapping[str, Any]
"""The ``values``, and any weights and flags, by their names in Observations."""


@dataclass
class Records:
    count: int
    slabs: Iterator[dict[str, Any]]
    """The engine's arguments for one run of records after another."""
    index: Any = None


def _runs(count: int, width: int) -> Iterator[slice]:
    step = max(SLAB // max(width, 32), 1)  # a short record's row of results outweighs it
    return (slice(first, min(first + step, count)) for first in range(0, count, step))


def _slab(columns: Columns) -> dict[str, Any]:
    count, width = columns["values"].shape
    return {"data": dict(columns), "sizes": np.full(count, width, float)}


def from_array(columns: Columns) -> Records:
    """Records lie along the last axis."""
    shape = columns["values"].shape

    def part(name: str, run: slice) -> Any:
        array = columns[name]
        if array.shape != shape:
            array = np.broadcast_to(array, shape)
        rows = run if len(shape) == 2 else np.unravel_index(np.r_[run], shape[:-1])
        return doubles(array[rows], "data" if name == "values" else name)

    count = math.prod(shape[:-1])
    slabs = (_slab({name: part(name, run) for name in columns}) for run in _runs(count, shape[-1]))
    return Records(count, slabs)


def _from_matrix(columns: Columns) -> Records:
    shape = columns["values"].shape
    arrays = {
        name: x if isinstance(x, np.ndarray) and not np.ma.is_masked(x) else doubles(x, name)
        for name, x in columns.items()
        if name != "values"
    }
    for name, array in arrays.items():
        if array.shape not in (shape, shape[1:]):
            raise ValueError(
                f"{name} must have the shape of the data, {shape}, or of one record,"
                f" but has {array.shape}"
            )
    return from_array({"values": columns["values"], **arrays})


def _from_wide_table(columns: Columns) -> Records:
    frame = columns["values"]
    in_pandas = is_pandas(frame, "DataFrame")
    for name, other in columns.items():
        if (
            not (
                type(other) is type(frame)
                and other.shape == frame.shape
                and np.array_equal(other.columns, frame.columns)
                and (not in_pandas or other.index.equals(frame.index))
            )
            and other is not frame
        ):
            raise ValueError(
                f"for a wide table, {name} must be a table with the same rows and columns;"
                " for a long table, give column and by"
            )

    def part(name: str, run: slice) -> Any:
        table = columns[name].iloc[:, run] if in_pandas else columns[name][:, run]
        label = "a wide table (for a long one, give column and by)" if name == "values" else name
        return doubles(doubles(table, label).T, label)

    height, count = frame.shape
    slabs = (_slab({name: part(name, run) for name in columns}) for run in _runs(count, height))
    return Records(count, slabs, frame.columns)


def _series(record: Any, name: str) -> Any:
    series = doubles(record, name)
    if series.ndim != 1:
        raise ValueError("each record must be a series of values; use fit_mle for a single one")
    return series


def _list_slabs(columns: Columns) -> Iterator[dict[str, Any]]:
    records = columns["values"]
    first = 0
    while first < len(records):
        parts: dict[str, list[Any]] = {name: [] for name in columns}
        total = 0
        for i in range(first, len(records)):
            for name, part in parts.items():
                label = f"record {i}" if name == "values" else f"{name} of record {i}"
                part.append(_series(columns[name][i], label))
                if len(part[-1]) != (size := len(parts["values"][-1])):
                    raise ValueError(f"{label} has {len(part[-1])} entries for {size} values")
            total += max(size, 32)
            if total >= SLAB:
                break
        first += len(parts["values"])
        yield {
            "data": {name: np.concatenate(part) for name, part in parts.items()},
            "sizes": np.fromiter(map(len, parts["values"]), float),
        }


def _from_list(columns: Columns) -> Records:
    data, index = columns["values"], None
    if isinstance(data, Mapping) or is_pandas(data, "Series"):
        index = list(data) if isinstance(data, Mapping) else data.index
    lists = {}
    for name, given in columns.items():
        if isinstance(given, str) or not hasattr(given, "__iter__"):
            raise ValueError(f"{name.replace('values', 'data')} must have a series for each record")
        if isinstance(given, Mapping):
            if index is None or set(given) != set(index):
                raise ValueError(f"{name} must have the same keys as the data")
            given = [given[key] for key in index]
        lists[name] = list(given)
        if len(lists[name]) != (count := len(lists["values"])):
            raise ValueError(f"{name} has {len(lists[name])} series for {count} records")
    records = lists["values"]
    if not any(isinstance(record, Observations) for record in records):
        return Records(count, _list_slabs(lists), index)
    if len(lists) > 1:
        raise ValueError("Observations carry their own weights and censoring; give no others")
    slabs = ({"records": [as_data(x) for x in records[run]]} for run in _runs(count, 0))
    return Records(count, slabs, index)


def separate_records(columns: Columns) -> Records:
    """From a wide table, a 2-D array, or a list or dict of series."""
    data = columns["values"]
    if is_pandas(data, "DataFrame") or is_from("polars", data, "DataFrame"):
        return _from_wide_table(columns)
    if isinstance(data, np.ndarray) and data.ndim == 2:
        return _from_matrix(columns)
    return _from_list(columns)
