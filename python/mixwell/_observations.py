"""Data with weights, censoring, truncation or rounding."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from ._arrays import doubles, frozen, vector
from ._cases import cases, has_several_columns
from ._core import call

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Data: TypeAlias = "ArrayLike | Observations"


class Observations:
    """Values with what is known about how they were observed. Accepted wherever data is.

    Each option but ``weights`` is one entry per value, or a single one for all.

    Args:
        values: The observed values, or the limits at which they were censored. Rows of several
            variables can have only weights.
        weights: Frequency weights: how many times each row counts.
        right_censored: True where the real value is only known to exceed the one given.
        left_censored: True where it is only known to be at most the one given.
        truncated_below: Values below this could not have been observed.
        truncated_above: Values above this could not have been observed.
        resolution: The step to which uncensored values were rounded.
    """

    __slots__ = ("_for_engine", "_size")

    def __init__(
        self,
        values: ArrayLike,
        weights: ArrayLike | None = None,
        right_censored: ArrayLike | None = None,
        left_censored: ArrayLike | None = None,
        truncated_below: ArrayLike | None = None,
        truncated_above: ArrayLike | None = None,
        resolution: ArrayLike | None = None,
    ) -> None:
        self.__setstate__(
            {
                "values": values,
                "weights": weights,
                "right_censored": right_censored,
                "left_censored": left_censored,
                "truncated_below": truncated_below,
                "truncated_above": truncated_above,
                "resolution": resolution,
            }
        )

    @classmethod
    def intervals(
        cls, lower: ArrayLike, upper: ArrayLike, weights: ArrayLike | None = None
    ) -> Observations:
        """Values known only to lie in (lower, upper]. Ends may be infinite, or equal if exact."""
        return cls._from_columns({"lower": lower, "upper": upper, "weights": weights})

    @classmethod
    def _from_columns(cls, columns: dict[str, Any]) -> Observations:
        observations = cls.__new__(cls)
        observations.__setstate__(columns)
        return observations

    def __setstate__(self, columns: dict[str, Any]) -> None:
        if has_several_columns(columns.get("values")):
            if any(x is not None for k, x in columns.items() if k not in ("values", "weights")):
                raise ValueError("observations of several variables can have only weights")
            columns = cases(columns["values"], columns["weights"])
        if "rows" in columns:
            self._for_engine: dict[str, Any] = columns
            self._size: int = call("count_cases", data=self)
            return
        self._for_engine = {}
        for name, given in columns.items():
            if given is None:
                continue
            column = doubles(given, name)
            for_all = column.ndim == 0 and name not in ("values", "lower", "upper", "weights")
            self._for_engine[name] = float(column) if for_all else frozen(vector(column, name))
        self._size = call("count_rows", data=self)

    def __getstate__(self) -> dict[str, Any]:
        return self._for_engine

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"Observations({self._size} rows: {', '.join(self._for_engine)})"


def as_data(data: Data) -> Any:
    return data if isinstance(data, Observations) else vector(data, "data")


def kept_data(data: Data) -> Any:
    return data if isinstance(data, Observations) else frozen(vector(data, "data"))
