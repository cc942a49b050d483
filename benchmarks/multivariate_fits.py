"""Fits of several variables, with the default global search."""

from functools import partial

import numpy as np
from harness import Row, in_r, timed
from races import SIZES, race
from scipy import optimize, special, stats
from sklearn.mixture import GaussianMixture

import mixwell as mw
from mixwell.sklearn import MixtureModel

NORMAL = "MultivariateNormal"
COPULA = mw.dist_gaussian_copula([mw.Gamma(shape=3, scale=2), mw.Gumbel(location=5, scale=1)], 0.6)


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
    ours, fit = timed(lambda: mw.fit_mle(mw.model_mixture([NORMAL] * 5, x)))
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


def clusters(n, size, kind=""):
    random = np.random.default_rng(n + size)
    x = random.normal(size=(n, size))
    x += ((2 if kind == "overlapping" else 5) / size**0.5 * random.normal(size=(3, size)))[
        np.arange(n) % 3
    ]
    if kind == "outlying":
        x[::100] *= 10
    return x.round(1) if kind == "rounded" else x


def fit_one(family, data, **options):
    return mw.fit_mle(mw.model_multivariate(family, data, **options))


def fit_three(family, data, **options):
    return mw.fit_mle(mw.model_mixture([family] * 3, data, **options))


def fit_race(work, ours, name, theirs, height=float):
    """`height` gives the log-likelihood of the peer's result."""
    last = {}
    row = race(
        work,
        lambda: last.update(ours=ours()),
        {name: lambda: last.update(theirs=theirs())},
        tolerance=None,
    )
    row.check = f"log-likelihood {last['ours'].log_likelihood - height(last['theirs']):+.0e}"
    return row


def one_normal():
    def plain(x):
        return stats.multivariate_normal.logpdf(x, *stats.multivariate_normal.fit(x)).sum()

    def weighted(x, w):
        covariance = np.cov(x.T, aweights=w, ddof=0)
        return w @ stats.multivariate_normal.logpdf(x, w @ x / w.sum(), covariance)

    shapes = [(n, size) for size in (2, 8) for n in (30, *SIZES[1:])]
    for n, size in [*shapes, (20_000, 100)]:
        x, w = clusters(n, size, "outlying"), np.random.default_rng(n).exponential(size=n)
        work = f"Normal in {size} variables fit and log-likelihood, {n:,}"
        yield fit_race(f"{work} rows", partial(fit_one, NORMAL, x), "SciPy", partial(plain, x))
        yield fit_race(
            f"{work} weighted rows",
            lambda: fit_one(NORMAL, mw.Observations(x, weights=w)),  # noqa: B023
            "NumPy, SciPy",
            partial(weighted, x, w),
        )


def tightened(count, x, form, target):
    """scikit-learn at the loosest tolerance that ends within one of the target, or settles."""
    before = -np.inf
    for tolerance in 10.0 ** -np.arange(3, 9):
        peer = GaussianMixture(
            count, covariance_type=form, tol=tolerance, max_iter=10_000, random_state=0
        )
        height = len(x) * peer.fit(x).score(x)
        if height > target - 1 or 0 < height - before < 0.1:
            break
        before = height
    return peer


def mixture_race(work, ours, x, form):
    peer = tightened(3, x, form, ours().log_likelihood)
    return fit_race(work, ours, "scikit-learn", partial(peer.fit, x), lambda p: len(x) * p.score(x))


def mixtures():
    for n, size, form, kind in [
        (100, 2, "full", ""),
        (1_000, 2, "full", ""),
        (1_000, 2, "full", "overlapping"),
        (1_000, 3, "full", "outlying"),
        (1_000, 4, "tied", ""),
        (1_000, 10, "spherical", ""),
        (1_000, 20, "diag", ""),
        (20_000, 3, "full", "overlapping"),
        (20_000, 4, "full", "rounded"),
        (20_000, 30, "full", ""),
        (300_000, 2, "full", ""),
    ]:
        x, ours = clusters(n, size, kind), form.replace("diag", "diagonal")
        work = f"Three {ours} normals, {size} variables, {n:,} {kind} rows".replace("  ", " ")
        yield mixture_race(work, partial(fit_three, NORMAL, x, covariance=ours), x, form)
    for n in (1_000, 100_000):
        x = clusters(n, 3)
        work = f"Three products of 3 normals, {n:,} rows"
        yield mixture_race(work, partial(fit_three, ["Normal"] * 3, x), x, "diag")
    x, repeats = clusters(10_000, 3), 1 + np.arange(10_000) % 4
    yield mixture_race(
        "Three full normals, 3 variables, 10,000 weighted rows, which the peer repeats",
        lambda: fit_three(NORMAL, mw.Observations(x, weights=repeats)),
        np.repeat(x, repeats, axis=0),
        "full",
    )


def estimator():
    x = clusters(2_000, 4)
    ours, peer = MixtureModel(3), GaussianMixture(3, random_state=0)
    yield mixture_race("`MixtureModel.fit`, 2,000 rows", lambda: ours.fit(x).result_, x, "full")
    peer.fit(x)
    for method in ("predict", "predict_proba", "score", "bic"):
        for n in SIZES[:2]:
            yield race(
                f"`MixtureModel.{method}`, {n:,} rows",
                partial(getattr(ours, method), x[:n]),
                {"scikit-learn": partial(getattr(peer, method), x[:n])},
                tolerance=None,
            )
    ranking = mw.compare(x, max_components=4)
    forms = ("full", "tied", "diag", "spherical")
    peers = [
        tightened(row.components, x, form, row.log_likelihood)
        for row in ranking.table.itertuples()
        for form in forms
        if f"({form}" in row.model
    ]
    yield race(
        f"`compare`, {len(peers)} models of 4 variables, 2,000 rows",
        lambda: mw.compare(x, max_components=4).best.bic,
        {"scikit-learn": lambda: min(peer.fit(x).bic(x) for peer in peers)},
        tolerance=1e-3,
    )


def joined_margins():
    def margins(x):
        shape, _, scale = stats.gamma.fit(x[:, 0], floc=0)
        return np.array([shape, scale, *stats.gumbel_r.fit(x[:, 1])])

    def product(p, x):
        first, second = stats.gamma.logpdf(x[:, 0], p[0], 0, p[1]), stats.gumbel_r.logpdf
        return (first + second(x[:, 1], *p[2:])).sum()

    def joint(p, x):
        u = [special.gammainc(p[0], x[:, 0] / p[1]), stats.gumbel_r.cdf(x[:, 1], *p[2:4])]
        (a, b), rho = special.ndtri(u), p[4]
        form = (rho**2 * (a @ a + b @ b) - 2 * rho * (a @ b)) / (1 - rho**2)
        return product(p[:4], x) - (form + len(x) * np.log1p(-(rho**2))) / 2

    def copula(x):
        start = [*margins(x), np.corrcoef(x.T)[0, 1]]
        bounds = [(0.1, None)] * 4 + [(-0.99, 0.99)]
        found = optimize.minimize(lambda p: -joint(p, x) / len(x), start, bounds=bounds)
        return -len(x) * found.fun

    families = ["Gamma", "Gumbel"]
    for n in (30, 1_000, 100_000):
        x = COPULA.random(n, seed=n)
        yield fit_race(
            f"Independent fit, {n:,} rows",
            partial(fit_one, families, x),
            "SciPy",
            lambda: product(margins(x), x),  # noqa: B023
        )
        ours = partial(fit_one, "GaussianCopula", x, margins=families)
        yield fit_race(f"Copula fit, {n:,} rows", ours, "SciPy", partial(copula, x))
        fit = fit_one(families, x)
        p = margins(x)
        laws = [stats.gamma(p[0], scale=p[1]), stats.gumbel_r(*p[2:])]

        def distances(laws=laws, x=x):
            levels = (np.arange(len(x)) + 0.5) / len(x)
            return [
                (stats.kstest(c, law.cdf, method="asymp"), np.std(np.sort(c) - law.ppf(levels)))
                for law, c in zip(laws, x.T, strict=True)
            ]

        work = f"Goodness of fit, {n:,} rows"
        yield race(work, fit.goodness_of_fit, {"SciPy": distances}, tolerance=None)


def growth():
    """Ten times the rows may take 12 times as long."""
    n = SIZES[-1]
    x, y = clusters(n, 2), COPULA.random(n, seed=1)
    tied = np.column_stack([x[:, 0].round(), x[:, 1]])
    for work, fit, data in [
        ("One normal", partial(fit_one, NORMAL), x),
        ("Three normals", partial(fit_three, NORMAL), x),
        ("Three normals with ties in a column", partial(fit_three, NORMAL), tied),
        ("Independent fit", partial(fit_one, ["Gamma", "Gumbel"]), y),
        ("Copula fit", partial(fit_one, "GaussianCopula", margins=["Gamma", "Gumbel"]), y),
    ]:
        tenth = {"12 fits to a tenth": partial(fit, data[: n // 10])}
        row = race(f"{work}, {n:,} rows", partial(fit, data), tenth, tolerance=None)
        row.theirs *= 12
        yield row


def targets():
    yield five_normals("full-covariance normals", 3, 4)
    yield five_normals("overlapping normals", 1, None)


GROUPS = [targets, one_normal, mixtures, estimator, joined_margins, growth, three_states]
