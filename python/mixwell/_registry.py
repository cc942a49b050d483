"""The engine's list of families, and the constructors that derive from it."""

from __future__ import annotations

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from ._core import call
from ._distribution import Distribution, build

REGISTRY = call("registry")


def distribution_names(kind: str = "flat") -> list[str]:
    """The names of the families ("flat"), of the composites ("structured"), or "all"."""
    flat, structured = [family["name"] for family in REGISTRY["flat"]], REGISTRY["structured"]
    names = {"flat": flat, "structured": structured, "all": flat + structured}
    if kind not in names:
        raise ValueError(f"kind must be 'flat', 'structured' or 'all', not {kind!r}")
    return list(names[kind])


def _signature(family: dict[str, Any]) -> Signature:
    replaced = {other["replaces"] for other in family["alternatives"]}

    def keyword(p: dict[str, Any]) -> Parameter:
        default = p.get("default")
        required = default is None and "replaces" not in p and p["name"] not in replaced
        return Parameter(
            p["name"],
            Parameter.KEYWORD_ONLY,
            default=Parameter.empty if required else default,
            annotation="ArrayLike" if "vector" in p else "float",
        )

    return Signature([keyword(p) for p in family["parameters"] + family["alternatives"]])


def _docstring(family: dict[str, Any]) -> str:
    lines = [f"    {p['name']}: Must be {p['requirement']}." for p in family["parameters"]]
    lines += [f"    {a['name']}: In place of {a['replaces']}." for a in family["alternatives"]]
    return "\n".join([family["law"], "", "Args:", *lines])


def constructor(family: dict[str, Any]) -> Callable[..., Distribution]:
    name = family["name"]

    def construct(**parameters: Any) -> Distribution:
        return build({"family": name, "parameters": parameters})

    construct.__name__ = construct.__qualname__ = name
    construct.__module__ = "mixwell"
    construct.__doc__ = _docstring(family)
    construct.__signature__ = _signature(family)  # type: ignore[attr-defined]
    return construct
