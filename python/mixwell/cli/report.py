"""The text that a run prints."""

from __future__ import annotations

import math
from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow.compute as pc

from .reading import Sample, counted

if TYPE_CHECKING:
    from .. import Fit, Ranking
    from .._arrays import Doubles

_MODELS_SHOWN = 5
_GROUPS_SHOWN, _GROUPS_SHOWN_BESIDE_FILE = 200, 10
_METHODS = {"profile": "profile-likelihood", "delta": "delta-method"}


def _number(x: float | None) -> str:
    """Five significant digits, or all that precede the point."""
    if x is None or math.isnan(x):
        return "-"
    return f"{x:.0f}" if 1e4 <= abs(x) < 1e12 else f"{x:#.5g}"


def _shortest(x: float) -> str:
    return repr(float(x)).removesuffix(".0")


def _printable(text: str) -> str:
    return text if text.isprintable() else repr(text)[1:-1]


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    lines = [[_printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "".join(
            "  " + (cell.ljust(width) if i < text_columns else cell.rjust(width))
            for i, (cell, width) in enumerate(zip(line, widths, strict=True))
        ).rstrip()
        for line in lines
    )


def level_names(options: Namespace) -> list[str]:
    """The columns of ``fit_many`` that hold the design quantiles."""
    return [f"q{_shortest(p)}" for p in options.quantiles] + [
        f"return_level_{_shortest(period)}" for period in options.return_periods
    ]


def reading(sample: Sample, source: str) -> str:
    count, empty = len(sample.values) - sample.empty, counted(sample.empty, "empty cell")
    ends = [_shortest(end.reduce(sample.values)) for end in (np.fmin, np.fmax)]
    lines = [
        f"Read {counted(count, 'value')} of {sample.name!r} from {_printable(source)},"
        f" {' to '.join(ends)}; dropped {empty}."
    ]
    for name, column in sample.details.items():
        total = _shortest(column[~np.isnan(sample.values)].sum())
        words = f"Weights sum to {total}" if name == "weights" else f"{name}: {total}"
        lines.append(words.replace("_", "-").capitalize() + ".")
    return "\n".join(lines + sample.notes)


def ranking(ranked: Ranking, criterion: str) -> str:
    table, fitted, name = ranked.table, len(ranked.fits), criterion.upper().replace("CC", "Cc")
    # Models that the user named are few, and all of them are of interest.
    shown = table[: fitted if len(table) <= 2 * _MODELS_SHOWN else min(fitted, _MODELS_SHOWN)]
    rows = [
        [
            row["model"],
            str(row["n_free"]),
            *(f"{row[column]:.2f}" for column in ("log_likelihood", criterion.lower(), "delta")),
        ]
        for _, row in shown.iterrows()
    ]
    which = "" if len(shown) == fitted else f"The best {len(shown)} of "
    lines = [f"{which}{counted(fitted, 'model')} by {name} (smaller is better):"]
    lines.append(_table(["model", "parameters", "log-likelihood", name, "difference"], rows))
    if len(table) <= 2 * _MODELS_SHOWN:
        lines += [f"  {r['model']} failed: {r['message']}" for _, r in table[fitted:].iterrows()]
    elif fitted < len(table):
        lines.append(f"  {len(table) - fitted} more could not be fitted.")
    return "\n".join(lines)


def best_fit(heading: str, title: str, fit: Fit, notes: Sequence[str]) -> str:
    rows = [
        [name, _number(value), _number(error) if (error := fit.standard_errors[name]) else "fixed"]
        for name, value in fit.parameters.items()
    ]
    lines = [f"{heading}: {title} ({fit.status}, log-likelihood {fit.log_likelihood:.2f})"]
    lines += [f"  Note: {note}" for note in notes]
    return "\n".join([*lines, _table(["parameter", "estimate", "std. error"], rows)])


def design(options: Namespace, estimates: Doubles, ends: Doubles, level: float, method: str) -> str:
    labels = [("", f"{p:.10g}") for p in options.quantiles]
    labels += [(_shortest(period), f"{1 - 1 / period:.10g}") for period in options.return_periods]
    rows = [[*label, *map(_number, (estimates[i], *ends[:, i]))] for i, label in enumerate(labels)]
    intervals = f", with {100 * level:g}% {_METHODS.get(method, method)} intervals" * bool(method)
    table = _table(["return period", "probability", "quantile", "lower", "upper"], rows, 0)
    return f"Design quantiles{intervals}:\n{table}"


def failures(table: Any, by: Sequence[str]) -> Any:
    return table.filter(pc.is_null(table["fit_bic" if "bic" in by else "bic"]))


def groups(table: Any, by: Sequence[str], options: Namespace) -> list[str]:
    def result(name: str) -> str:
        return f"fit_{name}" if name in by else name

    statuses = pc.value_counts(table[result("status")]).to_pylist()
    tally = ", ".join(f"{s['counts']:,} {s['values']}" for s in statuses)
    texts = [*by, *(n for n in map(result, ("model", "status")) if n in table.column_names)]
    ends = ["", "_lower", "_upper"] if options.level else [""]
    levels = [name + end for name in level_names(options) for end in ends]
    shown = table[: _GROUPS_SHOWN if options.output is None else _GROUPS_SHOWN_BESIDE_FILE]
    rows = [
        [
            *(row[name] or "-" for name in texts),
            *(_shortest(row[result(name)] or 0) for name in ("nobs", "n_missing")),
            *(_number(row[result(name)]) for name in levels),
        ]
        for row in shown.to_pylist()
    ]
    short = [
        n.split("_")[-1] if n.endswith("er") else n.replace("return_level_", "T=") for n in levels
    ]
    lines = [f"{counted(len(table), 'group')}: {tally}."]
    lines.append(_table([*texts, "values", "empty", *short], rows, len(texts)))
    if len(shown) < len(table):
        hint = "; --output writes them all" * (options.output is None)
        lines.append(f"  and {len(table) - len(shown):,} more{hint}")
    failed = failures(table, by)
    reasons = [
        _printable(f"{', '.join(row[name] for name in by)}: {row[result('message')]}")
        for row in failed[:_MODELS_SHOWN].to_pylist()
    ]
    heading = f"Not fitted{f', the first {len(reasons)}' * (len(failed) > len(reasons))}:"
    return ["\n".join(lines), *["\n  ".join([heading, *reasons])] * bool(reasons)]
