"""What every distribution must satisfy: each family of the registry, and random nestings."""

import pickle

import numpy as np
import pytest
from scipy import stats

import mixwell as mw

from .examples import FAMILIES, example, random_law, scipy_twin

NESTINGS = 120
NODES, NODE_WEIGHTS = np.polynomial.legendre.leggauss(8)


@pytest.fixture(scope="module", params=[*FAMILIES, *range(NESTINGS)])
def d(request):
    if request.param in FAMILIES:
        return example(request.param)
    return random_law(np.random.default_rng(request.param), depth=1 + request.param % 3)


def before(x):
    return np.nextafter(x, -np.inf)


def over_probabilities(d, g):
    """E g(X) as an integral of the quantile function, on panels that shrink into both tails."""
    edges = np.concatenate([np.geomspace(1e-40, 1e-2, 200)[:-1], np.linspace(1e-2, 0.5, 700)])
    half = np.diff(edges)[:, None] / 2
    p = edges[:-1, None] + half * (1 + NODES)
    x = np.array([d.quantile(p), d.isf(p)])
    if d.pmf(atoms := np.unique(x)).sum() > 1 - 1e-12:
        return d.pmf(atoms) @ g(atoms)
    return np.sum(half * NODE_WEIGHTS * g(x))


def test_density_and_atoms_add_up_to_the_cdf(d):
    edges = np.unique(d.quantile(np.linspace(0.001, 0.999, 300)))
    low, high = edges[:-1], before(edges[1:])
    half = (high - low)[:, None] / 2
    x = low[:, None] + half * (1 + NODES)
    inside = (half * NODE_WEIGHTS * np.where(d.pmf(x) > 0, 0, d.pdf(x))).sum(axis=1)
    # A panel may hide a jump, a corner or a light atom; the rest must agree closely.
    agrees = np.isclose(inside + d.pmf(edges[1:]), np.diff(d.cdf(edges)), rtol=1e-8, atol=1e-14)
    assert len(agrees) < 100 or agrees.mean() > 0.7
    assert d.cdf(edges) - d.cdf(before(edges)) == pytest.approx(d.pmf(edges), abs=1e-9)


def test_tails_and_their_logs_agree(d):
    x = d.quantile(np.linspace(0, 1, 41))
    assert d.cdf(x) + d.sf(x) == pytest.approx(1, abs=1e-13)
    for plain, log in [(d.cdf, d.log_cdf), (d.sf, d.log_sf), (d.pdf, d.log_pdf)]:
        assert np.exp(log(x)) == pytest.approx(plain(x), rel=1e-12, abs=1e-300)
    assert d.probability(x[:-1], x[1:]) == pytest.approx(np.diff(d.cdf(x)), abs=1e-13)
    assert (d.cdf(-np.inf), d.cdf(np.inf), d.sf(d.support()[1])) == (0, 1, 0)


def test_quantiles_invert_both_tails(d):
    p = np.concatenate([np.geomspace(1e-200, 1e-3, 25), np.linspace(0.0123, 0.987, 30)])
    for x, tail, sign in [(d.quantile(p), d.cdf, 1), (d.isf(p), d.sf, -1)]:
        finite = np.isfinite(x)
        slack = 8 * np.spacing(np.maximum(abs(x[finite]), 0 if d.family in FAMILIES else 64))
        assert np.all(sign * tail(x[finite] + slack) >= sign * p[finite] - 1e-9 * p[finite])
        assert np.all(sign * tail(x[finite] - slack) <= sign * p[finite] + 1e-9 * p[finite])


def test_moments_match_quadrature(d):
    m = d.moments()
    if not 0 < m["sd"] < np.inf:
        assert np.isnan(m["skewness"])
        return
    # Steps and corners limit the quadrature; the reference tables check the families closely.
    close = {"abs": 3e-3, "rel": 3e-3}
    for order, want in enumerate([0, 1, m["skewness"], m["kurtosis"]], start=1):
        if np.isfinite(want):
            got = over_probabilities(d, lambda x, k=order: ((x - m["mean"]) / m["sd"]) ** k)
            assert got == pytest.approx(want, **close), order
    assert over_probabilities(d, lambda x: -np.clip(d.log_pdf(x), -700, 700)) == pytest.approx(
        d.entropy(), **close
    )


def test_linear_moments_match_a_fine_sample(d):
    if not 0 < d.var() < np.inf:
        assert d.var() == 0 or d.linear_moments()[1] > 0
        return
    sample = mw.linear_moments(d.quantile((np.arange(20_000) + 0.5) / 20_000))
    got = d.linear_moments()
    assert got[:2] == pytest.approx(sample[:2], abs=2e-3 * d.std())
    assert got[2:] == pytest.approx(sample[2:], abs=1e-2)


def test_draws_follow_the_cdf(d):
    x = d.random(4000, seed=7)
    u = np.random.default_rng(0).random(len(x))
    assert stats.kstest(d.cdf(x) - u * d.pmf(x), "uniform").pvalue > 1e-4
    assert np.array_equal(d.random(300, seed=7), x[:300])


def test_no_point_is_higher_than_the_mode(d):
    x, mode = d.quantile(np.linspace(0.001, 0.999, 500)), d.mode()
    assert mode in d.modes()
    assert d.modes() == sorted(d.modes())
    if d.pmf(x).max() > 0:  # the midpoint of tied atoms has no mass itself
        assert d.pmf([mode, np.floor(mode), d.quantile(d.cdf(mode))]).max() >= d.pmf(x).max() * (
            1 - 1e-9
        )
    elif d.pmf(mode) == 0:
        assert d.pdf(mode) >= d.pdf(x).max() * (1 - 1e-7)


def test_a_value_does_not_depend_on_its_neighbours(d):
    p = np.random.default_rng(1).random(70) ** 4
    x = d.quantile(p)
    assert x[:9].tolist() == [d.quantile(level) for level in p[:9]]
    for function in (d.pdf, d.cdf, d.log_sf):
        assert function(x)[3:].tobytes() == function(x[3:]).tobytes()
        assert function(x)[:9].tolist() == [function(value) for value in x[:9]]


def test_nan_gives_nan(d):
    names = "pdf log_pdf pmf cdf log_cdf sf log_sf hazard cumulative_hazard quantile isf"
    for name in names.split():
        assert np.isnan(getattr(d, name)([np.nan, 0.5])).tolist() == [True, False], name


def test_saving_is_exact(d):
    x = d.random(20, seed=1)
    for copy in (mw.from_json(d.to_json()), pickle.loads(pickle.dumps(d))):
        assert copy == d
        assert hash(copy) == hash(d)
        assert copy.log_pdf(x).tobytes() == d.log_pdf(x).tobytes()
        assert copy.random(20, seed=1).tobytes() == x.tobytes()


def test_summary_names_the_law(d):
    assert d.summary().startswith(d.family)


@pytest.mark.parametrize("name", [name for name, family in FAMILIES.items() if family["scipy"]])
def test_the_documented_scipy_mapping_is_the_same_law(name):
    d = example(name)
    x = d.quantile([0.1, 0.5, 0.9])
    assert scipy_twin(d).cdf(x) == pytest.approx(d.cdf(x), rel=1e-7)
