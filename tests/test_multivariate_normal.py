"""The multivariate normal, against mpmath and closed forms."""

import itertools
import math

import mpmath as mp
import numpy as np
import pandas as pd
import pytest
from pytest import approx

import mixwell as mw

INF = math.inf
COVARIANCE = np.array([[4, 1.2, -0.6], [1.2, 1, 0.1], [-0.6, 0.1, 0.5]])
MEAN = np.array([1.0, -2, 0.5])


def standard(correlation):
    return mw.MultivariateNormal(np.zeros(len(correlation)), correlation)


def pair(rho):
    return standard([[1, rho], [rho, 1]])


def one_factor(loadings):
    return standard(np.outer(loadings, loadings) + np.diag(1 - np.square(loadings)))


def factor_reference(loadings, lower, upper):
    """Given a common factor the variables are independent, which leaves one integral."""
    low, high, rest = -60.0, 60.0, []
    for c, a, b in zip(loadings, lower, upper, strict=True):
        if c == 1:
            low, high = max(a, low), min(b, high)
        else:
            rest.append((mp.mpf(c), mp.sqrt(1 - mp.mpf(c) ** 2), a, b))

    def log_f(z):
        total = -z * z / 2
        for c, s, a, b in rest:
            u, v = (a - c * z) / s, (b - c * z) / s
            total += mp.log(mp.ncdf(-u) - mp.ncdf(-v) if u > 0 else mp.ncdf(v) - mp.ncdf(u))
        return total

    a, b = mp.mpf(low), mp.mpf(high)
    for _ in range(60):  # the integrand has one peak
        u, v = a + 0.4 * (b - a), b - 0.4 * (b - a)
        a, b = (u, b) if log_f(u) < log_f(v) else (a, v)
    top = log_f(a)
    cuts = {a + side * 4.0**k for side in (-1, 1) for k in range(-6, 3)}
    cuts |= {(e + t * s) / c for c, s, *ends in rest for e in ends for t in (-8, -2, 0, 2, 8)}
    cuts = sorted({low, high, a} | {z for z in cuts if low < z < high})
    live = [p for p in itertools.pairwise(cuts) if max(map(log_f, p)) > top - 45]
    area = sum(mp.quad(lambda z: mp.exp(log_f(z) - top), p, method="gauss-legendre") for p in live)
    return float(area * mp.exp(top) / mp.sqrt(2 * mp.pi))


def assert_exact(got, want):
    assert abs(got - want) <= min(1e-14, 1e-6 * want)


@pytest.fixture(autouse=True)
def digits():
    with mp.workdps(18):
        yield


@pytest.mark.parametrize(
    "rho,lower,upper",
    [
        (0.3, [-INF, -INF], [0.4, -1.1]),
        (-0.7, [-INF, -INF], [1.5, 0.2]),
        (0.98, [-INF, -INF], [2.0, 2.1]),
        (1 - 1e-10, [-INF, -INF], [0.5, 0.50001]),
        (-0.999999, [-INF, -INF], [0.3, -0.301]),
        (-0.625, [-INF, -INF], [-4, -4.5]),
        (-0.95, [3, 5], [INF, INF]),
        (0.9, [30, 25], [INF, INF]),
        (0.6, [-1, 0.5], [2, 0.7]),
        (0.99, [0, 5], [1, INF]),
        (-0.4, [8, -3], [8.000001, -2.99999]),
    ],
)
def test_two_variables(rho, lower, upper):
    assert_exact(pair(rho).probability(lower, upper), factor_reference([1, rho], lower, upper))


@pytest.mark.parametrize(
    "loadings,lower,upper",
    [
        ([0.5, 0.75, -0.625], [-INF] * 3, [0.3, -0.4, 1.2]),
        ([0.5, 0.75, -0.625], [-1, 0, -2], [0.5, 2, -1.5]),
        ([1 - 2**-20, 1 - 2**-22, 2**-18 - 1], [-INF] * 3, [0.7, 0.701, 0.1]),
        ([0.875, -0.75, 0.5], [6, 7, 5], [INF] * 3),
    ],
)
def test_three_variables(loadings, lower, upper):
    got = one_factor(loadings).probability(lower, upper)
    assert_exact(got, factor_reference(loadings, lower, upper))


@pytest.mark.parametrize("r", [(0.2, -0.5, 0.6), (-0.499999, -0.499999, -0.499999), (0.999,) * 3])
def test_three_variable_orthant(r):
    law = standard([[1, r[0], r[1]], [r[0], 1, r[2]], [r[1], r[2], 1]])
    assert_exact(law.cdf([0, 0, 0]), float(0.125 + sum(map(mp.asin, r)) / (4 * mp.pi)))


def test_probabilities_stay_in_range_and_add_up():
    grid = np.stack(np.meshgrid(*[[-INF, -45, -9, -1, 0, 1e-200, 3, 38, INF]] * 2), axis=-1)
    for rho in (-1 + 1e-12, -0.5, 0, 0.93, 1 - 1e-12):
        law = pair(rho)
        below, above = law.cdf(grid), law.sf(grid)
        assert below.min() >= 0 and below.max() <= 1
        assert below + law.any_exceeds(grid) == approx(1, abs=1e-14)
        assert below - above + 1 == approx(law.marginal(0).cdf(grid).sum(axis=-1), abs=1e-14)
    assert pair(0).any_exceeds([20, 20]) == approx(2 * float(mp.ncdf(-20)), rel=1e-12, abs=0)
    assert pair(0.5).probability([1, 1], [2, 0]) == 0
    assert np.isnan(pair(0.5).cdf([np.nan, 0])) and pair(0.5).pdf([INF, INF]) == 0


@pytest.mark.parametrize("size,tolerance", [(4, 1e-7), (5, 1e-5), (20, 1e-5)])
def test_lattice_meets_its_tolerance(size, tolerance):
    p, error = one_factor([0.5**0.5] * size).cdf(np.zeros(size), tolerance, return_error=True)
    assert abs(p - 1 / (size + 1)) < 2 * error <= 2 * tolerance


def test_lattice_boxes_and_tails():
    loadings, lower, upper = [0.5, -0.7, 0.9, 0.3], [-1, 0.5, -INF, 0], [1, INF, 0.2, 2]
    law = one_factor(loadings)
    assert law.probability(lower, upper) == approx(
        factor_reference(loadings, lower, upper), abs=2e-5
    )
    assert law.sf([4] * 4) == approx(factor_reference(loadings, [4] * 4, [INF] * 4), 0.02, 0)
    assert law.cdf([0.3, INF, INF, 1]) == law.marginal([0, 3]).cdf([0.3, 1])


def test_density_marginals_and_conditionals():
    law, x = mw.MultivariateNormal(MEAN, COVARIANCE, names=["a", "b", "c"]), np.array([0, -1, 2])
    squared = (x - MEAN) @ np.linalg.solve(COVARIANCE, x - MEAN)
    assert law.mahalanobis(x) == approx(squared**0.5, 1e-13)
    assert law.log_pdf(x) == approx(-(squared + np.linalg.slogdet(2 * np.pi * COVARIANCE)[1]) / 2)
    assert law.marginal("b") == mw.Normal(mean=-2, sd=1)
    assert law.marginal(["c", 0]).covariance().tolist() == [[0.5, -0.6], [-0.6, 4]]
    rest = law.conditional({"b": -1})
    assert rest.names == ("a", "c") and rest.mean() == approx([2.2, 0.6])
    assert rest.covariance() == approx(np.array([[2.56, -0.72], [-0.72, 0.49]]))
    last = law.conditional({"c": 2, 0: 0})
    assert last.log_pdf(-1) + law.marginal([0, 2]).log_pdf([0, 2]) == approx(law.log_pdf(x))


def test_units_do_not_matter():
    units, x = np.array([1e-90, 1, 1e120]), np.array([0, -1, 2])
    law = mw.MultivariateNormal(MEAN, COVARIANCE)
    scaled = mw.MultivariateNormal(MEAN * units, COVARIANCE * np.outer(units, units))
    assert scaled.cdf(x * units) == approx(law.cdf(x), 1e-12)
    assert scaled.log_pdf(x * units) == approx(law.log_pdf(x) - np.log(units).sum())


def test_draws():
    law = mw.MultivariateNormal(MEAN, COVARIANCE)
    x = law.random(100_000, seed=1)
    assert x.mean(axis=0) == approx(MEAN, abs=0.03) and np.cov(x.T) == approx(COVARIANCE, abs=0.06)
    assert np.array_equal(x[:300], law.random(300, seed=1))


def test_labels_are_matched_to_names():
    law = mw.MultivariateNormal(pd.Series(MEAN, ["a", "b", "c"]), COVARIANCE)
    frame = pd.DataFrame({"c": [2.0], "a": [0.0], "b": [-1.0]}, index=["row"])
    assert law.cdf(frame)["row"] == law.cdf([0, -1, 2]) == law.cdf({"b": -1, "a": 0, "c": 2})
    with pytest.raises(ValueError, match="lacks c"):
        law.pdf(frame[["a", "b"]])


@pytest.mark.parametrize(
    "covariance,cause",
    [
        ([[2, 0.9], [-0.4, 1]], "not symmetric"),
        ([[1, 2], [2, 1]], "indefinite"),
        ([[1e-20, 1], [1, 1e20]], "singular"),
        ([[1, 0], [0, 0]], "singular"),
        ([[1, np.nan], [np.nan, 1]], "finite"),
        (np.eye(3), "2 x 2"),
    ],
)
def test_bad_covariances(covariance, cause):
    with pytest.raises(ValueError, match=cause):
        mw.MultivariateNormal([0, 0], covariance)


@pytest.mark.parametrize(
    "misuse,cause",
    [
        (lambda law: law.pdf([1, 2, 3]), "2 values"),
        (lambda law: law.marginal(2), "from 0 to 1"),
        (lambda law: law.marginal("height"), "no variable 'height'"),
        (lambda law: law.marginal([0, 0]), "twice"),
        (lambda law: law.conditional({0: 1, 1: 1}), "leaves none"),
        (lambda law: law.cdf([0, 0], tolerance=0), "tolerance"),
        (lambda law: standard(np.eye(101)).cdf(np.zeros(101)), "at most 100"),
        (lambda law: standard(np.eye(501)), "500 variables"),
    ],
)
def test_misuse(misuse, cause):
    with pytest.raises(ValueError, match=cause):
        misuse(pair(0.5))


def test_sample_covariance_with_a_large_offset():
    x = np.random.default_rng(1).integers(0, 50, (500, 3)) @ np.triu(np.ones((3, 3)))
    assert mw.covariance(x + 1e15) == approx(np.cov(x.T), 1e-12)
    assert mw.correlation(x + 1e15) == approx(np.corrcoef(x.T), 1e-12)
    weights = np.arange(500) % 4
    assert mw.covariance(x, weights=weights, ddof=0) == approx(
        np.cov(x.T, ddof=0, fweights=weights)
    )
    assert mw.correlation([1, 2, 4, np.nan], [2, 4, 8, 0], missing="drop") == approx(1)
    assert list(mw.covariance(pd.DataFrame(x, columns=list("abc"))).index) == list("abc")
    with pytest.raises(ValueError, match="x2 is constant"):
        mw.correlation([1, 2, 3], [5, 5, 5])


def test_sums_over_rows_leave_out_those_that_do_not_count():
    x, weights = pair(0.5).random(700, seed=1), np.arange(700) % 3
    kept = np.repeat(x, weights, axis=0)
    x[weights == 0] = 1e300
    assert mw.covariance(x, weights=weights) == approx(np.cov(kept.T), 1e-13)
    assert pair(0.5).log_likelihood(x, weights) == approx(pair(0.5).log_pdf(kept).sum(), 1e-13)
    x[weights == 0, 1] = np.nan
    assert mw.covariance(x, missing="drop") == approx(np.cov(x[weights > 0].T), 1e-13)
