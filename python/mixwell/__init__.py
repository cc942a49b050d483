"""Build, evaluate and fit distributions for data from more than one population."""

from . import _families, plot
from ._batch import fit_many
from ._compare import Ranking, compare, likelihood_ratio_test
from ._composites import (
    CompetingRisks,
    Convolution,
    KernelDensity,
    Mixture,
    dist_competing_risks,
    dist_compound,
    dist_convolution,
    dist_empirical,
    dist_kde,
    dist_mixture,
    dist_spliced,
    dist_truncated,
)
from ._core import FitError
from ._distribution import Distribution, linear_moments
from ._engine import engine_info, set_threads
from ._explore import Explorer, explore
from ._families import *  # noqa: F403
from ._fit import Fit, LocalMaximum, fit_mle, from_json
from ._model import Model, model_competing_risks, model_mixture, model_univariate
from ._multivariate import (
    GaussianCopula,
    MultivariateDistribution,
    MultivariateMixture,
    MultivariateNormal,
    dist_gaussian_copula,
    dist_independent,
)
from ._multivariate_fit import MultivariateFit
from ._multivariate_model import MultivariateModel, model_multivariate
from ._multivariate_sample import correlation, covariance
from ._observations import Observations
from ._proof import SelfCheck, fingerprint, self_check
from ._registry import distribution_names

__version__: str = engine_info()["version"]

__all__ = [
    "CompetingRisks",
    "Convolution",
    "Distribution",
    "Explorer",
    "Fit",
    "FitError",
    "GaussianCopula",
    "KernelDensity",
    "LocalMaximum",
    "Mixture",
    "Model",
    "MultivariateDistribution",
    "MultivariateFit",
    "MultivariateMixture",
    "MultivariateModel",
    "MultivariateNormal",
    "Observations",
    "Ranking",
    "SelfCheck",
    "compare",
    "correlation",
    "covariance",
    "dist_competing_risks",
    "dist_compound",
    "dist_convolution",
    "dist_empirical",
    "dist_gaussian_copula",
    "dist_independent",
    "dist_kde",
    "dist_mixture",
    "dist_spliced",
    "dist_truncated",
    "distribution_names",
    "engine_info",
    "explore",
    "fingerprint",
    "fit_many",
    "fit_mle",
    "from_json",
    "likelihood_ratio_test",
    "linear_moments",
    "model_competing_risks",
    "model_mixture",
    "model_multivariate",
    "model_univariate",
    "plot",
    "self_check",
    "set_threads",
]
__all__ += _families.__all__

# Pickles name these, so they must not depend on the layout of the package.
for _saved in (from_json, Model, MultivariateModel, Observations, LocalMaximum):
    _saved.__module__ = __name__
