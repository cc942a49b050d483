"""Several variables: every operation of the laws, then the fits of multivariate_fits.py."""

from functools import partial

import multivariate_fits
import numpy as np
from harness import Row, agreement, timed
from multivariate_fits import random_covariance
from races import SIZES, draws, per_point, race
from scipy import special, stats
from sklearn.mixture import GaussianMixture

import mixwell as mw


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


def normal_operations(size):
    random = np.random.default_rng(size)
    mean, covariance = random.normal(size=size), random_covariance(random, size)
    law, peer = mw.MultivariateNormal(mean, covariance), stats.multivariate_normal(mean, covariance)
    name, x = f"Normal in {size} variables", law.random(SIZES[-1], seed=1)
    yield from per_point(f"{name} log_pdf", law.log_pdf, {"SciPy": peer.logpdf}, x)
    whitener = np.linalg.inv(np.linalg.cholesky(covariance)).T
    peers = {"NumPy": lambda x: np.linalg.norm((x - mean) @ whitener, axis=1)}
    yield from per_point(f"{name} mahalanobis", law.mahalanobis, peers, x)
    yield from draws(
        name,
        law,
        {"NumPy": lambda n: random.multivariate_normal(mean, covariance, n, method="cholesky")},
    )

    for n in (30, *SIZES[1:]):
        for work, ours, peers in [
            ("log-likelihood", law.log_likelihood, {"SciPy": lambda x: peer.logpdf(x).sum()}),
            ("sample covariance", mw.covariance, {"NumPy": lambda x: np.cov(x, rowvar=False)}),
            ("sample correlation", mw.correlation, {"NumPy": lambda x: np.corrcoef(x.T)}),
        ]:
            bound = {label: partial(theirs, x[:n]) for label, theirs in peers.items()}
            yield race(f"{name} {work}, {n:,} rows", partial(ours, x[:n]), bound)


def derived_laws():
    covariance = random_covariance(np.random.default_rng(0), 8)
    law, peer = (
        mw.MultivariateNormal(np.zeros(8), covariance),
        stats.multivariate_normal(cov=covariance),
    )

    def conditional():
        slopes = np.linalg.solve(covariance[:2, :2], covariance[:2, 2:]).T
        rest = covariance[2:, 2:] - slopes @ covariance[:2, 2:]
        return stats.multivariate_normal(slopes @ [1, -1], rest).cov

    yield race(
        "Normal in 8 variables marginal",
        lambda: law.marginal([1, 4, 6]).covariance(),
        {"SciPy": lambda: peer.marginal([1, 4, 6]).cov},
    )
    yield race(
        "Normal in 8 variables conditional",
        lambda: law.conditional({0: 1, 1: -1}).covariance(),
        {"SciPy": conditional},
    )


def probabilities():
    random = np.random.default_rng(4)
    for size, sizes in [(2, SIZES), (3, SIZES[:2]), (4, SIZES[:1]), (10, SIZES[:1])]:
        covariance = random_covariance(random, size)
        law = mw.MultivariateNormal(np.zeros(size), covariance)
        peer = stats.multivariate_normal(cov=covariance, seed=0)
        x = law.random(sizes[-1], seed=1) + 1
        for work, ours, theirs in [
            ("cdf", law.cdf, peer.cdf),
            ("any_exceeds", law.any_exceeds, lambda x: 1 - peer.cdf(x)),  # noqa: B023
            ("box", lambda x: law.probability(x - 2, x), lambda x: peer.cdf(x, lower_limit=x - 2)),  # noqa: B023
        ]:
            yield from per_point(
                f"Normal in {size} variables {work}",
                ours,
                {"SciPy": theirs},
                x,
                sizes,
                most=1_000 if size == 2 else 20,
                tolerance=1e-14 if size == 2 else 5e-5,
                floor=1,
            )


def mixture_operations():
    random, weights = np.random.default_rng(5), np.array([0.5, 0.3, 0.2])
    means, covariances = random.normal(size=(3, 4)), [random_covariance(random, 4) for _ in weights]
    law = mw.dist_mixture(map(mw.MultivariateNormal, means, covariances), weights)
    peer = GaussianMixture(3)
    peer.weights_, peer.means_, peer.covariances_ = weights, means, np.array(covariances)
    peer.precisions_cholesky_ = np.linalg.inv(np.linalg.cholesky(covariances)).transpose(0, 2, 1)
    name, x = "Three overlapping normals in 4 variables", law.random(SIZES[-1], seed=1)
    x[::100] *= 30  # outliers
    for ours, theirs in [
        (law.log_pdf, peer.score_samples),
        (law.posterior, peer.predict_proba),
        (law.classify, peer.predict),
    ]:
        yield from per_point(
            f"{name} {ours.__name__}", ours, {"scikit-learn": theirs}, x, most=100_000
        )
    yield from draws(name, law, {"scikit-learn": peer.sample})

    def mean_given(first):
        sds = np.sqrt([c[0, 0] for c in covariances])
        shares = weights * stats.norm.pdf(first, means[:, 0], sds)
        slopes = np.array([c[0, 1:] / c[0, 0] for c in covariances])
        return shares @ (means[:, 1:] + slopes * (first - means[:, :1])) / shares.sum()

    yield race(
        f"{name} conditional mean",
        lambda: law.conditional({0: 0.5}).mean(),
        {"SciPy": lambda: mean_given(0.5)},
    )
    pair = law.marginal([0, 1])
    parts = [stats.multivariate_normal(p.mean(), p.covariance()) for p in pair.components]
    peers = {"SciPy": lambda x: weights @ [part.cdf(x) for part in parts]}
    yield from per_point("Three normals in 2 variables cdf", pair.cdf, peers, x[:, :2], SIZES[:2])


def joined_margins():
    random, correlation = np.random.default_rng(6), np.array([[1, 0.6], [0.6, 1]])
    margins = [mw.Gamma(shape=3, scale=2), mw.Gumbel(location=5, scale=1)]
    first, second = stats.gamma(3, scale=2), stats.gumbel_r(5)
    law, normal = mw.dist_gaussian_copula(margins, 0.6), stats.multivariate_normal(cov=correlation)
    x = law.random(SIZES[-1], seed=1)

    def scores(x):
        return special.ndtri(np.column_stack([first.cdf(x[:, 0]), second.cdf(x[:, 1])]))

    def product(x):
        return first.logpdf(x[:, 0]) + second.logpdf(x[:, 1])

    def log_pdf(x):
        z = scores(x)
        return product(x) + normal.logpdf(z) + 0.5 * (z**2).sum(axis=1) + np.log(2 * np.pi)

    def sample(n):
        u = special.ndtr(random.multivariate_normal([0, 0], correlation, n, method="cholesky"))
        return first.ppf(u[:, 0]), second.ppf(u[:, 1])

    yield from per_point("Copula log_pdf", law.log_pdf, {"SciPy": log_pdf}, x, most=100_000)
    yield from per_point(
        "Copula cdf", law.cdf, {"SciPy": lambda x: normal.cdf(scores(x))}, x, most=1_000
    )
    yield from draws("Copula", law, {"SciPy": sample}, most=100_000)
    levels = random.uniform(size=SIZES[1])

    def quantiles_given(p):
        z = 0.6 * special.ndtri(first.cdf(4)) + 0.8 * special.ndtri(p)
        return second.ppf(special.ndtr(z))

    yield from per_point(
        "Copula conditional quantile",
        lambda p: law.conditional({0: 4}).quantile(p),
        {"SciPy": quantiles_given},
        levels,
        SIZES[:2],
    )
    apart = mw.dist_independent(margins)
    yield from per_point("Independent log_pdf", apart.log_pdf, {"SciPy": product}, x)
    peers = {"SciPy": lambda x: first.cdf(x[:, 0]) * second.cdf(x[:, 1])}
    yield from per_point("Independent cdf", apart.cdf, peers, x, most=100_000)
    yield from draws(
        "Independent",
        apart,
        {"NumPy": lambda n: np.column_stack([random.gamma(3, 2, n), random.gumbel(5, 1, n)])},
    )


def targets():
    yield from map(grid, (0.5, 0.98, -0.8))
    yield five_variables()


GROUPS = [
    targets,
    partial(normal_operations, 2),
    partial(normal_operations, 8),
    derived_laws,
    probabilities,
    mixture_operations,
    joined_margins,
    *multivariate_fits.GROUPS,
]


def rows():
    for group in GROUPS:
        yield from group()
