"""Fits of several variables, and the choice among them."""

from __future__ import annotations

from functools import cached_property
from typing import Any, NoReturn

import numpy as np

from ._arrays import Doubles, Seed, Text
from ._cases import Cases, cases
from ._compare import Ranking
from ._core import call
from ._fit import Fit, LocalMaximum
from ._intervals import ParameterIntervals
from ._model import Model, listed
from ._multivariate import build_joint
from ._multivariate_model import MultivariateModel
from ._observations import Observations


class MultivariateFit(Fit):
    """An immutable ``Fit`` of several variables. Its standard errors are found on first use."""

    def __init__(self, record: dict[str, Any]) -> None:
        known = {name: record[name] for name in Fit.__annotations__ if name in record}
        self.__dict__.update(known, _for_engine=record, notes=list(record["notes"]))

    @cached_property
    def distribution(self) -> Any:
        """The fitted ``MultivariateDistribution``."""
        return build_joint(self._for_engine["distribution"])

    @cached_property
    def parameters(self) -> dict[str, float]:  # type: ignore[override]
        """The whole flat vector, held and repeated values included."""
        return dict(self.distribution.parameters)

    @cached_property
    def model(self) -> Model:
        """The model, with the data and the fitted ``spec["parameter_values"]``."""
        record = self._for_engine
        data = Observations._from_columns(record["data"])
        return MultivariateModel(record["model"], data, list(self.parameters.values()))

    @cached_property
    def _uncertainty(self) -> dict[str, Doubles]:
        return dict(call("joint_fit_covariance", fit=self))

    @cached_property
    def standard_errors(self) -> dict[str, float]:  # type: ignore[override]
        """0 for a held parameter; NaN in a boundary fit and for whole numbers, ends and knots."""
        return dict(zip(self.parameters, self._uncertainty["errors"].tolist(), strict=True))

    @property
    def covariance(self) -> Doubles:
        """From the observed information, for all of ``parameter_names``."""
        return np.array(self._uncertainty["covariance"]).reshape(len(self.parameters), -1)

    @cached_property
    def local_maxima(self) -> list[LocalMaximum]:
        """Up to ten other maxima that the search found, in its order of preference."""
        others = [dict(other) for other in self._for_engine["local_maxima"]]
        laws = [build_joint(other.pop("distribution")) for other in others]
        return [
            LocalMaximum(law, law.parameters, **other)
            for law, other in zip(laws, others, strict=True)
        ]

    def summary(self) -> str:
        """The estimates, the criteria, and each variable in each state."""
        return Text(call("joint_fit_summary", fit=self))

    def confint(
        self, level: float = 0.95, method: str = "auto", replicates: int = 999, seed: Seed = 0
    ) -> ParameterIntervals:
        """A confidence interval for each parameter, by the delta method."""
        if method not in ("auto", "delta"):
            raise ValueError(f"for several variables method must be 'delta', not {method!r}")
        found = self.distribution._call(
            "intervals", level=level, errors=self._uncertainty["errors"]
        )
        ends = zip(found["lower"].tolist(), found["upper"].tolist(), strict=True)
        return ParameterIntervals(zip(self.parameters, ends, strict=True))._made_by(found)

    def quantile_interval(self, *arguments: Any, **options: Any) -> NoReturn:
        """Refused: only one variable has quantiles."""
        raise ValueError("only one variable has quantiles; fit its column alone")

    def goodness_of_fit(self, replicates: int = 0, seed: Seed = 0) -> dict[str, float]:
        """How far the data lie from the fit.

        Returns:
            ``quantile_rmse_<variable>`` and ``kolmogorov_smirnov_<variable>`` for each margin. If
            all are counts, also the joint ``deviance`` and ``saturated_log_likelihood``.
        """
        if replicates != 0:
            raise ValueError("bootstrap p-values are for one variable; leave replicates at 0")
        return dict(call("joint_goodness_of_fit", fit=self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, MultivariateFit):
            return NotImplemented
        return self is other or self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self.distribution, self.log_likelihood))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a fit is immutable")


def fit_multivariate(
    model: Model, data: Any, start: Any, max_iterations: int | None
) -> MultivariateFit:
    if data is None and model.data is None:
        raise ValueError("there are no data; pass them to fit_mle or to the model")
    if hasattr(start, "keys"):
        raise ValueError("for several variables, start must be a distribution")
    rows = cases(model.data if data is None else data)
    record = call("joint_fit", model=model, data=rows, start=start, max_iterations=max_iterations)
    return MultivariateFit(record | {"data": rows})


def rank_models(data: Cases, **options: Any) -> tuple[list[dict[str, Any]], list[Fit]]:
    """A row for each candidate, the best first, and the fits of those that succeeded."""
    found = call("joint_compare", data=data, **options)
    return found["rows"], [MultivariateFit(record | {"data": data}) for record in found["fits"]]


def compare_multivariate(
    data: Any, families: Any, max_components: int, criterion: str, kind: str | None
) -> Ranking:
    """``compare`` for data with several columns: each candidate with 1 to ``max_components``."""
    import pandas as pd

    table, fits = rank_models(
        cases(data),
        families=None if families is None else listed(families),
        max_components=max_components,
        criterion=criterion,
        kind=kind,
    )
    return Ranking(pd.DataFrame(table), fits)
