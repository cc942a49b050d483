"""The explorer's numbers, against the public interface."""

import numpy as np
import pandas as pd
import pytest

import mixwell as mw
from mixwell._core import call

TRUTH = mw.dist_mixture([mw.Gamma(shape=9, scale=1), mw.Normal(mean=25, sd=3)], [0.6, 0.4])
X = TRUTH.random(150, seed=1)
PAIR = ["Gumbel", "GumbelMin"]


def content(data, families=None, kind=None):
    return call("explore", data=data, families=families, kind=kind)


def fit_of(model):
    return model["maxima"][model["chosen"]]


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (X, None),
        (mw.NegativeBinomial(size=2, mean=4).random(200, seed=1), "counts"),
        (mw.Observations(np.minimum(X, 26), right_censored=X > 26), None),
    ],
    ids=["exact", "counts", "censored"],
)
def test_ranking_is_that_of_compare(data, kind):
    ranking = mw.compare(data, kind=kind)
    models = [model for model in content(data, kind=kind)["models"] if model["maxima"]]
    assert len(models) == len(ranking.fits)
    for model, fit, row in zip(models, ranking.fits, ranking.table.itertuples(), strict=False):
        assert (model["title"], fit_of(model)["parameters"]) == (row.model, fit.parameters)
        assert fit_of(model)["bic"] == pytest.approx(row.bic, rel=1e-13)
        assert fit_of(model)["rmse"] == pytest.approx(row.quantile_rmse, rel=1e-12)


def test_every_maximum_is_there_in_order_of_weight():
    [model] = content(X, [PAIR])["models"]
    fit = mw.fit_mle(mw.model_mixture(PAIR, X))
    assert len(model["maxima"]) == 1 + len(fit.local_maxima) > 1
    weights = [maximum["parameters"]["weight_1"] for maximum in model["maxima"]]
    assert weights == sorted(weights)
    for maximum in model["maxima"]:
        law = fit.model.distribution(maximum["parameters"])
        assert maximum["log_likelihood"] == pytest.approx(law.log_likelihood(X), abs=1e-4)
        quantiles = law.quantile((np.arange(150) + 0.5) / 150)
        assert maximum["quantiles"] == pytest.approx(quantiles)
        assert maximum["rmse"] == pytest.approx(np.sqrt(np.mean((np.sort(X) - quantiles) ** 2)))
        for part, weight, curve in zip(law.components, law.weights, maximum["parts"], strict=True):
            assert curve["y"] == pytest.approx(weight * part.pdf(curve["x"]))


def test_histograms_are_numpys():
    histograms = content(X, ["Normal"])["histograms"]
    assert [len(one["heights"]) for one in histograms] == list(range(1, 101))
    for one in histograms:
        assert one["heights"] == pytest.approx(np.histogram(X, one["edges"], density=True)[0])


@pytest.mark.parametrize("truth", [TRUTH, mw.LogLogistic(scale=1, shape=3)], ids=["two", "heavy"])
def test_a_large_sample_is_fitted_in_groups_to_the_same_result(truth):
    x, families = truth.random(200_000, seed=2), [["Gamma", "Normal"], ["LogLogistic"]]
    found, ranking = content(x, families), mw.compare(x, families)
    assert 0 < found["merged_rows"] < 40_000
    for model, fit, rmse in zip(
        found["models"], ranking.fits, ranking.table["quantile_rmse"], strict=True
    ):
        assert fit_of(model)["log_likelihood"] == pytest.approx(fit.log_likelihood, abs=0.05)
        assert fit_of(model)["rmse"] == pytest.approx(rmse, rel=0.01)
        for name, value in fit_of(model)["parameters"].items():
            assert value == pytest.approx(fit.parameters[name], abs=fit.standard_errors[name] / 20)


def test_page_does_not_grow_with_the_data():
    sizes = [len(mw.explore(TRUTH.random(n, seed=1), PAIR).html) for n in (1000, 1_000_000)]
    assert sizes[1] < 1.1 * sizes[0] < 2e6


def test_saving(tmp_path):
    page = mw.explore(X, PAIR, name="débit", output=tmp_path / "a.html")
    page.save(str(tmp_path / "b.html"))
    for name in ("a.html", "b.html"):
        assert (tmp_path / name).read_text(encoding="utf-8") == page.html
    for named in (pd.Series(X[::-1], name="débit"), pd.DataFrame({"débit": X})):
        assert mw.explore(named, PAIR).html == page.html


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "empty"),
        ([np.nan], "every value is missing"),
        ([1.5, np.inf], "infinite"),
        ([0, 1, 2, 2], "kind='counts'"),
        (np.ones((5, 2)), "choose a column"),
    ],
)
def test_bad_data_are_refused_and_overwrite_nothing(data, message, tmp_path):
    (tmp_path / "page.html").write_text("kept")
    with pytest.raises(ValueError, match=message):
        mw.explore(data, output=tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text() == "kept"
