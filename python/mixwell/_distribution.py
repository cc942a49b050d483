"""The univariate distribution."""

from __future__ import annotations

from collections.abc import Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar, cast

import numpy as np

from ._arrays import Doubles, Seed, doubles, seed_value, shaped_like, vector
from ._core import Out, call
from ._law import Law
from ._observations import Data, as_data

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# The order of mw_function.
(
    _PDF, _LOG_PDF, _PMF, _LOG_PMF, _CDF, _LOG_CDF, _SF, _LOG_SF,
    _HAZARD, _CUMULATIVE_HAZARD, _QUANTILE, _ISF, _RETURN_LEVEL,
) = range(13)  # fmt: skip


class Distribution(Law):
    """An immutable law of one variable: a family with its parameters, or a composite.

    Functions of a point give a float for a scalar, an array for an array and a Series for a Series.
    NaN in gives NaN out.

    Args:
        family: A name from ``distribution_names()``, in any letter case.
        parameters: The flat vector, which may leave out trailing defaults, or a dict by name.
    """

    __slots__ = ()
    _classes: ClassVar[dict[str, type[Distribution]]] = {}
    __array_ufunc__ = None  # so that a NumPy number times a distribution is a distribution

    def __new__(cls, family: str, parameters: ArrayLike | Mapping[str, float]) -> Distribution:
        if isinstance(parameters, Mapping):
            return build({"family": family, "parameters": dict(parameters)})
        return build({"family": family, "parameters": vector(parameters, "parameters")})

    def __init_subclass__(cls, family: str = "") -> None:
        Distribution._classes[family] = cls

    def _at(self, function: int, x: ArrayLike) -> Any:
        y = self._for_engine.evaluate(function, x)
        if y is None:
            return shaped_like(self._for_engine.evaluate(function, doubles(x, "the argument")), x)
        return y

    def pdf(self, x: ArrayLike) -> Any:
        """The density; at an atom, its mass."""
        return self._at(_PDF, x)

    def log_pdf(self, x: ArrayLike) -> Any:
        """The log of ``pdf``, finite far beyond where that underflows."""
        return self._at(_LOG_PDF, x)

    def pmf(self, x: ArrayLike) -> Any:
        """P(X = x), which is 0 away from atoms."""
        return self._at(_PMF, x)

    def log_pmf(self, x: ArrayLike) -> Any:
        """The log of ``pmf``."""
        return self._at(_LOG_PMF, x)

    def cdf(self, x: ArrayLike) -> Any:
        """P(X <= x)."""
        return self._at(_CDF, x)

    def log_cdf(self, x: ArrayLike) -> Any:
        """The log of ``cdf``."""
        return self._at(_LOG_CDF, x)

    def sf(self, x: ArrayLike) -> Any:
        """P(X > x), accurate where 1 - cdf would not be."""
        return self._at(_SF, x)

    def log_sf(self, x: ArrayLike) -> Any:
        """The log of ``sf``."""
        return self._at(_LOG_SF, x)

    def hazard(self, x: ArrayLike) -> Any:
        """pdf / sf; at an atom, P(X = x) / P(X >= x). Infinite beyond the support."""
        return self._at(_HAZARD, x)

    def cumulative_hazard(self, x: ArrayLike) -> Any:
        """Minus the log of ``sf``."""
        return self._at(_CUMULATIVE_HAZARD, x)

    def quantile(self, p: ArrayLike) -> Any:
        """The least x with cdf(x) >= p."""
        return self._at(_QUANTILE, p)

    def isf(self, p: ArrayLike) -> Any:
        """The least x with sf(x) <= p."""
        return self._at(_ISF, p)

    def return_level(self, period: ArrayLike) -> Any:
        """The value exceeded once in ``period`` draws on average: isf(1 / period)."""
        return self._at(_RETURN_LEVEL, period)

    def _between(self, a: ArrayLike, b: ArrayLike, log: bool) -> Any:
        low, high = np.broadcast_arrays(doubles(a, "a"), doubles(b, "b"))
        out = np.empty(low.shape)
        self._call("probability", a=low.ravel(), b=high.ravel(), log=log, out=Out(out))
        return shaped_like(out, a, b)

    def probability(self, a: ArrayLike, b: ArrayLike) -> Any:
        """P(a < X <= b), accurate for narrow and for remote intervals; 0 if b <= a."""
        return self._between(a, b, log=False)

    def log_probability(self, a: ArrayLike, b: ArrayLike) -> Any:
        """The log of ``probability``."""
        return self._between(a, b, log=True)

    def mean(self) -> float:
        """The mean: inf or NaN if it does not exist, like every other moment."""
        return float(self._call("moments")["mean"])

    def var(self) -> float:
        """The variance."""
        return float(self._call("moments")["variance"])

    def std(self) -> float:
        """The standard deviation."""
        return float(self._call("moments")["sd"])

    def median(self) -> float:
        """``quantile(0.5)``."""
        return float(self.quantile(0.5))

    def mode(self) -> float:
        """The global mode. An atom outranks any density."""
        return float(self._call("mode"))

    def modes(self) -> list[float]:
        """Every local mode, ascending. A run of tied values gives its midpoint."""
        return list(self._call("modes").tolist())

    def entropy(self) -> float:
        """Minus the mean of ``log_pdf``, in nats."""
        return float(self._call("entropy"))

    def support(self) -> tuple[float, float]:
        """The least and the greatest possible value."""
        return tuple(self._call("support"))

    def moments(self) -> dict[str, float]:
        """Mean, median, mode, sd, skewness, kurtosis (3 for a normal), minimum and maximum."""
        moments = self._call("moments")
        minimum, maximum = self.support()
        return {
            "mean": moments["mean"],
            "median": self.median(),
            "mode": self.mode(),
            **{name: moments[name] for name in ("sd", "skewness", "kurtosis")},
            "minimum": minimum,
            "maximum": maximum,
        }

    def linear_moments(self) -> Doubles:
        """The first two L-moments, then L-skewness and L-kurtosis."""
        return np.asarray(self._call("linear_moments"))

    def random(self, n: int, seed: Seed = None) -> Doubles:
        """``n`` draws. For one seed, draw i is the same for every ``n`` and thread count."""
        seed = seed_value(seed)
        few = self._for_engine.draw(n, seed)
        return self._draw(n, seed) if few is None else few

    def log_likelihood(self, data: Data) -> float:
        """The summed ``log_pdf`` of the data, allowing for weights, censoring and truncation."""
        return float(self._call("log_likelihood", data=as_data(data)))

    @staticmethod
    def fit(family: str, data: Data, method: str = "mle") -> Distribution:
        """Fits one family: by likelihood ("mle"), L-moments ("lmom") or moments ("mom")."""
        return build(call("estimate", family=family, data=as_data(data), method=method))

    def to_scipy(self) -> Any:
        """A SciPy random variable that also has a frozen one's ``ppf``, ``rvs`` and so on."""
        from ._scipy import to_scipy

        return to_scipy(self)

    def _mapped(self, shift: Any = 0.0, scale: Any = 1.0, **more: float) -> Any:
        if not (isinstance(shift, Real) and isinstance(scale, Real)):
            return NotImplemented
        return build({"family": "Affine", "parent": self, "shift": shift, "scale": scale, **more})

    def __add__(self, shift: float) -> Distribution:
        return cast(Distribution, self._mapped(shift=shift))

    def __mul__(self, scale: float) -> Distribution:
        return cast(Distribution, self._mapped(scale=scale))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Distribution:
        return self * -1

    def __sub__(self, shift: float) -> Distribution:
        if not isinstance(shift, Real):
            return NotImplemented
        return self + -float(shift)

    def __rsub__(self, shift: float) -> Distribution:
        return -self + shift

    def __truediv__(self, divisor: float) -> Distribution:
        if not isinstance(divisor, Real):
            return NotImplemented
        return cast(Distribution, self._mapped(scale=1 / float(divisor), divisor=float(divisor)))

    # SciPy's spellings.
    logpdf, logpmf, logcdf, logsf, ppf = log_pdf, log_pmf, log_cdf, log_sf, quantile

    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Seed = None) -> Any:
        """``random`` in SciPy's form: one float, or an array of the shape ``size``."""
        shape = () if size is None else size
        return shaped_like(self.random(np.prod(shape, dtype=int), random_state).reshape(shape))


def linear_moments(data: Data) -> Doubles:
    """A sample's first two L-moments, then its L-skewness and L-kurtosis."""
    return np.asarray(call("sample_linear_moments", data=as_data(data)))


def build(description: object) -> Distribution:
    """The distribution that a description or an engine handle stands for."""
    built = call("build", distribution=description)
    distribution = object.__new__(Distribution._classes.get(built["family"], Distribution))
    object.__setattr__(distribution, "_for_engine", built["distribution"])
    object.__setattr__(distribution, "family", built["family"])
    return distribution
