"""Distributions of several variables."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeAlias, cast, overload

import numpy as np

from ._arrays import Doubles, Seed, seed_value, vector
from ._cases import cases, names_of, per_point, points, square_matrix
from ._core import Out, call
from ._distribution import Distribution, build
from ._law import Law, draw_count

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Variable: TypeAlias = int | str
TOLERANCE = 1e-5


class MultivariateDistribution(Law):
    """An immutable law of several variables, known by their names or their positions from 0.

    A point has a value for each variable along the last axis. One point gives a float, an array of
    them an array, and a DataFrame a Series; labelled columns are matched to the names. A point
    with a NaN gives NaN.

    Normal probabilities that limit four or more variables come from a fixed lattice rule, to the
    absolute ``tolerance``. With ``return_error`` a probability comes with its estimated error.
    """

    __slots__ = ("names", "ndim")
    _operations = "joint_"
    _classes: ClassVar[dict[str, type[MultivariateDistribution]]] = {}
    names: tuple[str, ...] | None
    ndim: int
    """The number of variables."""

    def __new__(cls) -> MultivariateDistribution:
        raise TypeError("use MultivariateNormal, dist_independent or the like")

    def __init_subclass__(cls, family: str = "") -> None:
        MultivariateDistribution._classes[family] = cls

    def _points(self, x: Any, what: str = "x") -> Doubles:
        return points(x, self.ndim, self.names, what)

    def _at(self, function: str, x: ArrayLike) -> Any:
        rows = self._points(x)
        out = np.empty(rows.shape[:-1])
        self._call("at", function=function, x=rows, out=Out(out))
        return per_point(out, x)

    def _box(self, limits: dict[str, Any], tolerance: float, with_error: bool, **kind: bool) -> Any:
        given = np.broadcast_arrays(*(self._points(x, name) for name, x in limits.items()))
        out, errors = np.empty(given[0].shape[:-1]), np.empty(given[0].shape[:-1])
        ends = {name: x.ravel() for name, x in zip(limits, given, strict=True)}
        met = self._call(
            "box", **ends, **kind, tolerance=tolerance, out=Out(out), errors=Out(errors)
        )
        if with_error:
            return per_point(out, *limits.values()), per_point(errors, *limits.values())
        if not met:
            message = f"the largest lattice leaves an error of up to {np.nanmax(errors):.1e}"
            warnings.warn(f"{message}; pass a larger tolerance", RuntimeWarning, stacklevel=3)
        return per_point(out, *limits.values())

    def pdf(self, x: ArrayLike) -> Any:
        """The joint density, in which a count contributes its mass."""
        return self._at("pdf", x)

    def log_pdf(self, x: ArrayLike) -> Any:
        """The log of ``pdf``, finite far beyond where that underflows."""
        return self._at("log_pdf", x)

    logpdf = log_pdf

    def cdf(self, x: ArrayLike, tolerance: float = TOLERANCE, return_error: bool = False) -> Any:
        """The probability that every variable is at most its value in x."""
        return self._box({"upper": x}, tolerance, return_error)

    def sf(self, x: ArrayLike, tolerance: float = TOLERANCE, return_error: bool = False) -> Any:
        """The probability that every variable exceeds its value in x. This is not 1 - cdf."""
        return self._box({"lower": x}, tolerance, return_error)

    def any_exceeds(
        self, x: ArrayLike, tolerance: float = TOLERANCE, return_error: bool = False
    ) -> Any:
        """The probability that some variable exceeds its value: 1 - cdf, accurate when small."""
        return self._box({"lower": x}, tolerance, return_error, any=True)

    def probability(
        self,
        lower: ArrayLike,
        upper: ArrayLike,
        tolerance: float = TOLERANCE,
        return_error: bool = False,
    ) -> Any:
        """The probability that lower < X <= upper in every variable. Limits may be infinite."""
        return self._box({"lower": lower, "upper": upper}, tolerance, return_error)

    def marginal(self, variables: Variable | Iterable[Variable]) -> Any:
        """The law of these variables, in this order; of one, an ordinary ``Distribution``."""
        is_one = isinstance(variables, str) or not isinstance(variables, Iterable)
        chosen = [variables] if is_one else list(cast("Iterable[Variable]", variables))
        return build_either(self._call("marginal", variables=chosen))

    def conditional(self, given: Mapping[Any, float]) -> Any:
        """The law of the other variables when these have the values given."""
        if not hasattr(given, "keys"):
            raise TypeError("given must be a dict from variables to their values")
        known = dict(given)
        values = vector(list(known.values()), "the given values")
        return build_either(self._call("conditional", variables=list(known), values=values))

    def mean(self) -> Doubles:
        """The mean of each variable."""
        return np.asarray(self._call("mean"))

    def covariance(self) -> Doubles:
        """The covariance matrix. An entry that does not exist is inf or NaN."""
        return np.asarray(self._call("covariance")).reshape(self.ndim, -1)

    def correlation(self) -> Doubles:
        """The matrix of Pearson correlations."""
        return np.asarray(self._call("correlation")).reshape(self.ndim, -1)

    def random(self, n: int, seed: Seed = None) -> Doubles:
        """``n`` rows of draws. For one seed, row i is the same for every ``n`` and thread count."""
        out = np.empty((draw_count(n, self.ndim), self.ndim))
        law = self._for_engine  # `_draw` would add a fifth to the time of a few rows
        call("joint_random", distribution=law, n=len(out), seed=seed_value(seed), out=Out(out))
        return out

    def log_likelihood(self, data: Any, weights: ArrayLike | None = None) -> float:
        """The summed ``log_pdf`` of the rows, with any frequency weights."""
        found = self._call("log_likelihood", data=cases(data, weights, self.names, copy=False))
        return float(found["log_likelihood"])


class MultivariateNormal(MultivariateDistribution, family="MultivariateNormal"):
    """The normal law of several variables.

    Args:
        mean: One for each variable.
        covariance: A symmetric, positive definite matrix.
        names: Those of the variables; by default any text labels of ``mean`` or ``covariance``.
    """

    __slots__ = ()

    def __new__(
        cls, mean: ArrayLike, covariance: ArrayLike, names: Iterable[str] | None = None
    ) -> MultivariateNormal:
        labels = names_of(mean) or names_of(covariance)
        normal: MultivariateNormal = build_joint(
            {
                "family": "MultivariateNormal",
                "mean": vector(mean, "mean"),
                "covariance": square_matrix(covariance, labels, "covariance"),
                "names": labels if names is None else _listed(names, "names"),
            }
        )
        return normal

    def mahalanobis(self, x: ArrayLike) -> Any:
        """The distance from the mean, in standard deviations along the way to x."""
        return self._at("mahalanobis", x)


class GaussianCopula(MultivariateDistribution, family="GaussianCopula"):
    """Continuous variables whose normal scores are jointly normal."""

    __slots__ = ()

    @property
    def score_correlation(self) -> Doubles:
        """The correlation of the normal scores; ``correlation()`` is that of the variables."""
        return np.asarray(self._call("describe")["correlation"]).reshape(self.ndim, -1)


class MultivariateMixture(MultivariateDistribution, family="MultivariateMixture"):
    """A mixture of laws of several variables. Its classes count from 0."""

    __slots__ = ()

    @property
    def components(self) -> tuple[Any, ...]:
        """The distributions that were combined."""
        return tuple(map(build_joint, self._call("describe")["components"]))

    @property
    def weights(self) -> Doubles:
        """The components' weights."""
        return np.asarray(self._call("describe")["weights"])

    def posterior(self, x: ArrayLike) -> Any:
        """The probability of each class given each point, along the last axis."""
        rows = self._points(x)
        out = np.empty((*rows.shape[:-1], len(self.weights)))
        self._call("posterior", x=rows, classify=False, out=Out(out))
        return per_point(out, x)

    def classify(self, x: ArrayLike) -> Any:
        """The likeliest class of each point, or -1 for one with a NaN."""
        rows = self._points(x)
        out = np.empty(rows.shape[:-1])
        self._call("posterior", x=rows, classify=True, out=Out(out))
        return per_point(out.astype(np.int64), x)

    @overload
    def random(self, n: int, seed: Seed = None, labels: Literal[False] = False) -> Doubles: ...
    @overload
    def random(
        self, n: int, seed: Seed = None, *, labels: Literal[True]
    ) -> tuple[Doubles, NDArray[np.int64]]: ...
    def random(self, n: int, seed: Seed = None, labels: bool = False) -> Any:
        """``n`` rows of draws, and with ``labels`` also the class of each."""
        return self._draw_with_labels(n, seed, self.ndim) if labels else super().random(n, seed)


def build_joint(description: object) -> Any:
    """The law of several variables that a description or an engine handle stands for."""
    built = call("joint_build", distribution=description)
    classes = MultivariateDistribution._classes
    law = object.__new__(classes.get(built["family"], MultivariateDistribution))
    object.__setattr__(law, "_for_engine", built["distribution"])
    object.__setattr__(law, "family", built["family"])
    object.__setattr__(law, "names", tuple(built["names"]) or None)
    object.__setattr__(law, "ndim", built["size"])
    return law


def build_either(result: dict[str, Any]) -> Any:
    return build_joint(result["joint"]) if "joint" in result else build(result["distribution"])


def _listed(items: Any, what: str) -> list[Any]:
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise ValueError(f"{what} must be a list, with an entry for each variable")
    return list(items)


Margins: TypeAlias = Iterable[Distribution] | Mapping[str, Distribution]


def _margins(margins: Margins, names: Iterable[str] | None) -> dict[str, Any]:
    if isinstance(margins, Mapping):
        return _margins(list(margins.values()), list(map(str, margins)) if names is None else names)
    labels = None if names is None else _listed(names, "names")
    return {"margins": _listed(margins, "margins"), "names": labels}


def dist_independent(
    margins: Margins, names: Iterable[str] | None = None
) -> MultivariateDistribution:
    """Independent variables with any laws: a list of them, or a dict by name."""
    description = {"family": "Independent", **_margins(margins, names)}
    return cast(MultivariateDistribution, build_joint(description))


def dist_gaussian_copula(
    margins: Margins, correlation: ArrayLike, names: Iterable[str] | None = None
) -> GaussianCopula:
    """Variables with any continuous laws, whose normal scores have the given correlation.

    Args:
        margins: A list of the laws, or a dict by name.
        correlation: A matrix, or for two variables a number.
        names: Those of the variables.
    """
    description = {"family": "GaussianCopula", **_margins(margins, names)}
    description["correlation"] = square_matrix(correlation, description["names"], "correlation")
    return cast(GaussianCopula, build_joint(description))
