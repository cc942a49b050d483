"""The R package's constructors and their help pages, from the engine's registry."""

import re
from pathlib import Path

from mixwell._registry import REGISTRY

PACKAGE = Path(__file__).parents[1] / "r"
NOTICE = "Written by `make generated`."
TAKEN = {"Gamma"}  # by R's default packages


def names_of(family: dict) -> list[str]:
    return [n for n in (family["name"], family["alias"]) if len(n) > 2 and n not in TAKEN]


def keywords(family: dict) -> list[dict]:
    return family["parameters"] + family["alternatives"]


def signature(family: dict) -> str:
    replaced = {other["replaces"] for other in family["alternatives"]}

    def argument(p: dict) -> str:
        if "replaces" in p or p["name"] in replaced:
            return f"{p['name']} = NULL"
        return p["name"] + ("" if p["default"] is None else f" = {p['default']:g}")

    return f"(..., {', '.join(map(argument, keywords(family)))})"


def constructor(family: dict) -> str:
    first, *others = names_of(family)
    values = ", ".join(
        f"{p['name']} = " + ('numbers({0}, "{0}")' if "vector" in p else "{0}").format(p["name"])
        for p in keywords(family)
    )
    lines = [
        f"{first} <- function{signature(family)} {{",
        f'  construct("{family["name"]}", list({values}), ...)',
        "}",
        *(f"{other} <- {first}" for other in others),
    ]
    return "\n".join(lines) + "\n"


def escaped(text: str) -> str:
    return re.sub(r"([%{}\\])", r"\\\1", text)


def help_page(family: dict) -> str:
    names = names_of(family)
    arguments = [("\\dots", "Nothing: parameters are given by their full names.")]
    arguments += [
        (p["name"], f"Must be {escaped(p['requirement'])}.") for p in family["parameters"]
    ]
    arguments += [
        (a["name"], f"In place of \\code{{{a['replaces']}}}.") for a in family["alternatives"]
    ]
    in_r = f" Elsewhere in R it is \\code{{{escaped(family['r'])}}}." if family["r"] else ""
    lines = [
        f"% {NOTICE}",
        f"\\name{{{names[0]}}}",
        *(f"\\alias{{{name}}}" for name in names),
        f"\\title{{The {family['name']} Distribution}}",
        f"\\description{{{escaped(family['law'])}{in_r}}}",
        "\\usage{",
        *(name + signature(family) for name in names),
        "}",
        "\\arguments{",
        *(f"\\item{{{name}}}{{{meaning}}}" for name, meaning in arguments),
        "}",
        "\\value{A \\link{Distribution}, for \\code{\\link{ddist}} and its kin.}",
    ]
    return "\n".join(lines) + "\n"


def files() -> dict[Path, str]:
    families = REGISTRY["flat"]
    code = "\n".join([f"# {NOTICE}\n", *map(constructor, families)])
    pages = {PACKAGE / f"man/family-{f['name']}.Rd": help_page(f) for f in families}
    return {PACKAGE / "R/families.R": code, **pages}
