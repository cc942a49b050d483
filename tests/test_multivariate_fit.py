"""Fits of several variables."""

import os
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize, stats
from sklearn.mixture import GaussianMixture

import mixwell as mw

NORMAL = "MultivariateNormal"
CLUSTERS = mw.dist_mixture(
    [
        mw.MultivariateNormal([0, 0], [[1, 0.6], [0.6, 1]]),
        mw.MultivariateNormal([3, -2], [[0.5, -0.2], [-0.2, 1.5]]),
        mw.MultivariateNormal([5, 3], [[2, 0], [0, 0.3]]),
    ],
    [0.5, 0.3, 0.2],
)
X = CLUSTERS.random(600, seed=1)
STATES = mw.dist_mixture(
    [
        mw.dist_independent([mw.Binomial(n=n, p=p), mw.Gamma(shape=shape, scale=2)])
        for n, p, shape in [(6, 0.4, 2), (12, 0.8, 9)]
    ],
    [0.4, 0.6],
)


def fit(families, data, start=None, **options):
    return mw.fit_mle(mw.model_mixture(families, data, **options), start=start)


def test_one_normal_has_its_closed_form():
    found = mw.fit_mle(mw.model_multivariate(NORMAL, pd.DataFrame(X, columns=["a", "b"])))
    s, n = np.cov(X.T, ddof=0), len(X)
    assert found.distribution.mean() == approx(X.mean(axis=0), 1e-13)
    assert found.distribution.covariance() == approx(s, 1e-13)
    variances = {
        "mean_a": s[0, 0],
        "mean_b": s[1, 1],
        "variance_a": 2 * s[0, 0] ** 2,
        "variance_b": 2 * s[1, 1] ** 2,
        "covariance_a_b": s[0, 0] * s[1, 1] + s[0, 1] ** 2,
    }
    assert found.standard_errors == approx({k: (v / n) ** 0.5 for k, v in variances.items()}, 1e-6)
    assert found.confint()["mean_a"] == approx(
        stats.norm.interval(0.95, X[:, 0].mean(), (s[0, 0] / n) ** 0.5)
    )
    assert (found.n_free, found.nobs, found.status) == (5, n, "converged")


@pytest.mark.parametrize("covariance", ["full", "tied", "diagonal", "spherical"])
def test_one_normal_is_the_same_in_any_order_and_from_a_start(covariance):
    random = np.random.default_rng(9)
    x, w = (
        random.standard_t(2, (5000, 3)) * [1, 1e-20, 1e9] + [1e5, 0, 0],
        random.uniform(size=5000),
    )
    x[7, 1], w[8] = np.nan, 0

    def fitted(order, start=None):
        data = mw.Observations(x[order], weights=w[order])
        return fit([NORMAL], data, start, covariance=covariance, missing="drop")

    found, shuffled = fitted(np.arange(5000)), fitted(random.permutation(5000))
    assert (found.distribution, found.bic) == (shuffled.distribution, shuffled.bic)
    climbed = fitted(np.arange(5000), found.distribution)
    for name in ("parameters", "log_likelihood", "nobs", "n_missing", "n_free", "bicc", "icl"):
        assert getattr(found, name) == approx(getattr(climbed, name), rel=1e-10, abs=0)
    assert mw.from_json(found.to_json()) == found


@pytest.mark.parametrize(
    "offset,outlier,weight", [(0, 0, 1), (1e6, 0, 1), (1e12, 0, 1), (0, 1e9, 1), (0, 1e30, 1e-70)]
)
def test_one_normal_keeps_its_digits(offset, outlier, weight):
    x, w = np.append(X[:, :1] + offset, outlier + offset), np.append(np.ones(600), weight)
    rows = [(Fraction(a), Fraction(b)) for a, b in zip(x, w, strict=True)]
    total = sum(b for _, b in rows)
    mean = sum(a * b for a, b in rows) / total
    variance = sum((a - mean) ** 2 * b for a, b in rows) / total
    data = mw.Observations(np.column_stack([x, np.arange(601) % 7]), weights=w)
    found = fit([NORMAL], data)
    assert found.parameters["mean_x1_1"] == approx(float(mean), 1e-14)
    assert found.parameters["variance_x1_1"] == approx(float(variance), 1e-14)
    assert found.log_likelihood == approx(found.distribution.log_likelihood(data), 1e-13)
    assert found.standard_errors["mean_x1_1"] == approx(float(variance / total) ** 0.5, 1e-6)


@pytest.mark.parametrize("decimals", [(0, 0), (0, 9), (2, 1)])
def test_tied_rows_with_fractional_weights_fit_alike_in_any_order(decimals):
    random = np.random.default_rng(10)
    x = np.column_stack(list(map(np.round, CLUSTERS.random(6000, seed=2).T, decimals)))
    x[0, 0], order = -1e12, random.permutation(6000)
    for w in (np.ones(6000), random.uniform(size=6000)):
        found = fit([["Normal"] * 2], mw.Observations(x, weights=w))
        shuffled = fit([["Normal"] * 2], mw.Observations(x[order], weights=w[order]))
        assert found.distribution == shuffled.distribution
        assert found.distribution.mean() == approx(w @ x / w.sum(), 1e-11)


@pytest.mark.parametrize("covariance", ["full", "tied", "diagonal", "spherical"])
@pytest.mark.parametrize("separation", [3, 6, 12])
def test_the_search_does_as_well_as_a_start_at_the_truth(covariance, separation):
    random = np.random.default_rng(separation)
    for count, size in [(2, 2), (4, 3), (3, 10)]:
        means = separation / size**0.5 * random.normal(size=(count, size))
        parts = [mw.MultivariateNormal(mean, np.eye(size)) for mean in means]
        truth = mw.dist_mixture(parts, random.dirichlet([9] * count))
        x = truth.random(1500, seed=size)
        found, told = (fit([NORMAL] * count, x, s, covariance=covariance) for s in (None, truth))
        assert found.log_likelihood > told.log_likelihood - 1e-3


def test_clusters_too_close_for_a_subsample_are_found():
    means = [[0, 0, 0], [0.3, 1.5, 0], [3, 0, 1]]
    truth = mw.dist_mixture([mw.MultivariateNormal(m, np.eye(3)) for m in means], [0.4, 0.25, 0.35])
    x = truth.random(30_000, seed=11)
    assert fit([NORMAL] * 3, x).log_likelihood > fit([NORMAL] * 3, x, truth).log_likelihood - 1e-3


MEMORY = """
import numpy as np, mixwell as mw
def peak():
    return next(int(line.split()[1]) for line in open("/proc/self/status") if "VmHWM" in line)
x = np.random.default_rng(0).normal(size=(900_000, 2))
x[::3, 0] += 9
x[1::3, 1] += 9
before = peak()
for families in (["MultivariateNormal"], ["MultivariateNormal"] * 3, [["Normal", "Logistic"]] * 3):
    mw.fit_mle(mw.model_mixture(families, x))
print((peak() - before) * 1024 / x.nbytes)
"""


@pytest.mark.skipif(
    sys.platform != "linux" or "LD_PRELOAD" in os.environ, reason="needs /proc, and no sanitizer"
)
def test_a_fit_needs_at_most_three_times_the_memory_of_its_data():
    settings = os.environ | {"MALLOC_MMAP_THRESHOLD_": "131072", "MIXWELL_NUM_THREADS": "1"}
    assert float(subprocess.check_output([sys.executable, "-c", MEMORY], env=settings)) < 3


@pytest.mark.parametrize("covariance", ["full", "tied", "diagonal", "spherical"])
def test_each_covariance_reaches_the_maximum_of_plain_em(covariance):
    form = covariance.replace("diagonal", "diag")
    peer = GaussianMixture(
        3, covariance_type=form, tol=1e-12, max_iter=999, reg_covar=0, random_state=0
    ).fit(X)
    found = fit([NORMAL] * 3, X, covariance=covariance)
    assert found.log_likelihood == approx(len(X) * peer.score(X), abs=1e-6)
    assert found.bic == approx(peer.bic(X), abs=1e-5)
    assert found.distribution.weights == approx(peer.weights_[np.argsort(peer.means_[:, 0])], 1e-4)
    assert found.model.distribution(found.parameters) == found.distribution
    assert np.isfinite(found.covariance).all()


def test_standard_errors_match_a_numerical_hessian():
    x = STATES.random(400, seed=2)
    found = fit([["Binomial", "Gamma"]] * 2, x, fixed={"n": 12})
    free = [k for k, e in found.standard_errors.items() if e > 0 and k != "weight_2"]
    errors = np.array([found.standard_errors[k] for k in free])

    def height(step):
        p = found.parameters | {
            k: found.parameters[k] + s for k, s in zip(free, step * errors, strict=True)
        }
        return found.model.distribution(p | {"weight_2": 1 - p["weight_1"]}).log_likelihood(x)

    h = 1e-3 * np.eye(len(free))
    bend = [[height(a - b) + height(b - a) - height(a + b) - height(-a - b) for a in h] for b in h]
    assert np.diag(np.linalg.inv(np.array(bend) / 4e-6)) == approx(1, abs=2e-3)
    assert len(free) == found.n_free == 7


def test_units_order_and_weights_do_not_matter():
    plain = fit([NORMAL] * 3, X)
    scaled = fit([NORMAL] * 3, X * [1e-40, 1e9] + [0, 1e13])
    assert scaled.log_likelihood == approx(plain.log_likelihood + 600 * np.log(1e31), abs=1e-6)
    assert fit([NORMAL] * 3, X[::-1]).distribution == plain.distribution
    weights = np.arange(600) % 3
    weighted = fit([NORMAL] * 3, mw.Observations(X, weights=weights))
    assert weighted.distribution == fit([NORMAL] * 3, np.repeat(X, weights, axis=0)).distribution
    holed = fit([NORMAL] * 3, np.vstack([X, [np.nan, 1]]), missing="drop")
    assert holed.distribution == plain.distribution and holed.n_missing == 1


def test_a_large_sample_keeps_a_small_remote_cluster():
    remote = mw.MultivariateNormal([30, -20], np.eye(2))
    truth = mw.dist_mixture([*CLUSTERS.components, remote], [0.5, 0.3, 0.199, 0.001])
    x = truth.random(40_000, seed=3)
    assert 0 < fit([NORMAL] * 4, x).log_likelihood - truth.log_likelihood(x) < 30


def test_a_spike_on_a_few_points_is_passed_over():
    line = np.array([[9, 9], [10, 10 + 1e-5], [11, 11], [12, 12 - 1e-5]]) / 4 - [6, 0]
    x = np.vstack([X[:150], line])
    spike = mw.MultivariateNormal(line.mean(axis=0), np.cov(line.T))
    start = mw.dist_mixture([mw.MultivariateNormal([2, 0], 5 * np.eye(2)), spike], [0.97, 0.03])
    assert not fit([NORMAL] * 2, x, start).admissible
    assert fit([NORMAL] * 2, x).distribution.weights.min() > 0.1


def test_unknown_counts_and_unlike_components():
    x = STATES.random(3000, seed=4)
    found = fit([["Binomial", "Gamma"]] * 2, x)
    assert 0 < found.log_likelihood - STATES.log_likelihood(x) < 15
    assert np.isnan(found.standard_errors["n_x1_1"]) and found.standard_errors["shift_x1_1"] == 0
    swapped = fit([["Binomial", "Gamma"]] * 2, x, fixed={"n_x1_1": 12, "n": 6})
    assert swapped.distribution.weights == approx([0.6, 0.4], abs=0.03)


@pytest.mark.parametrize("family", ["GeneralizedPareto", "GeneralizedExtremeValue", "Laplace"])
def test_independent_columns_fit_as_they_do_alone(family):
    x = np.random.default_rng(12).gamma([4, 9], size=(6000, 2))
    alone = sum(mw.Distribution.fit(family, c).log_likelihood(c) for c in x.T)
    assert fit([[family] * 2], x).log_likelihood == approx(alone, abs=1e-5)


def test_deviance_of_counts():
    x = np.random.default_rng(5).poisson([2, 7], (500, 2))
    found = mw.fit_mle(mw.model_multivariate(["Poisson", "Poisson"], x))
    repeats = np.unique(x, axis=0, return_counts=True)[1]
    gap = repeats @ np.log(repeats / 500) - stats.poisson.logpmf(x, x.mean(axis=0)).sum()
    assert found.goodness_of_fit()["deviance"] == approx(2 * gap, 1e-10)
    assert "deviance" in found.summary()


def test_boundaries():
    narrow = np.random.default_rng(6).binomial(4, 0.5, (400, 2))
    assert "coincide" in fit([["Poisson"] * 2] * 2, narrow).notes[0]
    assert "Poisson" in fit([["NegativeBinomial", "Poisson"]], narrow).notes[0]
    zeros = np.column_stack([np.repeat([0, 30], 200), np.repeat([0, 3], 200)]) + narrow * [1, 0]
    found = fit([["Poisson"] * 2] * 2, zeros)
    assert found.status == "boundary" and found.parameters["rate_x2_1"] == 0
    assert all(np.isnan(e) != ("shift" in name) for name, e in found.standard_errors.items())


def test_copula_of_lognormals_has_its_closed_form():
    found = mw.fit_mle(mw.model_multivariate("GaussianCopula", np.exp(X), ["LogNormal"] * 2))
    rho = np.corrcoef(X.T)[0, 1]
    assert found.parameters["correlation_x1_x2"] == approx(rho, 1e-8)
    assert found.standard_errors["correlation_x1_x2"] == approx((1 - rho**2) / 600**0.5, 1e-4)


def test_copula_margins_are_fitted_jointly():
    truth = mw.dist_gaussian_copula([mw.Gamma(shape=2, scale=3), mw.Weibull(scale=1, shape=2)], 0.9)
    x = truth.random(300, seed=7)
    model = mw.model_multivariate("GaussianCopula", x, margins=["Gamma", "Weibull"])
    found = mw.fit_mle(model)

    def loss(p):
        laws = [stats.gamma(p[1], scale=p[0]), stats.weibull_min(p[3], scale=p[2])]
        z = np.array([stats.norm.ppf(law.cdf(c)) for law, c in zip(laws, x.T, strict=True)])
        own = sum(law.logpdf(c).sum() for law, c in zip(laws, x.T, strict=True))
        joint = stats.multivariate_normal([0, 0], [[1, p[4]], [p[4], 1]]).logpdf(z.T).sum()
        return stats.norm.logpdf(z).sum() - own - joint

    best = np.array(list(found.parameters.values()))
    assert loss(best) == approx(-found.log_likelihood, 1e-12)
    assert optimize.approx_fprime(best, loss) == approx(0, abs=2e-3)
    assert mw.fit_mle(model, start=truth).log_likelihood == approx(found.log_likelihood, 1e-12)


def test_compare_chooses_the_number_of_components():
    ranking = mw.compare(X, max_components=4)
    assert ranking.best == fit([NORMAL] * 3, X, covariance="full")
    assert ranking.table["bic"].is_monotonic_increasing and len(ranking.table) == 15


def test_fits_are_values():
    found = fit([NORMAL] * 4, mw.Observations(pd.DataFrame(X, columns=["a", "b"]), np.ones(600)))
    for copy in (mw.from_json(found.to_json()), pickle.loads(pickle.dumps(found))):
        assert copy == found and hash(copy) == hash(found)
        assert copy.summary() == found.summary() and copy.local_maxima == found.local_maxima
    assert mw.fit_mle(pickle.loads(pickle.dumps(found.model))) == found
    with pytest.raises(AttributeError):
        found.bic = 0


@pytest.mark.parametrize(
    "families,data,options,cause",
    [
        ([NORMAL] * 2, X[:, 0], {}, "column for each variable"),
        ([NORMAL] * 2, X[:9], {}, "too few observations"),
        ([NORMAL] * 2, X[:0], {}, "empty"),
        ([NORMAL] * 2, np.vstack([X, [1, np.nan]]), {}, "row 600.*x2"),
        ([NORMAL] * 2, X * [1, 0], {}, "x2 is constant"),
        ([NORMAL] * 2, X @ [[1, 0, 1], [0, 1, 2]], {}, "x3 is a linear function"),
        ([NORMAL] * 2, X * 1e200, {}, "rescale"),
        ([NORMAL] * 51, X, {}, "50 components"),
        ([NORMAL], np.eye(101), {}, "at most 100 variables"),
        ([NORMAL, "Normal"], X, {}, "must all be"),
        ([NORMAL], X, {"covariance": "banded"}, "one of 'full'"),
        ([["Normal"]], X, {}, "2 columns"),
        ([["Normal", "Gamma"]], X, {}, "x2 has the value"),
        ([["Normal"] * 2], X, {"fixed": {"n": 3}}, "fixed names 'n'"),
    ],
)
def test_bad_models_and_data(families, data, options, cause):
    with pytest.raises(ValueError, match=cause):
        fit(families, data, **options)


def test_a_heavy_tailed_spike_on_rounded_values_is_no_fit():
    x = np.random.default_rng(8).normal(size=(200, 2)).round(1)
    x[:100] += 8
    assert fit([["Cauchy"] * 2] * 2, x).distribution.weights == approx([0.5, 0.5], abs=0.01)
    x[100:160, 1] = 0  # with over half tied, a Cauchy likelihood is unbounded
    with pytest.raises(mw.FitError, match="collapse"):
        fit([["Cauchy"] * 2] * 2, x)


def test_failures_are_named():
    corners = np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], 25, axis=0)
    with pytest.raises(mw.FitError, match="collapse"):
        fit([NORMAL] * 4, corners)
    assert fit([NORMAL] * 4, corners, ridge=1e-6).distribution.weights == approx([0.25] * 4)
    with pytest.raises(mw.FitError, match="converge"):
        mw.fit_mle(mw.model_mixture([NORMAL] * 3, X), start=CLUSTERS, max_iterations=1)


SCRIPT = """
import hashlib, numpy as np, mixwell as mw
parts = [mw.MultivariateNormal(np.arange(5) * k, (np.eye(5) + k) / 2) for k in (0.5, 1)]
law = mw.dist_mixture(parts, [0.3, 0.7])
x = law.random(9000, seed=1)
y = np.column_stack([np.floor(abs(x[:, 4])), abs(x[:, 3])])
models = [
    mw.model_mixture(["MultivariateNormal"] * 2, x),
    mw.model_mixture(["MultivariateNormal"], x),
    mw.model_mixture([["Poisson", "Weibull"]] * 2, y),
    mw.model_multivariate("GaussianCopula", x[:999, :2], ["Normal", "Gumbel"]),
]
results = [x, law.log_pdf(x), law.posterior(x), law.cdf(x[:3]), mw.covariance(x)]
results += [law.marginal([0, 1]).cdf(x[:, :2]), law.marginal([0, 1, 2]).sf(x[:9, :3])]
for fit in map(mw.fit_mle, models):
    results += [np.array([*fit.parameters.values(), fit.icl]), fit.covariance]
print(hashlib.sha256(b"".join(result.tobytes() for result in results)).hexdigest())
"""


def test_same_bytes_on_any_threads_and_instruction_set():
    def digest(threads, isa):
        settings = os.environ | {"MIXWELL_NUM_THREADS": threads, "MIXWELL_ISA": isa}
        return subprocess.check_output([sys.executable, "-c", SCRIPT], env=settings)

    assert digest("1", "avx512") == digest("5", "avx2") == digest("2", "baseline")
