"""Drawing with matplotlib, and showing in a notebook."""

import subprocess
import sys
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import mixwell as mw

plt.switch_backend("Agg")

TWO = mw.dist_mixture([mw.Normal(mean=0, sd=1), mw.Normal(mean=6, sd=2)], [0.4, 0.6])
DATA = TWO.random(80, seed=1)
ODD_NAMES = ["<b>cost</b> in $ per $^", "a & b"]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="module")
def fit():
    return mw.fit_mle(mw.model_mixture(["Normal", "Normal"], DATA))


@pytest.fixture(scope="module")
def joint_fit():
    frame = pd.DataFrame(np.column_stack([DATA, DATA + TWO.random(80, seed=2)]), columns=ODD_NAMES)
    return mw.fit_mle(mw.model_multivariate("MultivariateNormal", frame))


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_a_fit_shows_four_panels(fit):
    axes = fit.plot()
    assert [ax.get_title() for ax in axes] == ["Density", "Q-Q plot", "P-P plot", "Frequency curve"]
    assert f"RMSE {fit.goodness_of_fit()['quantile_rmse']:.3g}" in legend(axes[1])
    assert_allclose(sum(bar.get_width() * bar.get_height() for bar in axes[0].patches), 1)
    axes[0].figure.canvas.draw()


@pytest.mark.parametrize("kind", [None, "cdf", "sf", "hazard", "qq", "pp", "frequency"])
def test_a_plot_returns_the_axes_that_it_was_given(fit, kind):
    ax = plt.figure().add_subplot()
    assert fit.plot(kind, ax=ax) is ax
    assert ax.has_data()
    assert len(plt.get_fignums()) == 1


def test_panels_go_on_given_axes_if_there_are_enough(fit):
    _, axes = plt.subplots(2, 2)
    assert fit.plot(ax=axes, level=0) is axes
    with pytest.raises(ValueError, match="4 panels"):
        fit.plot("all", ax=axes[0])


def test_plots_on_one_axes_add_up():
    ax = mw.Normal(mean=0, sd=1).plot()
    mw.Normal(mean=20, sd=5).plot(ax=ax)
    mw.Normal(mean=9, sd=1).plot(ax=ax, label="mine", color="k", linestyle=":")
    first, second, third = ax.lines
    assert_allclose(second.get_ydata(), stats.norm.pdf(second.get_xdata(), 20, 5))
    assert first.get_color() != second.get_color()
    assert (third.get_color(), third.get_linestyle()) == ("k", ":")
    assert ax.get_xlim()[0] < -3 < 35 < ax.get_xlim()[1]
    assert legend(ax) == ["Normal(mean=0, sd=1)", "Normal(mean=20, sd=5)", "mine"]


def test_overlays_and_rankings(fit):
    ax = mw.plot.overlay({"two": fit, "kernel": mw.dist_kde(DATA)})
    assert legend(ax) == ["Data", "two", "kernel"]
    ranking = mw.compare(DATA, ["Normal", "Logistic"])
    assert legend(ranking.plot(top=2))[1:] == list(ranking.table["model"][:2])
    ticks = ranking.plot("ranking").get_yticklabels()
    assert [tick.get_text() for tick in ticks] == list(ranking.table["model"])


def test_plots_of_bare_data():
    assert mw.plot.qq(pd.Series(DATA, name="depth")).get_ylabel() == "depth"
    assert len(mw.plot.histogram(DATA, bins=7).patches) == 7
    assert len(mw.plot.histogram(DATA, bins=999).patches[0].get_data().values) == 999
    x, labels = TWO.random(50, seed=1, labels=True)
    assert legend(mw.plot.by_component(x, labels)) == ["Component 1", "Component 2"]


def test_plots_of_several_variables_keep_names_as_text(joint_fit):
    axes = joint_fit.plot()
    assert (len(axes), axes[0].get_ylabel()) == (4, "a & b")
    axes[0].figure.canvas.draw()  # the first name is not valid mathematics
    assert legend(mw.plot.conditional(joint_fit, {0: 1}))[0] == "Marginal"
    points = mw.plot.scatter(joint_fit.model.data, joint_fit, draws=25, seed=3).collections[1]
    assert_allclose(points.get_offsets(), joint_fit.distribution.random(25, seed=3))


def test_matplotlib_is_loaded_late_and_its_absence_is_explained():
    code = """
import sys, mixwell as mw
assert "matplotlib" not in sys.modules
sys.modules["matplotlib"] = None
d = mw.Poisson(rate=2)
assert mw.plot.chart(d)["panels"] and "<svg" in d._repr_html_()
d.plot()
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stderr.endswith("plots need matplotlib: pip install matplotlib\n")


def cells(thing):
    return [cell.text for cell in ElementTree.fromstring(thing._repr_html_()).iter("td")]


def test_notebooks_get_tables_with_names_as_text(fit, joint_fit):
    assert cells(mw.Normal(mean=1.5, sd=2))[:4] == ["mean", "1.5", "sd", "2"]
    assert f"{fit.standard_errors['mean_2']:.6g}" in cells(fit)
    assert "Normal + Normal" in cells(mw.compare(DATA, ["Normal"]))
    assert ODD_NAMES[0] in cells(joint_fit.distribution)
    assert f"mean_{ODD_NAMES[0]}" in cells(joint_fit)
