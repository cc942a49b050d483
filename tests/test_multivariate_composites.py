"""Products, copulas, mixtures of several variables, and correlated risks."""

import math
import pickle

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import mixwell as mw

Z = mw.Normal(mean=0, sd=1)
R = np.array([[1, 0.6, -0.3], [0.6, 1, 0.2], [-0.3, 0.2, 1]])
LOGNORMALS = [mw.LogNormal(meanlog=m, sdlog=s) for m, s in [(0, 0.5), (1, 1), (-1, 0.3)]]
COPULA = mw.dist_gaussian_copula(LOGNORMALS, R, names=["a", "b", "c"])
LOGS = mw.MultivariateNormal([0, 1, -1], R * np.outer([0.5, 1, 0.3], [0.5, 1, 0.3]))
STATES = mw.dist_mixture(
    [
        mw.dist_independent({"hits": mw.Poisson(rate=r), "size": mw.Gamma(shape=s, scale=1)})
        for r, s in [(1, 2), (6, 5)]
    ],
    [0.3, 0.7],
)
RISKS = [mw.Weibull(scale=2, shape=1.5), mw.Gamma(shape=3, scale=1), LOGNORMALS[1]]


def test_a_copula_of_lognormals_is_a_normal_in_logs():
    x = np.array([[1.2, 0.7, 0.4], [1e-4, 1e5, 30], [1e30, 1e30, 1e-30]])
    assert COPULA.log_pdf(x) == approx(LOGS.log_pdf(np.log(x)) - np.log(x).sum(axis=1), 1e-11)
    assert COPULA.cdf(x[0]) == approx(LOGS.cdf(np.log(x[0])), 1e-12)
    assert COPULA.sf([50, 900, 2]) == approx(LOGS.sf(np.log([50, 900, 2])), 1e-9, 0)
    assert COPULA.pdf([-1, 1, 1]) == COPULA.cdf([0, 1, 1]) == 0
    means = np.exp(LOGS.mean() + np.diag(LOGS.covariance()) / 2)
    assert COPULA.covariance() == approx(
        np.outer(means, means) * np.expm1(LOGS.covariance()), 1e-10
    )
    assert np.cov(np.log(COPULA.random(50_000, seed=1)).T) == approx(LOGS.covariance(), abs=0.02)


def test_copula_conditionals():
    got, logs = (
        COPULA.conditional({"a": 2, "c": 0.3}),
        LOGS.conditional({0: np.log(2), 2: np.log(0.3)}),
    )
    want = stats.lognorm(logs.std(), scale=np.exp(logs.mean()))
    x, p = np.array([1e-3, 1, 8, 1e4]), np.array([1e-30, 0.2, 0.9])
    assert got.pdf(x) == approx(want.pdf(x), 1e-10, 0) and got.sf(x) == approx(want.sf(x), 1e-10, 0)
    assert got.quantile(p) == approx(want.ppf(p), 1e-10) and got.mean() == approx(want.mean(), 1e-9)
    assert got.support() == (0, math.inf) and mw.from_json(got.to_json()) == got
    both = COPULA.conditional({"b": 3})
    assert both.pdf([1, 0.4]) * LOGNORMALS[1].pdf(3) == approx(COPULA.pdf([1, 3, 0.4]), 1e-11)


def test_mixture_of_counts_and_measurements():
    terms = [0.3, 0.7] * stats.poisson.pmf(3, [1, 6]) * stats.gamma.pdf(2.5, [2, 5])
    assert STATES.pdf([3, 2.5]) == approx(terms.sum(), 1e-13)
    assert STATES.posterior([3, 2.5]) == approx(terms / terms.sum(), 1e-13)
    assert STATES.classify([[0, 1], [9, 7], [np.nan, 1]]).tolist() == [0, 1, -1]
    assert STATES.sf([3, 2.5]) == approx(
        [0.3, 0.7] @ (stats.poisson.sf(3, [1, 6]) * stats.gamma.sf(2.5, [2, 5]))
    )
    assert STATES.mean() == approx([4.5, 4.1]) and STATES.covariance()[0, 1] == approx(0.21 * 15)
    shares = [0.3, 0.7] * stats.poisson.pmf(3, [1, 6])
    assert STATES.conditional({"hits": 3}).mean() == approx(shares @ [2, 5] / shares.sum())
    x, labels = STATES.random(50_000, seed=2, labels=True)
    assert labels.mean() == approx(0.7, abs=0.01) and x[labels == 0].mean(axis=0) == approx(
        [1, 2], 0.03
    )
    assert np.array_equal(STATES.random(300, seed=2), x[:300])
    assert "State 2" in STATES.summary() and "size" in STATES.summary()


def test_no_density_competes_with_an_atom():
    zero = mw.dist_independent([mw.Deterministic(value=0), Z])
    law = mw.dist_mixture([zero, mw.dist_independent([Z, Z])], [0.2, 0.8])
    assert law.posterior([[0, 1], [0.1, 1]]).tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    "law", [LOGS, COPULA, STATES, STATES.components[0]], ids=lambda d: d.family
)
def test_laws_are_values(law):
    for copy in (mw.from_json(law.to_json()), pickle.loads(pickle.dumps(law))):
        assert copy == law and hash(copy) == hash(law) and type(copy) is type(law)
        assert copy.random(5, seed=1).tobytes() == law.random(5, seed=1).tobytes()
    assert law != law.marginal([1, 0]) and law.family in repr(law)
    with pytest.raises(AttributeError):
        law.ndim = 7


def test_any_name_survives_saving():
    law = mw.dist_independent({"NaN": Z, "Infinity": Z})
    assert mw.from_json(law.to_json()).names == ("NaN", "Infinity")


@pytest.mark.parametrize("minimum", [True, False])
@pytest.mark.parametrize("size", [2, 3, 5])
def test_equally_correlated_risks_at_their_common_median(size, minimum):
    law = mw.dist_competing_risks([Z] * size, minimum, "CorrelationMatrix", (1 + np.eye(size)) / 2)
    assert (law.sf if minimum else law.cdf)(0) == approx(
        1 / (size + 1), abs=1e-13 if size < 4 else 1e-4
    )


def test_the_greater_of_two_correlated_normals_is_skew_normal():
    law = mw.dist_competing_risks([Z, Z], False, "CorrelationMatrix", -0.6)
    x = np.array([-30, -2, 0.3, 5, 50])
    assert law.log_pdf(x) == approx(math.log(2) + stats.norm.logpdf(x) + stats.norm.logcdf(2 * x))
    assert law.log_sf(50) == approx(math.log(2) + stats.norm.logsf(50))
    assert law.log_cdf(-30) == approx(law.log_pdf(-30) - math.log(150), abs=0.01)
    assert law.mean() == approx(math.sqrt(1.6 / math.pi), 1e-10)


@pytest.mark.parametrize(
    "dependency,correlation", [("CorrelationMatrix", R), ("PerfectlyNegative", None)]
)
def test_three_dependent_risks(dependency, correlation):
    law = mw.dist_competing_risks(RISKS, True, dependency, correlation)
    x = np.array([0.3, 0.8, 1.5])
    assert law.pdf(x) == approx((law.cdf(x + 1e-5) - law.cdf(x - 1e-5)) / 2e-5, 1e-6)
    assert (law.random(40_000, seed=3)[:, None] <= x).mean(axis=0) == approx(law.cdf(x), abs=0.008)
    assert mw.from_json(law.to_json()) == law


def test_opposed_risks_far_beyond_underflow():
    law = mw.dist_competing_risks([Z] * 3, True, "PerfectlyNegative")
    x = np.array([0.5, 3])  # the sum of the three has the variance 6 * 2^-26
    assert law.log_sf(x) == approx(-((3 * x) ** 2) / (12 * 2**-26), 1e-4)


def test_correlated_counts_and_heavy_tails():
    counts = [mw.Poisson(rate=3), mw.Poisson(rate=5)]
    law = mw.dist_competing_risks(counts, True, "CorrelationMatrix", 0)
    assert law.pmf(np.arange(12)) == approx(mw.dist_competing_risks(counts).pmf(np.arange(12)))
    heavy = [mw.GPD(location=0, scale=1, xi=1)] * 2  # the least has the tail order 2 / (1 + rho)
    assert mw.dist_competing_risks(heavy, True, "CorrelationMatrix", 0.5).var() == math.inf
    assert mw.dist_competing_risks(heavy, True, "CorrelationMatrix", -0.5).var() < math.inf


@pytest.mark.parametrize(
    "misuse,cause",
    [
        (lambda: mw.dist_gaussian_copula([Z, mw.Poisson(rate=1)], 0.5), "continuous"),
        (lambda: mw.dist_gaussian_copula([Z, Z], [[2, 0], [0, 1]]), "diagonal"),
        (lambda: mw.dist_mixture([LOGS, STATES], [0.5, 0.5]), "same variables"),
        (lambda: mw.dist_mixture([LOGS, Z], [0.5, 0.5]), "several variables"),
        (lambda: mw.dist_mixture([LOGS, LOGS], [0.5, 0.4]), "sum to 1"),
        (lambda: mw.dist_independent([LOGS, Z]), "one variable"),
        (lambda: STATES.conditional({"hits": 0.5}), "cannot produce"),
        (lambda: STATES.posterior([1, -1]), "no component"),
        (lambda: mw.dist_competing_risks(RISKS, dependency="CorrelationMatrix"), "needs a corr"),
        (lambda: mw.dist_competing_risks(RISKS, correlation=R), "applies only"),
        (lambda: mw.dist_competing_risks([Z] * 13, dependency="PerfectlyNegative"), "at most 12"),
    ],
)
def test_misuse(misuse, cause):
    with pytest.raises(ValueError, match=cause):
        misuse()


def test_independent_boxes_with_any_open_sides():
    law = mw.dist_independent([Z, mw.Poisson(rate=3)])
    lower = [[-np.inf, 1], [30, -np.inf], [-1, 2], [-np.inf, -np.inf], [1, 0], [np.inf, 0]]
    upper = [[-30, 4], [np.inf, 2], [2, np.inf], [np.inf, np.inf], [0, 5], [np.inf, 5]]
    far, counts = stats.norm.sf(30), stats.poisson(3)
    want = [
        far * counts.pmf([2, 3, 4]).sum(),
        far * counts.cdf(2),
        (stats.norm.cdf(2) - stats.norm.cdf(-1)) * counts.sf(2),
        *(1, 0, 0),
    ]
    assert law.probability(lower, upper) == pytest.approx(want, rel=1e-12, abs=0)
