"""Several variables: fits with the default global search, and normal probabilities."""

import numpy as np
from harness import Row, agreement, in_r, timed
from scipy import stats
from sklearn.mixture import GaussianMixture

import mixwell as mw


def random_covariance(random, size):
    root = random.normal(size=(size, 2 * size))
    return root @ root.T / (2 * size)


def five_normals(name, separation, target):
    random = np.random.default_rng(1)
    parts = [
        mw.MultivariateNormal(separation * random.normal(size=8), random_covariance(random, 8))
        for _ in range(5)
    ]
    x = mw.dist_mixture(parts, [0.3, 0.25, 0.2, 0.15, 0.1]).random(100_000, seed=1)
    peer = GaussianMixture(5, random_state=0)
    theirs, _ = timed(lambda: peer.fit(x), 2)
    ours, fit = timed(lambda: mw.fit_mle(mw.model_mixture(["MultivariateNormal"] * 5, x)))
    gain = fit.log_likelihood - len(x) * peer.score(x)
    assert gain > -1e-6
    work = f"Five {name}, 8 variables, 100,000 rows"
    return Row(work, "scikit-learn", ours, theirs, target, f"log-likelihood {gain:+.0e}")


def three_states():
    states = [
        mw.dist_independent([mw.Binomial(n=12, p=p), mw.Poisson(rate=rate)])
        for p, rate in [(0.1, 25), (0.6, 5), (0.9, 0.2)]
    ]
    x = mw.dist_mixture(states, [0.1, 0.2, 0.7]).random(500_000, seed=2)
    theirs, results = in_r("flexmix", x.reshape(1, -1))
    families = [["Binomial", "Poisson"]] * 3
    ours, fit = timed(lambda: mw.fit_mle(mw.model_mixture(families, x, fixed={"n": 12})))
    gain = fit.log_likelihood - results[0, 0]
    assert gain > -1e-4
    work = "Three binomial x Poisson states, 500,000 rows"
    return Row(work, "flexmix", ours, theirs, 1000, f"log-likelihood {gain:+.0e}")


def grid(rho):
    axis, covariance = np.linspace(-4, 4, 200), [[1, rho], [rho, 1]]
    x = np.stack(np.meshgrid(axis, axis), axis=-1)
    theirs, want = timed(lambda: stats.multivariate_normal([0, 0], covariance).cdf(x))
    ours, got = timed(lambda: mw.MultivariateNormal([0, 0], covariance).cdf(x))
    work = f"Bivariate normal cdf, 200 x 200 grid, correlation {rho}"
    return Row(work, "SciPy", ours, theirs, 50, agreement(got, want, 1e-14, floor=1))


def five_variables():
    random = np.random.default_rng(3)
    problems = [(random_covariance(random, 5), random.uniform(-0.5, 2, 5)) for _ in range(20)]
    peers = [(stats.multivariate_normal(cov=c, seed=0), x) for c, x in problems]
    laws = [(mw.MultivariateNormal(np.zeros(5), c), x) for c, x in problems]
    theirs, want = timed(lambda: np.array([law.cdf(x) for law, x in peers]))
    ours, got = timed(lambda: np.array([law.cdf(x) for law, x in laws]))
    check = agreement(got, want, 3e-5, floor=1)
    return Row("Five-variable normal cdf to 1e-5", "SciPy", ours / 20, theirs / 20, 5, check)


def rows():
    yield five_normals("full-covariance normals", 3, 4)
    yield five_normals("overlapping normals", 1, None)
    yield from map(grid, (0.5, 0.98, -0.8))
    yield five_variables()
    yield three_states()
