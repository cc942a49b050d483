"""Data and points in several variables. Rows are points."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from ._arrays import Doubles, doubles, frozen, is_pandas, vector

Cases: TypeAlias = dict[str, Any]


def has_several_columns(data: Any) -> bool:
    """Whether data, as the user gave them, are those of several variables."""
    if hasattr(data, "_for_engine"):
        return isinstance(data._for_engine, dict) and "rows" in data._for_engine
    if isinstance(data, list | tuple):
        return len(data) > 0 and np.ndim(data[0]) == 1 and len(data[0]) > 1
    shape: Sequence[int] = getattr(data, "shape", ())
    return len(shape) == 2 and shape[1] > 1


def names_of(x: Any) -> list[str] | None:
    """The columns of a DataFrame or the index of a Series, if they are all text."""
    labels = x.columns if is_pandas(x, "DataFrame") else x.index if is_pandas(x, "Series") else []
    is_named = len(labels) > 0 and all(isinstance(label, str) for label in labels)
    return list(labels) if is_named else None


def in_order(x: Any, names: Sequence[str] | None, what: str) -> Any:
    """Labelled values in the order of `names`; anything else as it is."""
    if not names or (given := list(x) if isinstance(x, Mapping) else names_of(x)) is None:
        return x
    if absent := [name for name in names if name not in given]:
        raise ValueError(f"{what} lacks {', '.join(absent)}; it must name {', '.join(names)}")
    return x[list(names)] if names_of(x) else np.transpose([x[name] for name in names])


def cases(
    data: Any, weights: Any = None, names: Sequence[str] | None = None, copy: bool = True
) -> Cases:
    """The data in the engine's form, with any labelled columns in the order `names`."""
    if hasattr(data, "_for_engine"):
        if not has_several_columns(data):
            raise ValueError("the data must have a column for each variable")
        found = dict(data._for_engine)
        if names and found.get("names", list(names)) != list(names):
            raise ValueError(f"the observations must have the columns {', '.join(names)}, in order")
    else:
        data = in_order(data, names, "the data")
        rows = doubles(data, "the data")
        if rows.ndim != 2:
            raise ValueError(
                "the data must have a row for each observation and a column for each variable, "
                f"but the shape is {rows.shape}"
            )
        found = {"rows": (frozen(rows) if copy else rows).reshape(-1), "columns": rows.shape[1]}
        if labels := names_of(data):
            found["names"] = labels
    if weights is not None:
        if "weights" in found:
            raise ValueError("these observations already have weights")
        found["weights"] = frozen(vector(weights, "weights"))
    return found


def points(x: Any, size: int, names: Sequence[str] | None, what: str) -> Doubles:
    """Points with the variables along the last axis."""
    array = doubles(in_order(x, names, what), what)
    if array.shape[-1:] != (size,):
        raise ValueError(
            f"{what} must have {size} values along its last axis, one for each variable, "
            f"but its shape is {array.shape}"
        )
    return array


def per_point(result: Any, *inputs: Any) -> Any:
    """A scalar for one point, and a Series or DataFrame with the index of one among the inputs."""
    for x in inputs:
        if is_pandas(x, "DataFrame") and result.shape[:1] == (len(x),) and result.ndim <= 2:
            import pandas as pd

            return (pd.Series if result.ndim == 1 else pd.DataFrame)(result, index=x.index)
    return result.item() if result.ndim == 0 else result


def square_matrix(x: Any, names: Sequence[str] | None, what: str) -> Doubles:
    """A matrix, row by row. A DataFrame with text labels is put in the order of `names`."""
    if names and is_pandas(x, "DataFrame") and {*x.columns} == {*x.index} == {*names}:
        x = x.loc[list(names), list(names)]
    array = doubles(x, what)
    if array.size > 1 and (array.ndim != 2 or array.shape[0] != array.shape[1]):
        raise ValueError(f"{what} must be a square matrix, but its shape is {array.shape}")
    return array.reshape(-1)
