"""Writes the files that derive from the engine's registry: `python -m tools.from_registry`."""

import inspect
from pathlib import Path

import mixwell as mw
from mixwell import _families
from mixwell._registry import REGISTRY
from tests.reference.compare import compare
from tools import r_families

ROOT = Path(__file__).parents[1]
STUB, MANUAL = ROOT / "python/mixwell/_families.pyi", ROOT / "docs/families.md"
MARKER = "<!-- `make generated` writes the rest of this page. -->\n"


def stub() -> str:
    lines = ["# Written by `make generated`.", "# fmt: off", "# ruff: noqa", ""]
    lines += [
        "from numpy.typing import ArrayLike",
        "",
        "from ._distribution import Distribution",
        "",
    ]
    lines += [f"__all__ = {_families.__all__}", ""]
    for name in _families.__all__:
        function = getattr(mw, name)
        arguments = [
            f"{p.name}: {p.annotation}" + ("" if p.default is p.empty else " = ...")
            for p in inspect.signature(function).parameters.values()
        ]
        lines.append(f"def {name}(*, {', '.join(arguments)}) -> Distribution:")
        lines.append(f'    """{function.__doc__.splitlines()[0]}"""')
    return "\n".join([*lines, ""])


def worst_errors(name: str) -> list[str]:
    checks = compare(name)
    errors = (
        max((c.error / max(1, c.condition) for c in checks if c.region == region), default=0)
        for region in ("body", "tails")
    )
    return [f"{error:.0e}" if error else "0" for error in errors]


def entry(family: dict) -> str:
    names = [
        p["name"] + ("" if p["default"] is None else f"={p['default']:g}")
        for p in family["parameters"]
    ]
    others = [f"`{a['name']}` for `{a['replaces']}`" for a in family["alternatives"]]
    body, tails = worst_errors(family["name"])
    facts = {
        "Parameters": f"`{', '.join(names)}`" + (f"; or {', '.join(others)}" if others else ""),
        "Also named": family["alias"] and f"`{family['alias']}`",
        "SciPy": family["scipy"] and f"`{family['scipy']}`",
        "R": family["r"] and f"`{family['r']}`",
        "Worst error": f"{body} in the body, {tails} in the tails",
    }
    lines = [f"- {label}: {fact}" for label, fact in facts.items() if fact]
    return "\n".join(
        [f"### {family['name']}", "", family["law"].replace("*", r"\*"), "", *lines, ""]
    )


def manual() -> str:
    introduction = MANUAL.read_text().partition(MARKER)[0]
    return introduction + MARKER + "".join("\n" + entry(family) for family in REGISTRY["flat"])


if __name__ == "__main__":
    STUB.write_text(stub())
    MANUAL.write_text(manual())
    for path, text in r_families.files().items():
        path.write_text(text)
