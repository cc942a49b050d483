"""Maximum-likelihood fits."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from ._arrays import Doubles, Seed, Text, doubles, seed_value, shaped_like
from ._core import call
from ._distribution import Distribution, build
from ._intervals import ParameterIntervals, QuantileInterval
from ._model import Model
from ._multivariate import MultivariateDistribution, build_either
from ._multivariate_model import MultivariateModel
from ._observations import Data, Observations, kept_data

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from .plot import Options


@dataclass(frozen=True)
class LocalMaximum:
    """A maximum of the likelihood that a fit found and did not choose."""

    distribution: Distribution
    parameters: dict[str, float]
    log_likelihood: float
    score: float
    admissible: bool


class Fit:
    """The result of ``fit_mle``. For every criterion, smaller is better."""

    status: str
    """"converged", or "boundary" where the supremum is a limit; ``notes`` says which."""
    notes: list[str]
    parameters: dict[str, float]
    """The whole flat vector, held values included."""
    standard_errors: dict[str, float]
    """0 for a held parameter; NaN where the curvature gives none, as in a boundary fit."""
    log_likelihood: float
    score: float
    """The log-likelihood less the penalty by which local maxima are compared."""
    admissible: bool
    """False only where a ``start`` led to a maximum that the default search would pass over."""
    n_free: int
    n_missing: int
    aic: float
    aicc: float
    bic: float
    bicc: float
    icl: float

    def __init__(self, record: dict[str, Any]) -> None:
        self._for_engine = record
        for name in Fit.__annotations__:
            self.__dict__[name] = record[name]
        self.parameters, self.standard_errors = dict(self.parameters), dict(self.standard_errors)

    @cached_property
    def distribution(self) -> Any:
        """The fitted ``Distribution``."""
        return build(self._for_engine["distribution"])

    @cached_property
    def model(self) -> Model:
        """The model, with the data and the fitted ``spec["parameter_values"]``."""
        record = self._for_engine
        data = record["data"]
        data = Observations._from_columns(data) if isinstance(data, dict) else data
        return Model(record["model"], data, list(record["parameters"].values()))

    @property
    def nobs(self) -> float:
        """The number of observations, or the sum of their weights."""
        total: float = self._for_engine["nobs"]
        return int(total) if total.is_integer() else total

    @property
    def converged(self) -> bool:
        """Whether the status is "converged"."""
        return self.status == "converged"

    @property
    def parameter_names(self) -> list[str]:
        """The order of ``parameters`` and ``covariance``."""
        return list(self.parameters)

    @property
    def covariance(self) -> Doubles:
        """From the observed information, for all of ``parameter_names``."""
        return np.array(self._for_engine["covariance"]).reshape(len(self.parameters), -1)

    @cached_property
    def local_maxima(self) -> list[LocalMaximum]:
        """The other maxima that the search found, in its order of preference."""
        return [
            LocalMaximum(self.model.distribution(other["parameters"]), **other)
            for other in self._for_engine["local_maxima"]
        ]

    def summary(self) -> str:
        """The estimates with their errors, the criteria, and what a boundary fit reduces to."""
        return Text(call("fit_summary", fit=self))

    def _intervals(self, seed: Seed, **arguments: Any) -> Any:
        return call("intervals", fit=self, seed=seed_value(seed), **arguments)

    def confint(
        self, level: float = 0.95, method: str = "auto", replicates: int = 999, seed: Seed = 0
    ) -> ParameterIntervals:
        """A confidence interval for each parameter, as a dict of (lower, upper).

        Args:
            level: The confidence level.
            method: "delta", "profile" or "bootstrap". "auto" is the profile likelihood where it
                applies, and otherwise the bootstrap.
            replicates: The size of the bootstrap.
            seed: The same seed gives the same bootstrap on any number of threads.
        """
        found = self._intervals(seed, level=level, method=method, replicates=replicates)
        ends = zip(found["lower"].tolist(), found["upper"].tolist(), strict=True)
        return ParameterIntervals(zip(self.parameters, ends, strict=True))._made_by(found)

    def quantile_interval(
        self,
        p: ArrayLike,
        level: float = 0.95,
        method: str = "auto",
        replicates: int = 999,
        seed: Seed = 0,
    ) -> QuantileInterval:
        """(lower, upper) for the quantile at each ``p``. The rest is as for ``confint``."""
        levels = doubles(p, "p")
        found = self._intervals(
            seed, p=levels.ravel(), level=level, method=method, replicates=replicates
        )
        ends = (shaped_like(found[end].reshape(levels.shape), p) for end in ("lower", "upper"))
        return QuantileInterval(ends)._made_by(found)

    def goodness_of_fit(self, replicates: int = 0, seed: Seed = 0) -> dict[str, float]:
        """How far the data lie from the fit.

        Args:
            replicates: If positive, adds p-values from a parametric bootstrap of this size.
            seed: The same seed gives the same p-values.

        Returns:
            ``quantile_rmse``, ``kolmogorov_smirnov``, ``anderson_darling`` and
            ``cramer_von_mises``. For counts also ``deviance``, ``saturated_log_likelihood`` and
            ``chi_square`` with its ``chi_square_df`` and ``chi_square_p_value``.
        """
        return dict(call("goodness_of_fit", fit=self, replicates=replicates, seed=seed_value(seed)))

    def plot(
        self,
        kind: str | None = None,
        ax: Any = None,
        data: Data | None = None,
        **options: Unpack[Options],
    ) -> Any:
        """Draws the fit over its data with matplotlib, and returns the axes.

        Args:
            kind: "density", "qq", "pp", "frequency", or "all" for those four; or "cdf", "sf" or
                "hazard". For several variables, "density" or "cdf" as contours, "marginals", "all",
                "scatter", "conditional", "qq" or "pp". By default "all", or "density" on one axes.
            ax: The axes to draw on, or a list of them for several panels.
            data: Take the place of the fit's own.
            options: See ``mixwell.plot.Options``.
        """
        from .plot import overlay

        kind = kind or ("density" if ax is not None and np.size(ax) == 1 else "all")
        return overlay(self, kind, ax, data, **options)

    def to_json(self) -> str:
        """Text from which ``from_json`` restores this fit, its data included."""
        return str(call("to_json", fit=self))

    def __reduce__(self) -> tuple[Any, ...]:
        return from_json, (self.to_json(),)

    def _repr_html_(self) -> str:
        from ._display import fit_html

        return fit_html(self)

    def __repr__(self) -> str:
        return f"Fit({self.distribution!r}, log_likelihood={self.log_likelihood}, {self.status})"


def checked_model(model: Model) -> Model:
    if not isinstance(model, Model):
        raise TypeError("model must come from model_univariate, model_mixture or the like")
    return model


def fit_mle(
    model: Model,
    data: Data | None = None,
    start: Distribution | MultivariateDistribution | Fit | Mapping[str, float] | None = None,
    max_iterations: int | None = None,
) -> Fit:
    """Fits a model by maximum likelihood, with a deterministic search for the best maximum.

    Args:
        model: From ``model_univariate``, ``model_mixture`` or ``model_competing_risks``.
        data: Takes the place of any data on the model.
        start: A distribution, or a dict of some parameters. It replaces the global search.
        max_iterations: The most Newton steps from any one start; 500 by default.

    Raises:
        ValueError: The model cannot take these data.
        FitError: The fit can only collapse onto tied values, or does not converge.
    """
    start = start.distribution if isinstance(start, Fit) else start
    if isinstance(model, MultivariateModel):
        from ._multivariate_fit import fit_multivariate

        return fit_multivariate(model, data, start, max_iterations)
    data = checked_model(model).data if data is None else kept_data(data)
    if data is None:
        raise ValueError("there are no data; pass them to fit_mle or to the model")
    start = dict(start) if hasattr(start, "keys") else start  # type: ignore[arg-type]
    record = call("fit", model=model, data=data, start=start, max_iterations=max_iterations)
    record["data"] = data
    return Fit(record)


def from_json(text: str | bytes) -> Any:
    """The distribution or fit that ``to_json`` wrote, in this or any earlier release."""
    saved = call("from_json", text=text.decode() if isinstance(text, bytes) else text)
    if "joint_fit" in saved:
        from ._multivariate_fit import MultivariateFit

        return MultivariateFit(saved["joint_fit"])
    return Fit(saved["fit"]) if "fit" in saved else build_either(saved)
