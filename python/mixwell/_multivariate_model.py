"""Models of several variables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from ._arrays import vector
from ._cases import Cases, cases
from ._core import call
from ._model import Model, MultivariateOptions, describe, listed
from ._multivariate import build_joint
from ._observations import Observations


class MultivariateModel(Model):
    """A model of several variables. Its ``data`` are ``Observations``, or None."""

    __slots__ = ()

    def _cases(self) -> Cases:
        if self.data is None:
            raise ValueError("a model of several variables learns their names from data; pass some")
        return cases(self.data)

    @property
    def parameter_names(self) -> list[str]:
        """The names of the ordered vector."""
        return list(call("joint_model_names", model=self, data=self._cases()))

    def distribution(self, parameters: Any) -> Any:
        """The distribution with these parameters: a dict, a table row or the ordered vector."""
        if hasattr(parameters, "keys"):
            names = self.parameter_names
            if absent := [name for name in names if name not in parameters]:
                raise ValueError(f"there is no value for {', '.join(absent)}")
            parameters = [parameters[name] for name in names]
        values = vector(parameters, "parameters")
        return build_joint(
            call("joint_model_distribution", model=self, data=self._cases(), parameters=values)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return MultivariateModel, (self._for_engine, self.data, self._values)


def _components(families: Iterable[Any]) -> list[Any]:
    return [f if isinstance(f, str) or not isinstance(f, Iterable) else list(f) for f in families]


def is_multivariate(families: list[Any]) -> bool:
    """Whether a mixture's components are of several variables."""
    return bool(call("is_joint_mixture", families=_components(families)))


def observations(data: Any) -> Observations:
    return Observations._from_columns(cases(data))


def multivariate_model(
    kind: str, families: Iterable[Any], data: Any, options: Mapping[str, Any], **more: Any
) -> MultivariateModel:
    description = describe(kind, _components(families), options, MultivariateOptions) | more
    call("joint_model", model=description)  # so that a bad description fails here
    return MultivariateModel(description, None if data is None else observations(data))


def model_multivariate(
    family: str | Iterable[str],
    data: Any = None,
    margins: Iterable[str | Model] | None = None,
    **options: Unpack[MultivariateOptions],
) -> MultivariateModel:
    """A model of one law of several variables.

    Args:
        family: "MultivariateNormal", "GaussianCopula", or for independent variables a list with a
            family for each column.
        data: A row for each observation. The columns of a DataFrame name the variables.
        margins: For a copula, each column's family, or its model of one variable.
        options: As for ``model_mixture``.
    """
    if margins is None:
        return multivariate_model("multivariate", [family], data, options)
    described = [m._for_engine if isinstance(m, Model) else m for m in listed(margins)]
    return multivariate_model("multivariate", [family], data, options, margins=described)
