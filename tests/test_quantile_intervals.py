"""Intervals for very long return periods, and for very many rows."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats

import mixwell as mw
from mixwell._core import call

Z = stats.norm.ppf(0.975)


def return_level_ends(fit, periods, method):
    options = {"level": 0.95, "method": method, "replicates": 99, "seed": 0}
    found = call("intervals", fit=fit, return_periods=np.array(periods, float), **options)
    return np.array([found["lower"], found["upper"]]).T


def normal_profile_ends(x, score):
    """Of mean + score * sd. For a given quantile, the likeliest 1 / sd solves a quadratic."""
    n, mean, sd = len(x), x.mean(), x.std()

    def excess(quantile):
        gap = (quantile - mean) / sd
        rate = (score * gap + np.sqrt((score * gap) ** 2 + 4 * (1 + gap**2))) / (2 * (1 + gap**2))
        return n * (rate**2 + (score - gap * rate) ** 2 - 1 - 2 * np.log(rate)) - Z**2

    estimate = mean + score * sd
    return [optimize.brentq(excess, estimate, estimate + side * 50 * sd) for side in (-1, 1)]


@pytest.mark.parametrize("n", [40, 100_000])
def test_profile_intervals_of_normal_return_levels(n):
    x, periods = np.random.default_rng(n).normal(5, 2, n), [1.5, 100, 1e13, 1e40]
    found = return_level_ends(mw.fit_mle(mw.model_univariate("Normal", x)), periods, "profile")
    for period, ends in zip(periods, found, strict=True):
        wanted = normal_profile_ends(x, stats.norm.isf(1 / period))
        assert_allclose(ends, wanted, rtol=0, atol=1e-6 * np.ptp(wanted))


def test_other_methods_keep_the_digits_of_a_long_period():
    x = np.random.default_rng(1).normal(5, 2, 40)
    fit, score = mw.fit_mle(mw.model_univariate("Normal", x)), stats.norm.isf(1e-20)
    estimate, error = x.mean() + score * x.std(), x.std() * np.sqrt((1 + score**2 / 2) / len(x))
    wanted = [estimate - Z * error, estimate + Z * error]
    assert_allclose(return_level_ends(fit, [1e20], "delta")[0], wanted, rtol=1e-6)
    assert_allclose(return_level_ends(fit, [1e20], "bootstrap")[0], wanted, atol=error)
    for period in (1, np.inf, np.nan):
        with pytest.raises(ValueError, match="finite and above 1"):
            return_level_ends(fit, [period], "delta")
