"""Mixtures as a scikit-learn estimator. Only this module needs scikit-learn."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self

import numpy as np

from ._arrays import Doubles, Seed
from ._cases import cases
from ._core import FitError
from ._fit import Fit
from ._multivariate_fit import fit_multivariate, rank_models
from ._multivariate_model import multivariate_model
from ._observations import Observations

try:
    from sklearn.base import BaseEstimator, DensityMixin
    from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data
except ImportError as error:
    raise ImportError("mixwell.sklearn needs scikit-learn 1.6 or later; install it") from error

__all__ = ["MixtureModel"]

FALLBACK_RIDGE = 1e-6


class MixtureModel(DensityMixin, BaseEstimator):  # type: ignore[misc]
    """A mixture fitted by maximum likelihood, with a deterministic search for the best maximum.

    Args:
        n_components: A number; or several to choose among, or "auto" for 1 to ``max_components``.
        covariance_type: "full", "tied", "diagonal" (or "diag") or "spherical".
        families: In place of normals, a family for each column, or one name for all of them.
            Within a component the columns are then independent.
        fixed: Parameters of those families to hold, such as ``{"n": 12}``.
        criterion: What chooses the number of components: "bic", "aic", "aicc", "bicc" or "icl".
        max_components: The most that "auto" tries.
        ridge: The share of each column's variance that is added to the normals' variances. "auto"
            adds none unless the plain fit does not exist, and then 1e-6.
        random_state: The seed of ``sample``. Fits need none.

    Attributes:
        result_: The ``Fit``, with its criteria, standard errors and summary.
        distribution_: The fitted ``MultivariateMixture``.
        n_components_: The number of components.
        weights_: One for each component.
        means_: A row for each component.
        covariances_: A whole matrix for each component, whatever ``covariance_type`` is.
        converged_: False for a fit on a boundary, such as one whose components coincide.
    """

    def __init__(
        self,
        n_components: int | Iterable[int] | Literal["auto"] = 1,
        *,
        covariance_type: str = "full",
        families: str | Sequence[str] | None = None,
        fixed: dict[str, float] | None = None,
        criterion: str = "bic",
        max_components: int = 9,
        ridge: float | Literal["auto"] = "auto",
        random_state: Seed = None,
    ) -> None:
        self.n_components = n_components
        self.covariance_type = covariance_type
        self.families = families
        self.fixed = fixed
        self.criterion = criterion
        self.max_components = max_components
        self.ridge = ridge
        self.random_state = random_state

    def _sizes(self) -> list[int]:
        given: Any = self.n_components
        if isinstance(given, str) and given == "auto":
            given = range(1, self.max_components + 1)
        sizes = list(given) if isinstance(given, Iterable) else [given]
        if not sizes or not all(isinstance(size, int | np.integer) and size > 0 for size in sizes):
            raise ValueError(
                "n_components must be a positive whole number, several of them or 'auto', "
                f"not {self.n_components!r}"
            )
        return sizes

    def _search(self, data: Observations, ridge: object) -> Fit:
        family: Any = self.families
        options: dict[str, Any] = {"fixed": self.fixed}
        if family is None:
            form = "diagonal" if self.covariance_type == "diag" else self.covariance_type
            family, options = "MultivariateNormal", options | {"covariance": form, "ridge": ridge}
        elif isinstance(family, str):
            family = [family] * self.n_features_in_
        models = [
            multivariate_model("multivariate_mixture", [family] * size, None, options)
            for size in self._sizes()
        ]
        if len(models) == 1:
            return fit_multivariate(models[0], data, None, None)
        return rank_models(cases(data), models=models, criterion=self.criterion)[1][0]

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Fits the mixture. ``sample_weight`` counts repeats of each row; ``y`` is ignored."""
        rows = validate_data(self, X, dtype=np.float64, ensure_min_samples=2)
        if sample_weight is not None:
            sample_weight = _check_sample_weight(sample_weight, rows, ensure_non_negative=True)
        columns = cases(rows, sample_weight)
        if hasattr(self, "feature_names_in_"):
            columns["names"] = self.feature_names_in_.tolist()
        data = Observations._from_columns(columns)
        try:
            self.result_ = self._search(data, None if self.ridge == "auto" else self.ridge)
        except (ValueError, FitError):
            if self.ridge != "auto" or self.families is not None:
                raise
            self.result_ = self._search(data, FALLBACK_RIDGE)
        self.distribution_ = self.result_.distribution
        components = self.distribution_.components
        self.n_components_ = len(components)
        self.weights_ = self.distribution_.weights
        self.means_ = np.array([component.mean() for component in components])
        self.covariances_ = np.array([component.covariance() for component in components])
        self.converged_ = self.result_.converged
        return self

    def _rows(self, X: Any) -> Any:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False)

    def _at(self, method: str, X: Any) -> Any:
        rows = self._rows(X)
        return getattr(self.distribution_, method)(rows)

    def predict(self, X: Any) -> Any:
        """The likeliest component of each row."""
        return self._at("classify", X)

    def fit_predict(self, X: Any, y: Any = None, sample_weight: Any = None) -> Any:
        """``fit``, then ``predict`` on the same rows."""
        return self.fit(X, sample_weight=sample_weight).predict(X)

    def predict_proba(self, X: Any) -> Any:
        """The probability of each component, given each row."""
        return self._at("posterior", X)

    def score_samples(self, X: Any) -> Any:
        """The log density of each row."""
        return self._at("log_pdf", X)

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """The mean log density."""
        return float(np.average(self.score_samples(X), weights=sample_weight))

    def sample(self, n_samples: int = 1) -> tuple[Doubles, Any]:
        """Rows of draws, and the component of each."""
        check_is_fitted(self)
        draws, labels = self.distribution_.random(n_samples, self.random_state, labels=True)
        return draws, labels

    def _criterion(self, name: str, X: Any, sample_weight: Any) -> float:
        data = cases(self._rows(X), sample_weight)
        found = self.distribution_._call("log_likelihood", data=data, n_free=self.result_.n_free)
        return float(found[name])

    def aic(self, X: Any, sample_weight: Any = None) -> float:
        """Akaike's information criterion on these rows; smaller is better."""
        return self._criterion("aic", X, sample_weight)

    def bic(self, X: Any, sample_weight: Any = None) -> float:
        """The Bayesian information criterion on these rows; smaller is better."""
        return self._criterion("bic", X, sample_weight)
