"""A distribution in the form that SciPy's functions take."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from scipy import stats

if TYPE_CHECKING:
    from ._distribution import Distribution


def _classic(d: Distribution, counts: bool) -> Any:
    """An ``rv_continuous`` or ``rv_discrete`` without shape parameters."""

    def moments(_: object) -> tuple[float, ...]:
        m = d._call("moments")
        return m["mean"], m["variance"], m["skewness"], m["kurtosis"] - 3

    def draw(_: object, size: Any = None, random_state: Any = None) -> Any:
        return d.rvs(size, random_state)

    def forward(name: str) -> Any:
        return lambda _, *x: np.asarray(getattr(d, name)(*x))

    names = ["pmf", "logpmf"] if counts else ["pdf", "logpdf"]
    names += ["cdf", "logcdf", "sf", "logsf", "ppf", "isf", "entropy"]
    methods = {f"_{name}": forward(name) for name in names}
    methods |= {"_stats": moments, "_rvs": draw, "_shape_info": lambda _: []}
    low, high = d.support()
    if not counts:  # SciPy takes the ends to be open, which would drop an atom there
        low = np.nextafter(low, -np.inf) if d.pmf(low) > 0 else low
    base = stats.rv_discrete if counts else stats.rv_continuous
    return type(d.family, (base,), methods)(a=low, b=high, name=d.family, shapes="")


def to_scipy(d: Distribution) -> Any:
    classic = _classic(d, d._call("is_counts"))
    frozen = classic()

    class RandomVariable(stats.make_distribution(classic)):  # type: ignore[misc]
        def __repr__(self) -> str:
            return repr(d)

        __str__ = __repr__

        def __reduce__(self) -> tuple[Any, ...]:
            return d.to_scipy, ()

        def _mode_formula(self, **_: object) -> Any:
            return np.asarray(d.mode())

    for name in ("sf", "logsf", "ppf", "isf", "rvs", "var", "std", "stats", "interval", "expect"):
        setattr(RandomVariable, name, staticmethod(getattr(frozen, name)))
    return RandomVariable()
