"""Plots, from the data to a rendered figure, beside SciPy and matplotlib."""

import matplotlib.pyplot as plt
import numpy as np
from harness import Row, timed
from scipy import stats

import mixwell as mw

plt.switch_backend("Agg")


def rendered(draw) -> float:
    def work():
        figure, ax = plt.subplots()
        draw(ax)
        figure.canvas.draw()
        plt.close(figure)

    return timed(work, 2)[0]


def rows_for(n: int):
    d = mw.Weibull(scale=10, shape=1.5)
    x, limit = d.random(n, seed=1), np.random.default_rng(1).uniform(0, 30, n)
    seen, censored = np.minimum(x, limit), x > limit
    cases = [
        (
            "Histogram",
            "matplotlib",
            lambda ax: mw.plot.histogram(x, ax, bins=50),
            lambda ax: ax.hist(x, 50, density=True),
        ),
        (
            "Normal Q-Q plot",
            "SciPy",
            lambda ax: mw.plot.qq(x, ax=ax),
            lambda ax: stats.probplot(x, plot=ax),
        ),
        (
            "Kaplan-Meier curve",
            "SciPy",
            lambda ax: mw.plot.overlay(None, "sf", ax, mw.Observations(seen, None, censored)),
            lambda ax: stats.ecdf(stats.CensoredData.right_censored(seen, censored)).sf.plot(ax),
        ),
    ]
    for work, peer, ours, theirs in cases:
        yield Row(f"{work}, {n:,} values", peer, rendered(ours), rendered(theirs))


def rows():
    for n in (200, 1_000_000):
        yield from rows_for(n)
