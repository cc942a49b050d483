"""Fitting one model to many records."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ._arrays import doubles, is_pandas, vector
from ._core import call
from ._fit import checked_model
from ._model import Model
from ._observations import Observations, as_data

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import ArrayLike


def _long_table(frame: pd.DataFrame, column: Any, by: Any) -> tuple[dict[str, Any], Any]:
    if column is None or by is None:
        raise ValueError("a long table needs both column (the values) and by (the record of each)")
    known = [*frame.columns, *frame.index.names]
    for name in [column, *(by if isinstance(by, list) else [by])]:
        if name not in known:
            raise ValueError(f"the table has no column {name!r}; it has {list(frame.columns)}")
    grouped = frame.groupby(by, sort=False, dropna=False, observed=True)
    index = grouped.size().index
    records = {
        "data": vector(frame[column], f"column {column!r}"),
        "groups": vector(grouped.ngroup(), "by"),
        "group_count": len(index),
    }
    return records, index


def _separate_records(data: Any) -> tuple[dict[str, Any], Any]:
    index = None
    if is_pandas(data, "DataFrame"):
        data, index = doubles(data, "the table").T, data.columns
    elif isinstance(data, Mapping):
        data, index = list(data.values()), list(data)
    if isinstance(data, np.ndarray) and data.ndim == 2:
        return {
            "data": doubles(data, "data"),
            "sizes": np.full(len(data), data.shape[1], float),
        }, index
    data = list(data)
    if any(isinstance(record, Observations) for record in data):
        return {"records": [as_data(record) for record in data]}, index
    series = [doubles(record, f"record {i}") for i, record in enumerate(data)]
    if any(record.ndim != 1 for record in series):
        raise ValueError("each record must be a series of values; use fit_mle for a single one")
    sizes = np.array([len(record) for record in series], dtype=float)
    return {"data": np.concatenate([np.empty(0), *series]), "sizes": sizes}, index


def fit_many(
    model: Model,
    data: Any,
    column: Hashable | None = None,
    by: Hashable | list[Hashable] | None = None,
    quantiles: ArrayLike | None = None,
) -> pd.DataFrame:
    """Fits a model to each of many records, over all threads.

    Args:
        model: The model for every record.
        data: A long table with ``column`` and ``by``; a wide table with a record in each column; a
            2-D array with a record in each row; or a list or dict of series or Observations.
        column: In a long table, the column of values.
        by: In a long table, the column or columns that name the record.
        quantiles: Probabilities at which to add each fit's quantile, as columns such as ``q0.99``.

    Returns:
        A row for each record in input order, with the same bits as ``fit_mle`` gives for it.
        Missing values are dropped and counted. A record that fails has NaN, a ``message``, and the
        ``status`` "invalid_data", "degenerate" or "not_converged".
    """
    import pandas as pd

    if column is None and by is None:
        records, index = _separate_records(data)
    elif is_pandas(data, "DataFrame"):
        records, index = _long_table(data, column, by)
    else:
        raise ValueError("column and by apply only to a pandas DataFrame")
    levels = vector([] if quantiles is None else quantiles, "quantiles")
    columns = call("fit_many", model=checked_model(model), quantiles=levels, **records)
    for name, values in columns.items():
        if isinstance(values, dict):
            columns[name] = pd.array(values["labels"], dtype="str").take(
                values["codes"].astype(int)
            )
        elif name in ("nobs", "n_missing") and np.all(values == np.floor(values)):
            columns[name] = values.astype(np.int64)
    return pd.DataFrame(columns, index=index, copy=False)
