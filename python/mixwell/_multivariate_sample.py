"""The covariance and correlation of a sample."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ._arrays import is_pandas, vector
from ._cases import cases
from ._core import call

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def _statistic(operation: str, x: Any, y: Any, weights: Any, **options: Any) -> Any:
    if y is not None:
        first, second = vector(x, "x"), vector(y, "y")
        if len(first) != len(second):
            raise ValueError(f"x has {len(first)} values and y has {len(second)}")
        x = np.column_stack([first, second])
    data = cases(x, weights, copy=False)
    matrix = call(operation, data=data, **options).reshape(data["columns"], -1)
    if is_pandas(x, "DataFrame"):
        return type(x)(matrix, index=x.columns, columns=x.columns)
    return matrix if y is None else float(matrix[0, 1])


def covariance(
    x: ArrayLike,
    y: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    ddof: float = 1,
    missing: Literal["raise", "drop"] = "raise",
) -> Any:
    """The sample covariance: a matrix for the columns of ``x``, or a number for ``x`` and ``y``.

    Args:
        x: A row for each observation, or with ``y`` one variable. A DataFrame gives a DataFrame.
        y: A second variable.
        weights: Frequency weights: how many times each row counts.
        ddof: The divisor is the number of observations less this.
        missing: Whether to refuse or to drop the rows that hold a NaN.
    """
    return _statistic("sample_covariance", x, y, weights, ddof=ddof, missing=missing)


def correlation(
    x: ArrayLike,
    y: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    missing: Literal["raise", "drop"] = "raise",
) -> Any:
    """Pearson's correlation, with the arguments of ``covariance``."""
    return _statistic("sample_correlation", x, y, weights, missing=missing)
