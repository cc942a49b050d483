"""How distributions, fits and rankings show in a notebook."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np

from ._core import call

_MOST_ROWS = 30
_LEFT = ' style="text-align:left"'


def _cell(value: object, digits: int) -> str:
    if isinstance(value, float):
        return "<td></td>" if math.isnan(value) else f"<td>{value + 0.0:.{digits}g}</td>"
    return f"<td{_LEFT if isinstance(value, str) else ''}>{escape(str(value))}</td>"


def _table(header: Sequence[str], rows: Iterable[Sequence[object]], digits: int = 6) -> str:
    listed = list(rows)
    body = ["".join(_cell(value, digits) for value in row) for row in listed[:_MOST_ROWS]]
    if (more := len(listed) - _MOST_ROWS) > 0:
        body.append(f'<td colspan="{len(header)}"{_LEFT}>and {more} more</td>')
    sides = [_LEFT if isinstance(value, str) else "" for value in listed[0]]
    head = "".join(f"<th{s}>{escape(name)}</th>" for name, s in zip(header, sides, strict=True))
    lines = "".join(f"<tr>{row}</tr>" for row in body)
    return f'<table style="margin:0"><thead><tr>{head}</tr></thead><tbody>{lines}</tbody></table>'


def _card(heading: str, notes: Iterable[str], *parts: str) -> str:
    """The classes keep MathJax from reading names with dollar signs as mathematics."""
    lines = "".join(f"<div>{escape(note)}</div>" for note in notes)
    return (
        f'<div class="mixwell tex2jax_ignore mathjax_ignore"><b>{escape(heading)}</b>{lines}'
        '<div style="display:flex;flex-wrap:wrap;align-items:flex-start;gap:0.5em 2em;'
        f'margin-top:0.5em">{"".join(parts)}</div></div>'
    )


def _sketch(law: Any) -> str:
    """The density or mass as a small SVG, marked at the 5% and 95% points."""
    chart = call("chart", subjects=[{"distribution": law}], kind="density", options={})
    panel = chart["panels"][0]
    (left, right), top = panel["x"]["limits"], panel["y"]["limits"][1]
    paths = []
    for layer in panel["layers"]:
        if layer["kind"] in ("note", "band"):
            continue
        across, down = 240 * (layer["x"] - left) / (right - left), 110 * (1 - layer["y"] / top)
        step = "M{:.1f},110V{:.1f}" if layer["kind"] == "stems" else "L{:.1f},{:.1f}"
        path = "M" + "".join(map(step.format, across, down))[1:]
        paths.append(
            f'<path d="{path}" stroke="{layer["color"]}" stroke-width="{layer["width"]}"/>'
        )
    marks = [
        f'<text x="{240 * (x - left) / (right - left):.1f}" y="124">{float(f"{x:.4g}"):g}</text>'
        for x in np.unique(law.quantile([0.05, 0.95]))
        if left <= x <= right
    ]
    return (
        '<svg width="280" height="126" viewBox="-20 0 280 126" fill="none" role="img" '
        f'aria-label="density">{"".join(paths)}<path d="M0,110H240" stroke="currentColor"/>'
        f'<g fill="currentColor" font-size="11" text-anchor="middle">{"".join(marks)}</g></svg>'
    )


def law_html(law: Any) -> str:
    parameters = law.parameters
    parts = [_table(["parameter", "value"], parameters.items())] if parameters else []
    if hasattr(law, "marginal"):
        names = law.names or [f"x{j + 1}" for j in range(law.ndim)]
        rows = [(name, *_location(law.marginal(j))) for j, name in enumerate(names)]
        parts.append(_table(["variable", "mean", "sd", "median"], rows))
    else:
        names = "mean", "sd", "median", "minimum", "maximum"
        values = zip(names, [*_location(law), *law.support()], strict=True)
        parts += [_table(["summary", "value"], values), _sketch(law)]
    families = [part.family for part in getattr(law, "components", [])[:_MOST_ROWS]]
    return _card(law.family + (f" of {', '.join(families)}" if families else ""), [], *parts)


def _location(law: Any) -> tuple[float, float, float]:
    return law.mean(), law.std(), law.median()


def fit_html(fit: Any) -> str:
    heading, *notes = call("fit_heading", fit=fit).splitlines()
    # The errors of a large fit of several variables would take long to find.
    errors = fit.standard_errors if len(fit.parameters) <= 2 * _MOST_ROWS else {}
    rows = [(name, value, errors.get(name, math.nan)) for name, value in fit.parameters.items()]
    names = "log_likelihood", "n_free", "aic", "aicc", "bic", "bicc", "icl"
    return _card(
        heading,
        notes,
        _table(["parameter", "estimate", "std. error"], rows),
        _table(["criterion", "value"], [(name, getattr(fit, name)) for name in names], 8),
        "" if hasattr(fit.distribution, "marginal") else _sketch(fit.distribution),
    )


def ranking_html(ranking: Any) -> str:
    table = ranking.table.drop(columns=["components", "aicc", "bicc", "icl", "message"])
    table = table.round({"log_likelihood": 2, "aic": 2, "bic": 2, "delta": 2, "akaike_weight": 3})
    if "quantile_rmse" in table:
        table["quantile_rmse"] = table["quantile_rmse"].map(lambda x: float(f"{x:.4g}"))
    heading = f"{len(ranking.fits)} of {len(table)} candidates fitted, the best first"
    return _card(heading, [], _table(["", *table.columns], table.itertuples(), 12))
