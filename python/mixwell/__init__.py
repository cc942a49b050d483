"""Build, evaluate and fit distributions for data from more than one population."""

from . import _families
from ._batch import fit_many
from ._composites import (
    CompetingRisks,
    KernelDensity,
    Mixture,
    dist_competing_risks,
    dist_kde,
    dist_mixture,
    dist_truncated,
)
from ._core import FitError
from ._distribution import Distribution
from ._engine import engine_info, set_threads
from ._families import *  # noqa: F403
from ._fit import Fit, LocalMaximum, fit_mle, from_json
from ._model import Model, model_competing_risks, model_mixture, model_univariate
from ._observations import Observations
from ._registry import distribution_names

__version__: str = engine_info()["version"]

__all__ = [
    "CompetingRisks",
    "Distribution",
    "Fit",
    "FitError",
    "KernelDensity",
    "LocalMaximum",
    "Mixture",
    "Model",
    "Observations",
    "dist_competing_risks",
    "dist_kde",
    "dist_mixture",
    "dist_truncated",
    "distribution_names",
    "engine_info",
    "fit_many",
    "fit_mle",
    "from_json",
    "model_competing_risks",
    "model_mixture",
    "model_univariate",
    "set_threads",
]
__all__ += _families.__all__

# Pickles name these, so they must not depend on the layout of the package.
for _saved in (from_json, Model, Observations, LocalMaximum):
    _saved.__module__ = __name__
