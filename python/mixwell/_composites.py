"""Distributions built from other distributions or from data."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, cast, overload

import numpy as np

from ._arrays import Doubles, Seed, doubles, is_pandas, shaped_like, vector
from ._cases import square_matrix
from ._core import Out
from ._distribution import Distribution, build
from ._multivariate import MultivariateDistribution, MultivariateMixture, build_joint

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


class WithComponents(Distribution):
    __slots__ = ()

    @property
    def components(self) -> tuple[Distribution, ...]:
        """The distributions that were combined."""
        return tuple(map(build, self._call("describe")["components"]))


class Mixture(WithComponents, family="Mixture"):
    """A mixture. Its classes count from 0; the zero of a zero-inflated one is the last class."""

    __slots__ = ()

    @property
    def weights(self) -> Doubles:
        """The components' weights. They sum to 1, before any scaling by 1 - zero_weight."""
        return np.asarray(self._call("describe")["weights"])

    @property
    def zero_weight(self) -> float:
        """The extra mass at zero."""
        return float(self._call("describe").get("zero_weight", 0))

    def posterior(self, x: ArrayLike) -> Any:
        """The probability of each class given x, along a new last axis."""
        points = doubles(x, "x")
        out = np.empty((*points.shape, self._call("class_count")))
        self._call("posterior", x=points.ravel(), classify=False, out=Out(out))
        if is_pandas(x, "Series"):
            import pandas as pd

            return pd.DataFrame(out, index=cast("pd.Series[float]", x).index)
        return out

    def classify(self, x: ArrayLike) -> Any:
        """The likeliest class of each x, or -1 where x is NaN."""
        points = doubles(x, "x")
        out = np.empty(points.shape)
        self._call("posterior", x=points.ravel(), classify=True, out=Out(out))
        return shaped_like(out.astype(np.int64), x)

    def distances(self) -> Doubles:
        """The matrix of total variation distances between the components."""
        return np.asarray(self._call("distances")).reshape(len(self.weights), -1)

    @overload
    def random(self, n: int, seed: Seed = None, labels: Literal[False] = False) -> Doubles: ...
    @overload
    def random(
        self, n: int, seed: Seed = None, *, labels: Literal[True]
    ) -> tuple[Doubles, NDArray[np.int64]]: ...
    def random(self, n: int, seed: Seed = None, labels: bool = False) -> Any:
        """``n`` draws, and with ``labels`` also the class of each."""
        return self._draw_with_labels(n, seed) if labels else super().random(n, seed)


class CompetingRisks(WithComponents, family="CompetingRisks"):
    """The minimum or maximum of several variables."""

    __slots__ = ()


class Convolution(WithComponents, family="Convolution"):
    """The sum of independent counts."""

    __slots__ = ()


class KernelDensity(Distribution, family="KernelDensity"):
    """A kernel density estimate."""

    __slots__ = ()

    @property
    def bandwidth(self) -> float:
        """The sd of a Gaussian kernel, or the half-width of any other."""
        return self.parameters["bandwidth"]


def _composite(family: str, **description: Any) -> Any:
    return build({"family": family, **description})


def _listed(components: Iterable[Distribution]) -> list[Distribution]:
    if isinstance(components, Distribution | MultivariateDistribution | str):
        raise ValueError("components must be a list of distributions")
    return list(components)


def dist_truncated(d: Distribution, min: float = -math.inf, max: float = math.inf) -> Distribution:
    """``d`` conditioned on min <= X <= max."""
    return cast(Distribution, _composite("TruncatedDistribution", parent=d, min=min, max=max))


@overload
def dist_mixture(
    components: Iterable[Distribution],
    weights: ArrayLike,
    zero_inflated: bool = False,
    zero_weight: float = 0.0,
) -> Mixture: ...
@overload
def dist_mixture(
    components: Iterable[MultivariateDistribution], weights: ArrayLike
) -> MultivariateMixture: ...
def dist_mixture(
    components: Iterable[Any],
    weights: ArrayLike,
    zero_inflated: bool = False,
    zero_weight: float = 0.0,
) -> Mixture | MultivariateMixture:
    """A mixture of any distributions.

    Args:
        components: Families, point masses or other composites; or laws of several variables.
        weights: One for each component. They must sum to 1 within 1e-6.
        zero_inflated: Adds a point mass at zero, and scales the weights by ``1 - zero_weight``.
        zero_weight: The weight of that point mass.
    """
    parts: list[Any] = _listed(components)
    if any(isinstance(part, MultivariateDistribution) for part in parts):
        if zero_inflated or zero_weight:
            raise ValueError("zero inflation is for one variable; add a component of point masses")
        description = {"components": parts, "weights": vector(weights, "weights")}
        joint: MultivariateMixture = build_joint({"family": "MultivariateMixture", **description})
        return joint
    mixture: Mixture = _composite(
        "Mixture",
        components=parts,
        weights=vector(weights, "weights"),
        zero_inflated=zero_inflated,
        zero_weight=zero_weight,
    )
    return mixture


def dist_competing_risks(
    components: Iterable[Distribution],
    minimum_of: bool = True,
    dependency: str = "Independent",
    correlation: ArrayLike | None = None,
) -> CompetingRisks:
    """The minimum, or the maximum, of several variables.

    Args:
        components: The law of each variable.
        minimum_of: True for the minimum, False for the maximum.
        dependency: "Independent", "PerfectlyPositive", "PerfectlyNegative" or "CorrelationMatrix".
        correlation: For "CorrelationMatrix", that of the variables' normal scores.
    """
    risks: CompetingRisks = _composite(
        "CompetingRisks",
        components=_listed(components),
        minimum_of=minimum_of,
        dependency=dependency,
        correlation=None
        if correlation is None
        else square_matrix(correlation, None, "correlation"),
    )
    return risks


def dist_kde(
    data: ArrayLike,
    kernel: str = "Gaussian",
    bandwidth: float | str | None = None,
    bounded_by_data: bool = True,
    weights: ArrayLike | None = None,
    bounds: tuple[float, float] | None = None,
) -> KernelDensity:
    """A kernel density estimate, evaluated exactly.

    Args:
        data: The sample.
        kernel: "Gaussian", "Epanechnikov", "Triangular" or "Uniform".
        bandwidth: A number, or the rule "silverman", "scott" or "sheather-jones". The default is
            ``s * (4 / (3 n)) ** 0.2``.
        bounded_by_data: Conditions everything but ``pdf``, ``log_pdf`` and ``log_likelihood`` on
            the range of the data. With False the law is the whole kernel sum.
        weights: Whole numbers count repeats; other weights are relative.
        bounds: Physical limits at which to reflect the kernels, in place of ``bounded_by_data``.
    """
    kde: KernelDensity = _composite(
        "KernelDensity",
        data=vector(data, "data"),
        kernel=kernel,
        bandwidth=bandwidth,
        bounded_by_data=bounded_by_data,
        weights=None if weights is None else vector(weights, "weights"),
        bounds=None if bounds is None else vector(bounds, "bounds"),
    )
    return kde


def dist_empirical(
    x: ArrayLike,
    p: ArrayLike | None = None,
    p_transform: str = "NormalZ",
    p_descending: bool = False,
) -> Distribution:
    """A cdf through given points. The probability beyond the first and last lies in atoms there.

    Args:
        x: The points in ascending order; or without ``p`` a sample, placed at (i - 1/2) / n.
        p: The cumulative probability at each point.
        p_transform: Between points, "NormalZ" is linear in the normal score of p and "None" in p.
        p_descending: Whether ``p`` holds exceedance probabilities instead.
    """
    curve: Distribution = _composite(
        "Empirical",
        x=vector(x, "x"),
        p=None if p is None else vector(p, "p"),
        p_transform=p_transform,
        p_descending=p_descending,
    )
    return curve


def dist_convolution(components: Iterable[Distribution]) -> Convolution:
    """The sum of independent counts."""
    return cast(Convolution, _composite("Convolution", components=_listed(components)))


def dist_compound(count: Distribution, term: Distribution) -> Distribution:
    """The sum of a random ``count`` of independent draws of ``term``, itself a count."""
    return cast(Distribution, _composite("Compound", count=count, term=term))


def dist_spliced(
    body: Distribution, tail: Distribution, threshold: float, tail_weight: float | None = None
) -> Distribution:
    """``body`` conditioned on X <= threshold, joined to ``tail`` conditioned on X > threshold.

    Args:
        body: The law of the ordinary values.
        tail: The law of the large ones themselves, such as a GPD located at the threshold.
        threshold: Where the two meet.
        tail_weight: P(X > threshold); by default the body's own.
    """
    spliced: Distribution = _composite(
        "Spliced", body=body, tail=tail, threshold=threshold, tail_weight=tail_weight
    )
    return spliced
