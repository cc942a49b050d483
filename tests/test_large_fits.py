"""Fits to data that are binned or merged on the way."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, special, stats

import mixwell as mw

from .examples import FAMILIES, example
from .test_fit import fit

N = 70_001
RNG = np.random.default_rng(7)
Z = RNG.standard_normal(N)


def sorted_fit(family, x, **options):
    """Weights keep a fit from taking bins."""
    return fit(family, mw.Observations(x, weights=np.ones(len(x))), **options)


@pytest.mark.parametrize(
    "x",
    [Z, 1e9 + Z, -1e3 + Z, 1e-200 * Z, 1e200 * (Z + 9), Z**5, Z.astype(np.float32), Z.round(1)],
    ids=["plain", "offset", "negative", "tiny", "huge", "outliers", "float32", "ties"],
)
def test_a_normal_has_its_closed_form(x):
    found, unit = fit("Normal", x), np.abs(x).max().item()
    y = x.astype(np.longdouble)
    mean, sd = float(y.mean()), float(y.std())
    assert found.nobs == N
    assert abs(found.parameters["mean"] - mean) < 1e-12 * sd + 4e-16 * unit
    assert_allclose(found.parameters["sd"], sd, rtol=1e-11 + 1e-18 * unit / sd)
    assert_allclose(found.standard_errors["mean"], sd / np.sqrt(N), rtol=1e-7)


@pytest.mark.parametrize("shape", [0.05, 1, 40, 5000])
def test_a_gamma_solves_its_equations(shape):
    x = RNG.gamma(shape, 3, N)
    gap = np.log(x.mean()) - np.log(x).mean()
    best = optimize.brentq(lambda a: np.log(a) - special.digamma(a) - gap, 1e-3, 1e5)
    assert_allclose(list(fit("Gamma", x).parameters.values()), [x.mean() / best, best], rtol=1e-8)


@pytest.mark.parametrize("name", [n for n in FAMILIES if n not in ("Deterministic", "Categorical")])
def test_bins_give_the_fit_of_the_values_in_any_order(name):
    x = example(name).random(33_000, seed=3)
    found, exact = fit(name, x), sorted_fit(name, x)
    assert found.status == exact.status
    assert found.log_likelihood > exact.log_likelihood - 1e-7
    assert fit(name, x[::-1]).parameters == found.parameters


def test_ends_lie_on_the_extreme_values():
    x = 5 + RNG.random(N)
    assert list(fit("Uniform", x).parameters.values()) == [x.min(), x.max()]
    assert fit("Pareto", x).parameters["scale"] == x.min()


@pytest.mark.parametrize(
    ("value", "message"),
    [(np.nan, "position 17"), (np.inf, "infinite"), (-1e-9, "1 value outside"), (0, "1 zero")],
)
def test_one_bad_value_among_many_is_named(value, message):
    with pytest.raises(ValueError, match=message):
        fit("Gamma", np.where(np.arange(N) == 17, value, np.exp(Z)))


def test_many_distinct_values_beside_a_point_mass():
    x = np.where(np.arange(N) == 5, 0, np.exp(Z))
    found = fit("LogNormal", x, zero_inflated=True).parameters
    assert_allclose(found["zero_weight"], 1 / N, rtol=1e-6)
    assert_allclose(found["mean_log10"], np.log10(x[x > 0]).mean(), atol=1e-9)
    assert mw.linear_moments(Z)[0] == pytest.approx(Z.mean(), abs=1e-12)


@pytest.mark.parametrize("kind", ["weighted", "right", "left", "truncated", "intervals"])
def test_an_exponential_on_many_rows_of_each_kind(kind):
    x, limit, w = RNG.exponential(2, N), RNG.uniform(0.1, 5, N), RNG.uniform(0, 2, N)
    law = stats.expon
    data, height = {
        "weighted": (mw.Observations(x.round(3), w), lambda s: w @ law.logpdf(x.round(3), 0, s)),
        "right": (
            mw.Observations(np.minimum(x, limit), right_censored=x > limit),
            lambda s: np.where(x > limit, law.logsf(limit, 0, s), law.logpdf(x, 0, s)).sum(),
        ),
        "left": (
            mw.Observations(np.maximum(x, limit), left_censored=x <= limit),
            lambda s: np.where(x <= limit, law.logcdf(limit, 0, s), law.logpdf(x, 0, s)).sum(),
        ),
        "truncated": (
            mw.Observations(x + limit, truncated_below=limit),
            lambda s: law.logpdf(x, 0, s).sum(),
        ),
        "intervals": (
            mw.Observations.intervals(x, x + limit, w),
            lambda s: w @ (law.logsf(x, 0, s) + law.logcdf(limit, 0, s)),
        ),
    }[kind]
    found = fit("Exponential", data)
    scale, error = found.parameters["scale"], found.standard_errors["scale"]
    assert_allclose(found.log_likelihood, height(scale), rtol=1e-12)
    drops = found.log_likelihood - np.array([height(scale + k * error / 10) for k in (-1, 1)])
    assert_allclose(drops, 0.005, rtol=1e-3)


def test_counted_whole_numbers_are_the_sorted_ones():
    k = RNG.poisson(300, 5000).astype(float)
    values, counts = np.unique(k, return_counts=True)
    assert fit("NegativeBinomial", k).parameters == (
        fit("NegativeBinomial", mw.Observations(values, counts)).parameters
    )
    k[-1] = 300.5  # all but one are whole
    assert_allclose(fit("Normal", k).parameters["mean"], k.mean(), rtol=1e-14)


def test_a_long_ridge_is_followed_to_its_top():
    x = RNG.standard_normal(200_000)
    found = fit(["Normal", "Normal"], x)
    again = mw.fit_mle(found.model, start=found.distribution)
    assert found.log_likelihood >= stats.norm.logpdf(x, x.mean(), x.std()).sum() - 1e-6
    assert again.log_likelihood < found.log_likelihood + 1e-3


@pytest.mark.parametrize("n", [8000, 33_000])
def test_a_censored_fit_whose_end_hugs_the_last_row(n):
    rng = np.random.default_rng(6)
    low = np.where(rng.random(n) < 0.3, rng.gamma(3, 2, n), rng.normal(25, 3, n))
    data = mw.Observations.intervals(low, low + rng.random(n))
    found = fit("LP3", data)
    nearby = optimize.minimize(
        lambda t: -mw.Distribution("LP3", t).log_likelihood(data),
        list(found.parameters.values()),
        method="Nelder-Mead",
        options={"maxfev": 120},
    )
    assert found.converged
    assert -nearby.fun < found.log_likelihood + 1e-4


@pytest.mark.parametrize("n", [9001, N])
@pytest.mark.parametrize("place", [0, 1000])
def test_a_knot_lies_on_the_median_of_binned_values(place, n):
    x = np.random.default_rng(n).laplace(place, 2, n)
    location, scale = fit("Laplace", x).parameters.values()
    assert location == np.median(x)
    assert_allclose(scale, np.abs(x - location).mean(), rtol=1e-11)


def test_coarse_bins_give_a_lognormal_its_closed_form():
    logs = 0.8 * Z[:9000]
    found = fit("LogNormal", 10**logs).parameters
    assert_allclose(list(found.values()), [logs.mean(), logs.std()], rtol=0, atol=1e-10)
