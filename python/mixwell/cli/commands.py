"""The commands: read, call the library, write, report."""

from __future__ import annotations

import dataclasses
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

import mixwell as mw

from . import report
from .arguments import in_option_words
from .destination import Destination
from .reading import Request, Sample, read, source_name
from .writers import writer_for


def _read(options: Namespace) -> Sample:
    names = [field.name for field in dataclasses.fields(Request) if field.name in options]
    return read(Request(**{name: getattr(options, name) for name in names}))


def _observed(sample: Sample) -> Any:
    present = ~np.isnan(sample.values)
    details = {name: column[present] for name, column in sample.details.items()}
    values = sample.values[present] if sample.empty else sample.values
    return mw.Observations(values, **details) if details else values


def _families(options: Namespace) -> list[Any] | None:
    named = options.families
    return None if named is None else [names if len(names) > 1 else names[0] for names in named]


def _choice(options: Namespace) -> dict[str, Any]:
    """The arguments of ``compare``. Named families are mixed only as written, unless asked."""
    named, most = options.families, options.max_components
    return {
        "families": _families(options),
        "max_components": (1 if named else 2) if most is None else most,
        "criterion": options.criterion,
        "kind": options.kind,
    }


def _only_model(options: Namespace) -> mw.Model | None:
    """The model, if there is no choice to make."""
    named = options.families or []
    if len(named) == 1 and options.max_components is None:
        if len(named[0]) == 1:
            return mw.model_univariate(named[0][0], zero_inflated=options.zero_inflated)
        return mw.model_mixture(named[0], zero_inflated=options.zero_inflated)
    if options.zero_inflated:
        raise ValueError("--zero-inflated needs one model in --families")
    return None


def _fit_many(options: Namespace, data: Any, **more: Any) -> Any:
    model = _only_model(options)
    choice = _choice(options) if model is None else {"criterion": options.criterion}
    return mw.fit_many(
        model,
        data,
        quantiles=options.quantiles,
        return_periods=options.return_periods,
        level=options.level,
        method=options.method,
        **choice,
        **more,
    )


def _fit_groups(options: Namespace, sample: Sample) -> Any:
    keys = {f"key {i}": groups.codes for i, groups in enumerate(sample.groups.values())}
    frame = pd.DataFrame({"values": sample.values, **keys, **sample.details}, copy=False)
    roles = {name: name for name in sample.details}
    fits = _fit_many(options, frame, column="values", by=list(keys), **roles)
    columns = {
        name: groups.names.take(fits.index.get_level_values(i).to_numpy())
        for i, (name, groups) in enumerate(sample.groups.items())
    }
    messages = fits["message"].unique()
    fits["message"] = fits["message"].map({text: in_option_words(text) for text in messages})
    for name, column in fits.items():
        while name in columns:
            name = f"fit_{name}"
        columns[name] = pa.array(column)
    return pa.table(columns)


def _fit_one(options: Namespace, sample: Sample) -> tuple[Any, list[str]]:
    """The row that ``--by`` would give for this sample, and the report."""
    data, model = _observed(sample), _only_model(options)
    if model is None:
        ranking = mw.compare(data, **_choice(options))
        best, title = ranking.best, ranking.table["model"][0]
        parts = [report.ranking(ranking, options.criterion)]
    else:
        best, parts = mw.fit_mle(model, data), []
        title = "zero-inflated " * options.zero_inflated + " + ".join(best.model.spec["chosen"])
    notes = [in_option_words(note) for note in best.notes]
    row: dict[str, Any] = {"status": best.status, "message": "", "model": title}
    row |= {"nobs": best.nobs, "n_missing": sample.empty}
    row |= {
        n: getattr(best, n) for n in ("log_likelihood", "aic", "bic", options.criterion.lower())
    }
    row |= best.parameters | {f"se_{name}": se for name, se in best.standard_errors.items()}

    p, periods = np.array(options.quantiles), np.array(options.return_periods)
    law, level = best.distribution, options.level or 0.95
    estimates = np.r_[law.quantile(p), law.return_level(periods)]
    try:
        found = best._intervals(
            seed=0, p=p, return_periods=periods, level=level, method=options.method, replicates=999
        )
        ends, method = np.array([found["lower"], found["upper"]]), found["method"]
    except (ValueError, mw.FitError) as error:
        ends, method = np.full((2, len(estimates)), np.nan), ""
        notes.append(f"no intervals: {in_option_words(str(error))}")
    for i, name in enumerate(report.level_names(options)):
        row |= {name: estimates[i], f"{name}_lower": ends[0, i], f"{name}_upper": ends[1, i]}
    row |= {"message": "; ".join(notes), "interval_method": method}
    parts.append(report.best_fit("Fit" if model else "Best fit", title, best, notes))
    parts.append(report.design(options, estimates, ends, level, method))
    return pa.table({name: pa.array([x], from_pandas=True) for name, x in row.items()}), parts


def fit(options: Namespace) -> None:
    if options.output is None and options.format:
        options.output = "-"
    if options.output is not None:
        destination = Destination(options.output, options.file)
        write = writer_for(options.output, options.format)
    _fit_many(options, [])  # so that the engine refuses a bad option before the file is read
    sample = _read(options)
    if sample.groups:
        table = _fit_groups(options, sample)
        parts = report.groups(table, list(sample.groups), options)
    else:
        table, parts = _fit_one(options, sample)
    if options.output is not None:
        with destination.open() as file:
            write(table, file)
        parts += [f"Wrote {options.output}"] * (options.output != "-")
    text = "\n\n".join([report.reading(sample, source_name(options.file)), *parts])
    print(text, file=sys.stderr if options.output == "-" else sys.stdout)
    if sample.groups and len(report.failures(table, list(sample.groups))) == len(table):
        raise ValueError("no group could be fitted")


def explore(options: Namespace) -> None:
    destination = Destination(options.output, options.file)
    sample = _read(options)
    source = source_name(options.file)
    page = mw.explore(
        _observed(sample) if sample.details else sample.values,  # the page counts the missing
        families=_families(options),
        kind=options.kind,
        name=sample.name,
        source=Path(source).name,
    )
    with destination.open() as file:
        file.write(page.html.encode(errors="replace"))
    if options.output != "-":
        print(f"{report.reading(sample, source)}\nWrote {options.output}")
