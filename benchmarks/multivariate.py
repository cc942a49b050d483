"""Several variables: fits with the default global search, and every operation of the laws."""

from functools import partial

import numpy as np
from harness import Row, agreement, in_r, timed
from races import SIZES, draws, per_point, race
from scipy import special, stats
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
    yield Row(work, "flexmix", ours, theirs, 1000, f"log-likelihood {gain:+.0e}")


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
    yield from draws(
        name,
        law,
        {"NumPy": lambda n: random.multivariate_normal(mean, covariance, n, method="cholesky")},
    )

    def fitted(rows):
        return stats.multivariate_normal.logpdf(rows, *stats.multivariate_normal.fit(rows)).sum()

    for n in (30, *SIZES[1:]):
        for work, ours, peers in [
            ("log-likelihood", law.log_likelihood, {"SciPy": lambda x: peer.logpdf(x).sum()}),
            ("sample covariance", mw.covariance, {"NumPy": lambda x: np.cov(x, rowvar=False)}),
            (
                "fit and log-likelihood",
                lambda x: mw.fit_mle(mw.model_multivariate("MultivariateNormal", x)).log_likelihood,
                {"SciPy": fitted},
            ),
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


def mixture_fits():
    """The peer's tolerance is tightened until it ends within about one of our log-likelihood."""
    for n, size, covariance, kind in [
        (100, 2, "full", ""),
        (1_000, 2, "full", ""),
        (1_000, 4, "tied", ""),
        (1_000, 20, "diag", ""),
        (20_000, 4, "full", " rounded"),
        (20_000, 30, "full", ""),
        (1_000_000, 2, "full", ""),
    ]:
        random = np.random.default_rng(n + size)
        x = (
            random.normal(size=(n, size))
            + (5 / size**0.5 * random.normal(size=(3, size)))[np.arange(n) % 3]
        )
        x = x.round(1) if kind else x
        peer = GaussianMixture(3, covariance_type=covariance, tol=min(1e-3, 1 / n), random_state=0)
        form = covariance.replace("diag", "diagonal")
        model = partial(mw.model_mixture, ["MultivariateNormal"] * 3, x, covariance=form)
        row = race(
            f"Three {form} normals, {size} variables, {n:,}{kind} rows",
            lambda: mw.fit_mle(model()),  # noqa: B023
            {"scikit-learn": partial(peer.fit, x)},
            tolerance=None,
        )
        row.check = f"log-likelihood {mw.fit_mle(model()).log_likelihood - n * peer.score(x):+.0e}"
        yield row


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
    yield five_normals("full-covariance normals", 3, 4)
    yield five_normals("overlapping normals", 1, None)
    yield from map(grid, (0.5, 0.98, -0.8))
    yield five_variables()


GROUPS = [
    targets,
    partial(normal_operations, 2),
    partial(normal_operations, 8),
    derived_laws,
    probabilities,
    mixture_operations,
    mixture_fits,
    joined_margins,
    three_states,
]


def rows():
    for group in GROUPS:
        yield from group()
