"""The explorer's page, worked through its controls in headless Chromium."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import sync_playwright

import mixwell as mw

from .test_explorer import PAIR, X

# The columns of each glyph of a chart, as Bokeh holds them.
GLYPHS = """(chart) => Bokeh.documents.map((d) => d.roots()[0])
    .find((figure) => (figure.renderers[0].glyph.type === "Quad") === (chart === "histogram"))
    .renderers.map((r) => JSON.parse(JSON.stringify(
        r.data_source.data, (_, x) => ArrayBuffer.isView(x) ? [...x] : x)))"""


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page offline. Afterwards, checks that it asked for nothing and nothing went wrong."""
    page, path, faults = browser.new_page(offline=True), tmp_path / "page.html", []
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("console", lambda said: said.type in ("error", "warning") and faults.append(said.text))

    def show(html):
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        page.frames[-1].wait_for_selector("body[data-ready]")
        return page.frames[-1]

    yield show
    page.close()
    assert faults == []


def cards(page):
    """The numbers of each fit that is shown, by label."""
    found = []
    for card in page.locator("#fits article").all():
        rows = [row.split("\t") for row in card.locator("tbody tr").all_inner_texts()]
        found.append({row[0]: float(row[1]) for row in rows})
    return found


def assert_shows(card, fit):
    assert {name: card[name] for name in fit.parameters} == pytest.approx(fit.parameters, rel=1e-4)
    assert (card["AIC"], card["BIC"]) == pytest.approx((fit.aic, fit.bic), abs=0.005)
    assert card["Quantile RMSE"] == pytest.approx(fit.goodness_of_fit()["quantile_rmse"], rel=1e-3)


def test_from_the_histogram_to_a_mixture(show):
    page = show(mw.explore(X).html)
    assert page.inner_text("#quantiles-title") == "Sorted data"
    assert page.evaluate(GLYPHS, "quantiles")[2]["y"] == pytest.approx(np.sort(X), rel=1e-5)
    assert page.evaluate(GLYPHS, "histogram")[2]["xs"] == []
    groups = page.locator("#density-1 optgroup").evaluate_all("all => all.map((g) => g.label)")
    assert groups == ["Any real number", "Positive numbers", "From 0 to 1"]

    page.fill("#bins", "6")
    assert page.inner_text("#bin-count") == "7"
    heights = np.histogram(X, 7, density=True)[0]
    assert page.evaluate(GLYPHS, "histogram")[0]["top"] == pytest.approx(heights, rel=1e-5)

    page.select_option("#density-1", PAIR[1])
    page.select_option("#density-2", PAIR[0])
    singles = [mw.fit_mle(mw.model_univariate(family, X)) for family in PAIR[::-1]]
    curves = page.evaluate(GLYPHS, "histogram")[2]
    for fit, card, x, y in zip(singles, cards(page), curves["xs"], curves["ys"], strict=True):
        assert_shows(card, fit)
        assert y == pytest.approx(fit.distribution.pdf(x), abs=1e-5)

    assert page.is_disabled("#maximum")
    page.check("#mixture")
    fit = mw.fit_mle(mw.model_mixture(PAIR, X))
    assert_shows(*cards(page), fit)
    quantiles = fit.distribution.quantile((np.arange(150) + 0.5) / 150)
    assert page.evaluate(GLYPHS, "quantiles")[2]["x"] == pytest.approx(quantiles, abs=1e-3)

    weights = sorted(peak.parameters["weight_1"] for peak in [fit, *fit.local_maxima])
    page.press("#maximum", "Home")
    for weight in weights:
        assert cards(page)[0]["weight_1"] == pytest.approx(weight, rel=1e-4)
        page.press("#maximum", "ArrowRight")


def test_ranking_sorts_selects_and_explains(show):
    page, ranking = show(mw.explore(X).html), mw.compare(X)
    table, names = ranking.table.dropna(subset="bic"), page.locator("#ranking td:first-child")
    assert names.all_inner_texts()[: len(table)] == table["model"].tolist()
    page.click("#best")
    assert_shows(*cards(page), ranking.best)

    page.click("#ranking th:has-text('RMSE')")
    assert names.first.inner_text() == table["model"][table["quantile_rmse"].idxmin()]
    page.click("#ranking th:has-text('RMSE')")
    assert names.first.inner_text() == table["model"][table["quantile_rmse"].idxmax()]

    names.filter(has_text=re.compile(r"^Normal \+ Gamma$")).click()
    menus = page.input_value("#density-1"), page.input_value("#density-2")
    assert (*menus, page.is_checked("#mixture")) == ("Normal", "Gamma", True)
    page.select_option("#density-2", "Beta")
    assert "strictly between 0 and 1" in page.inner_text("#fits")
    names.filter(has_text=re.compile("^Beta$")).click()
    assert "strictly between 0 and 1" in page.inner_text("#fits")
    assert page.inner_text("#quantiles-title") == "Sorted data"


def test_counts_with_extra_zeros_in_a_notebook(show):
    law = mw.dist_mixture([mw.Poisson(rate=6)], [1], zero_inflated=True, zero_weight=0.3)
    x = law.random(300, seed=1)
    page = show(mw.explore([*x, np.nan], kind="counts", name='"a" &amp; b')._repr_html_())
    assert page.evaluate("origin") == "null"  # sandboxed
    assert page.inner_text("#name") == '"a" &amp; b'
    assert page.inner_text("#sample") == "300 observations · 1 missing left out"
    page.select_option("#density-1", "Poisson")
    page.check("#zeros")
    fit = mw.fit_mle(mw.model_univariate("Poisson", x, zero_inflated=True))
    assert_shows(*cards(page), fit)
    dots = page.evaluate(GLYPHS, "histogram")[3]
    assert dots["y"] == pytest.approx(fit.distribution.pmf(np.round(dots["x"])), rel=1e-5)


def test_three_components_and_extreme_units(show):
    x = 1e-200 * (1e6 + X)
    page = show(mw.explore(x, [["Normal"] * 3]).html)
    page.click("#best")
    assert len(page.evaluate(GLYPHS, "histogram")[1]["xs"]) == 3
    drawn = np.array(page.evaluate(GLYPHS, "quantiles")[2]["y"])
    assert drawn * 1e200 - 1e6 == pytest.approx(np.sort(X), abs=1e-3)


def test_when_nothing_fits_the_data_still_show(show):
    page = show(mw.explore(X, ["Beta"]).html)
    assert "strictly between 0 and 1" in page.inner_text("#fits")
    assert len(page.evaluate(GLYPHS, "quantiles")[2]["y"]) == len(X)


@pytest.mark.parametrize("text", ["$$x$$", "</script><!--<img src=x onerror=alert(1)> $name"])
def test_names_stay_text(show, text):
    page = show(mw.explore(pd.Series(X, name=text), ["Normal"], source=text).html)
    page.click("#best")
    assert (page.inner_text("#name"), page.inner_text("#source")) == (text, text)
    assert page.locator("img").count() == 0
    label = (
        "() => (({type, text}) => [type, text])(Bokeh.documents[0].roots()[0].below[0].axis_label)"
    )
    assert page.evaluate(label) == ["PlainText", text]
