"""Turns what users pass into arrays of doubles, and results back into the same kind of thing."""

from __future__ import annotations

import operator
import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

Doubles: TypeAlias = "NDArray[np.float64]"
Seed: TypeAlias = "int | np.random.Generator | np.random.RandomState | None"


def is_from(module: str, x: object, kind: str) -> bool:
    """Importing a library is slow, and nothing can be one of its objects until someone has."""
    return isinstance(x, getattr(sys.modules.get(module), kind, ()))


def is_pandas(x: object, kind: str) -> bool:
    return is_from("pandas", x, kind)


def doubles(x: Any, name: str) -> Doubles:
    """A contiguous array of the same shape, with NaN for masked and missing entries."""
    if isinstance(x, Iterator):
        x = list(x)
    try:
        array = np.asarray(x)
        if array.dtype.kind == "O" and "pandas" in sys.modules:
            array = np.where(sys.modules["pandas"].isna(array), np.nan, array)
        if array.dtype.kind not in "biufO":
            raise TypeError(f"got values of type {array.dtype}")
        array = np.asarray(array, dtype=np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold real numbers: {error}") from None
    if type(x) is not np.ndarray and isinstance(x, np.ndarray) and np.ma.is_masked(x):
        return np.where(np.ma.getmaskarray(x), np.nan, array)
    return array if array.flags.aligned else array.copy()


def vector(x: Any, name: str) -> Doubles:
    """One variable's values; a single column will do."""
    array = doubles(x, name)
    if array.ndim == 1:
        return array
    if array.ndim > 1 and array.size != len(array):
        raise ValueError(f"{name} must have one dimension, but the shape is {array.shape}")
    return array.reshape(-1)


def frozen(array: Doubles) -> Doubles:
    """A copy that later changes to the original cannot reach."""
    array = array.copy()
    array.flags.writeable = False
    return array


def shaped_like(result: Any, *inputs: Any) -> Any:
    """A scalar for scalars, and a Series or DataFrame with the labels of one among the inputs."""
    for x in inputs:
        if is_pandas(x, "Series") and x.shape == result.shape:
            return type(x)(result, index=x.index, name=x.name)
        if is_pandas(x, "DataFrame") and x.shape == result.shape:
            return type(x)(result, index=x.index, columns=x.columns)
    return result.item() if np.ndim(result) == 0 and hasattr(result, "item") else result


def count(n: Any, name: str) -> int:
    """A whole number, which may be written like 1e6."""
    whole = int(n) if isinstance(n, float) and n.is_integer() else n
    if not hasattr(whole, "__index__") or operator.index(whole) < 0:
        raise ValueError(f"{name} must be a whole number, zero or more, not {n!r}")
    return operator.index(whole)


def seed_value(seed: Seed) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8)) >> 1
    if isinstance(seed, int) or not hasattr(seed, "bytes"):
        return seed  # type: ignore[return-value]  # the engine checks it
    return int.from_bytes(seed.bytes(8)) >> 1


class Text(str):
    """A report that shows as itself, not as a quoted string."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)
