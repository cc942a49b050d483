"""Batches on Dask DataFrames and arrays. Nothing is computed until the result is."""

from __future__ import annotations

from typing import Any

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
from dask.delayed import delayed

from ._batch_run import Job, check_same_columns
from ._long_table import check_names, key_columns, long_records
from ._records import Columns, from_array

# A row's place is its partition's number times this, plus its position in the partition.
PARTITION = 1 << 40
PLACE = "mixwell place"


def _placed(part: Any, columns: Columns, by: list[Any], partition_info: Any = None) -> Any:
    """Only what the fit needs, under names that cannot clash."""
    keys = key_columns(part, by)
    first = partition_info["number"] * PARTITION if partition_info else 0
    places = np.arange(first, first + len(part), dtype=np.int64)
    return pd.DataFrame(
        {r: part[name].array for r, name in columns.items()} | keys | {PLACE: places}
    )


def _fit_partition(part: Any, job: Job, roles: list[str], keys: list[str], names: Any) -> Any:
    # A shuffle delivers rows in any order, and the last bits of a log-likelihood depend on it.
    part = part.sort_values(PLACE)
    table = job.table(long_records(part, {role: role for role in roles}, keys))
    if names:
        check_same_columns(table, names)
    firsts = part.drop_duplicates(keys)[[*keys, PLACE]]
    return pd.concat([table.reset_index(drop=True), firsts.reset_index(drop=True)], axis=1)


def _labelled(part: Any, keys: list[str], by: list[Any]) -> Any:
    return part.sort_index().set_index(keys).rename_axis(by)


def fit_frame(job: Job, frame: Any, columns: Columns, by: list[Any]) -> Any:
    """Gathers each record in one partition, fits it there, and restores the input order."""
    check_names(columns, by, list(frame.columns), [frame.index.name])
    keys, roles, job = list(key_columns(frame._meta, by)), list(columns), job.for_dask()
    frame = frame[[name for name in frame.columns if name in [*columns.values(), *by]]]
    empty = _placed(frame._meta, columns, by)
    rows = frame.map_partitions(_placed, columns, by, meta=empty, clear_divisions=True)
    meta = _fit_partition(empty, job, roles, keys, None)
    names = list(meta)[: -len(keys) - 1]
    fits = rows.shuffle(on=keys, ignore_index=True).map_partitions(
        _fit_partition, job, roles, keys, names, meta=meta
    )
    fits = fits.set_index(PLACE, divisions=[i * PARTITION for i in range(frame.npartitions + 1)])
    meta = _labelled(fits._meta, keys, by)
    return fits.map_partitions(_labelled, keys, by, meta=meta, clear_divisions=True)


def _fit_rows(job: Job, first: int, names: Any, **columns: Any) -> Any:
    table = job.table(from_array(columns))
    if names:
        check_same_columns(table, names)
    return table.set_axis(pd.RangeIndex(first, first + len(table)))


def fit_array(job: Job, columns: Columns) -> Any:
    """A partition for each chunk of rows."""
    values, job = columns["values"], job.for_dask()
    if values.ndim != 2 or np.isnan(values.shape).any():
        raise ValueError(
            "a Dask array must have two dimensions of known size, a record in each row"
        )
    if values.numblocks[1] > 1:
        limit = int(np.prod(values.chunksize)) * values.dtype.itemsize
        values = values.rechunk({0: "auto", 1: -1}, block_size_limit=limit)
    broadcast: Any = da.broadcast_to
    blocks = {
        role: broadcast(x, values.shape).rechunk(values.chunks).to_delayed().ravel()
        for role, x in {**columns, "values": values}.items()
    }
    meta = _fit_rows(job, 0, None, values=np.empty((0, 0)))
    parts = [
        delayed(_fit_rows)(job, first, list(meta), **{role: x[i] for role, x in blocks.items()})
        for i, first in enumerate(np.cumsum([0, *values.chunks[0][:-1]]).tolist())
    ]
    return dd.from_delayed(parts, meta=meta, verify_meta=False)
