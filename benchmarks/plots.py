"""Plots, from the data to a rendered figure, beside SciPy and matplotlib."""

import matplotlib.pyplot as plt
import numpy as np
from harness import Row, duration, timed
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


def with_words_of(ours, theirs):
    """The peer's plot, with the axis labels and the legend that ours has."""
    figure, model = plt.subplots()
    ours(model)
    plt.close(figure)
    entries = model.get_legend_handles_labels()

    def draw(ax):
        theirs(ax)
        ax.set(xlabel=model.get_xlabel(), ylabel=model.get_ylabel(), title="")
        if entries[0]:
            ax.legend(*entries, loc="upper right")

    return draw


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
        row = Row(f"{work}, {n:,} values", peer, rendered(ours), rendered(theirs))
        if row.ratio < 1:
            labelled = rendered(with_words_of(ours, theirs))
            row.check = f"the peer takes {duration(labelled)} with the same labels and legend"
        yield row


def rows():
    for n in (200, 1_000_000):
        yield from rows_for(n)
