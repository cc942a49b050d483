"""The R package beside R's own functions, and beside the same work in Python."""

from pathlib import Path

import pandas  # noqa: F401  (so that the first batch does not pay for it)
from harness import Row, timed

import mixwell as mw
from tests.r import rscript


def in_python(n):
    """The work of front_end.R, by the same names."""
    p, work = mw.Uniform(min=0, max=1).random(n, seed=1), {}
    for d in (mw.Normal(mean=1, sd=2), mw.Gamma(shape=2.5, scale=2), mw.Poisson(rate=20)):
        x = d.random(n, seed=2)
        calls = {"pdf": (d.pdf, x), "cdf": (d.cdf, x), "quantile": (d.quantile, p)}
        calls["draws"] = (d.random, n, 1)
        work |= {f"{d.family} {name}": call for name, call in calls.items()}
    parts = [mw.LogNormal(meanlog=7.5, sdlog=0.25), mw.LogNormal(meanlog=9, sdlog=0.4)]
    floods = mw.dist_mixture(parts, [0.6, 0.4])
    x = floods.random(max(n, 60), seed=3)
    pair = mw.MultivariateNormal([0, 1], [[1, 0.5], [0.5, 2]])
    return work | {
        "Mixture cdf": (floods.cdf, x),
        "Mixture posterior": (floods.posterior, x),
        "Mixture fit": (mw.fit_mle, mw.model_mixture(["LogNormal"] * 2), x),
        "GEV batch": (
            mw.fit_many,
            mw.model_univariate("GEV"),
            x[: len(x) // 60 * 60].reshape(-1, 60),
        ),
        "Bivariate pdf": (pair.pdf, pair.random(n, seed=4)),
        "Bivariate draws": (pair.random, n, 1),
    }


def rows():
    for n in (10, 1_000, 1_000_000):
        work = in_python(n)
        for line in rscript(Path(__file__).with_suffix(".R"), str(n)).splitlines():
            name, ours, theirs = line.split("\t")
            title = f"In R: {name}, {n:,} points"
            if theirs != "NaN":
                yield Row(title, "R's own", float(ours), float(theirs))
            if n == 1_000_000:
                function, *arguments = work[name]
                seconds, _ = timed(lambda: function(*arguments), 0.5)  # noqa: B023
                yield Row(title, "mixwell in Python", float(ours), seconds, 0.83)
