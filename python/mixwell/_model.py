"""Models: what is to be fitted."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict, Unpack

from ._arrays import vector
from ._core import call
from ._distribution import Distribution, build
from ._observations import Data, kept_data


class Options(TypedDict, total=False):
    """The options of every model. A bare name means each component that has that parameter."""

    zero_inflated: bool
    """Adds a point mass at zero, with the parameter ``zero_weight``."""
    fixed: Mapping[str, float] | None
    """Values at which to hold parameters."""
    free: Iterable[str] | None
    """Parameters with a default that should be estimated instead."""
    shared: Iterable[str] | None
    """Parameters that have one value in all components."""
    missing: Literal["raise", "drop"]
    """What to do about NaN in the data."""


class MultivariateOptions(Options, total=False):
    """The further options of multivariate normals."""

    covariance: Literal["full", "tied", "diagonal", "spherical"] | None
    """What the components' covariances may be."""
    ridge: float | None
    """The share of each column's variance that is added to each component's."""


class Model:
    """Families and options, perhaps with data. The ``model_`` functions make these."""

    __slots__ = ("_for_engine", "_values", "data")

    def __init__(self, description: dict[str, Any], data: Any, values: Any = None) -> None:
        self._for_engine, self.data, self._values = description, data, values

    @property
    def spec(self) -> dict[str, Any]:
        """The model as plain data. ``parameter_values`` is a fit's ordered vector, or else None."""
        return copy.deepcopy(self._for_engine | {"parameter_values": self._values})

    @property
    def parameter_names(self) -> list[str]:
        """The names of the ordered vector."""
        return list(call("model_names", model=self, data=self.data))

    def distribution(self, parameters: Any) -> Distribution:
        """The distribution with these parameters: a dict, a table row or the ordered vector."""
        if hasattr(parameters, "_asdict"):
            parameters = parameters._asdict()
        if hasattr(parameters, "keys"):
            given: Any = {k: v for k, v in dict(parameters).items() if hasattr(v, "__float__")}
        else:
            given = vector(parameters, "parameters")
        return build(call("model_distribution", model=self, parameters=given))

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self._for_engine, self.data, self._values)

    def __repr__(self) -> str:
        return f"Model({', '.join(f'{k}={v!r}' for k, v in self._for_engine.items())})"


def listed(names: Any) -> list[Any]:
    return [names] if isinstance(names, str) or not isinstance(names, Iterable) else list(names)


def describe(kind: str, families: Any, options: Mapping[str, Any], known: type) -> dict[str, Any]:
    description: dict[str, Any] = {"kind": kind, "families": listed(families)}
    for name, value in options.items():
        if name not in known.__annotations__:
            raise TypeError(f"unknown option {name!r}; use {', '.join(known.__annotations__)}")
        if value is not None:
            convert: Any = {"fixed": dict, "free": listed, "shared": listed}.get(name)
            description[name] = convert(value) if convert else value
    return description


def _model(kind: str, families: Any, data: Data | None, options: Options) -> Model:
    description = describe(kind, families, options, Options)
    call("model_names", model=description)  # so that a bad description fails here
    return Model(description, None if data is None else kept_data(data))


def model_univariate(family: str, data: Data | None = None, **options: Unpack[Options]) -> Model:
    """A model of one family. "Count" stands for the likeliest of the three count families."""
    return _model("univariate", [family], data, options)


def model_mixture(
    families: Iterable[str | Iterable[str]],
    data: Data | None = None,
    **options: Unpack[MultivariateOptions],
) -> Model:
    """A mixture with one component for each family named.

    For several variables, each is "MultivariateNormal" or a list with a family for each column.
    """
    from ._multivariate_model import is_multivariate, multivariate_model

    if is_multivariate(families := listed(families)):
        return multivariate_model("multivariate_mixture", families, data, options)
    return _model("mixture", families, data, options)


def model_competing_risks(
    families: Iterable[str],
    data: Data | None = None,
    minimum_of: bool = True,
    **options: Unpack[Options],
) -> Model:
    """The minimum, or the maximum, of independent variables of these families."""
    if minimum_of not in (True, False):
        raise ValueError(f"minimum_of must be True or False, not {minimum_of!r}")
    return _model("minimum" if minimum_of else "maximum", families, data, options)
