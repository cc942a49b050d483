"""Composites beside SciPy's nearest equivalent, or the same formula in NumPy if that is faster."""

import numpy as np
from KDEpy import FFTKDE
from races import SIZES, draws, per_point, race
from scipy import integrate, special, stats
from sklearn.mixture import GaussianMixture

import mixwell as mw

RNG = np.random.default_rng(0)
N = SIZES[-1]
U = RNG.random(N)
GAMMA = stats.make_distribution(stats.gamma)
WEIBULL = stats.make_distribution(stats.weibull_min)


def beside_scipy(name, ours, theirs, slow=(), targets=None):
    """Every operation of a law that SciPy can build too. It takes long on the `slow` ones."""
    law, peer = ours(), theirs()
    x = law.random(N, seed=1)
    for mine, peers, points in [
        ("log_pdf", "logpdf", x),
        ("cdf", "cdf", x),
        ("quantile", "icdf", U),
    ]:
        target = (targets or {}).get(mine)
        yield from per_point(
            f"{name} {mine}",
            getattr(law, mine),
            {"SciPy": getattr(peer, peers)},
            points,
            most=20_000 if mine in slow else None,
            target=target,
            budget=1 if target else 0.06,
        )
    yield from draws(name, law, {"SciPy": lambda n: peer.sample(n, rng=RNG)})
    yield race(
        f"{name}, built for 10 quantiles",
        lambda: ours().quantile(U[:10]),
        {"SciPy": lambda: theirs().icdf(U[:10])},
    )
    yield race(
        f"{name}, built for its variance",
        lambda: ours().var(),
        {"SciPy": lambda: theirs().variance()},
    )


def nested():
    parts, weights = [(0, 1), (3, 0.7), (7, 2)], [0.5, 0.2, 0.3]
    yield from beside_scipy(
        "Three-normal mixture",
        lambda: mw.dist_mixture([mw.Normal(mean=m, sd=s) for m, s in parts], weights),
        lambda: stats.Mixture([stats.Normal(mu=m, sigma=s) for m, s in parts], weights=weights),
        slow=["quantile"],
        targets={"log_pdf": 10, "cdf": 5, "quantile": 30},
    )
    remote = [0, 100, 200]  # so that most terms underflow
    law = mw.dist_mixture([mw.Normal(mean=m, sd=1) for m in remote], weights)
    peer = stats.Mixture([stats.Normal(mu=m, sigma=1) for m in remote], weights=weights)
    yield from per_point("Remote normals pdf", law.pdf, {"SciPy": peer.pdf}, law.random(N, seed=1))
    yield from beside_scipy(
        "Overlapping gamma and Weibull",
        lambda: mw.dist_mixture(
            [mw.Gamma(shape=3, scale=1), mw.Weibull(shape=2, scale=4)], [0.6, 0.4]
        ),
        lambda: stats.Mixture([GAMMA(a=3), 4 * WEIBULL(c=2)], weights=[0.6, 0.4]),
        slow=["quantile"],
    )
    yield from beside_scipy(
        "Truncated normal",
        lambda: mw.dist_truncated(mw.Normal(mean=1, sd=2), 0, 5),
        lambda: stats.truncate(stats.Normal(mu=1, sigma=2), 0, 5),
        slow=["cdf"],
    )
    yield from beside_scipy(
        "Scaled gamma",
        lambda: 2 * mw.Gamma(shape=2.5, scale=1) + 1,
        lambda: 2 * GAMMA(a=2.5) + 1,
        slow=["quantile"],
    )
    yield from beside_scipy(
        "Least of three normals",
        lambda: mw.dist_competing_risks([mw.Normal(mean=1, sd=2)] * 3),
        lambda: stats.order_statistic(stats.Normal(mu=1, sigma=2), r=1, n=3),
    )


def beside_formulas(name, law, sample, x=None, **formulas):
    x = law.random(N, seed=1) if x is None else x
    for function, formula in formulas.items():
        points = U if function == "quantile" else x
        yield from per_point(
            f"{name} {function}", getattr(law, function), {"NumPy": formula}, points
        )
    yield from draws(name, law, {"NumPy": sample})


def posteriors():
    means, sds, weights = np.array([0, 1, 1.5]), np.array([1, 0.7, 2]), np.array([0.5, 0.2, 0.3])
    law = mw.dist_mixture(
        [mw.Normal(mean=m, sd=s) for m, s in zip(means, sds, strict=True)], weights
    )
    peer = GaussianMixture(3, covariance_type="spherical")
    peer.weights_, peer.means_, peer.precisions_cholesky_ = weights, means[:, None], 1 / sds
    x = np.where(U < 0.01, 30, 1) * law.random(N, seed=1)  # with outliers
    for ours, theirs in [(law.posterior, peer.predict_proba), (law.classify, peer.predict)]:
        peers = {"scikit-learn": lambda x, theirs=theirs: theirs(x[:, None])}
        yield from per_point(f"Overlapping normals {ours.__name__}", ours, peers, x, most=100_000)


def unlike_risks():
    law = mw.dist_competing_risks([mw.Weibull(shape=0.8, scale=9), mw.Weibull(shape=4, scale=5)])

    def hazards(x):
        return (x / 9) ** 0.8, (x / 5) ** 4

    def log_pdf(x):
        early, late = hazards(x)
        return np.log((0.8 * early + 4 * late) / x) - early - late

    yield from beside_formulas(
        "Two Weibull risks",
        law,
        lambda n: np.minimum(9 * RNG.weibull(0.8, n), 5 * RNG.weibull(4, n)),
        log_pdf=log_pdf,
        cdf=lambda x: -np.expm1(-np.add(*hazards(x))),
    )
    yield race(
        "Two Weibull risks mean",
        law.mean,
        {
            "SciPy": lambda: integrate.quad(
                lambda x: np.exp(-sum(hazards(x))), 0, 30, epsabs=0, epsrel=1e-12
            )[0]
        },
    )


def curves():
    knots, levels = np.sort(RNG.normal(size=101)), np.linspace(0, 1, 101)
    slopes = np.diff(levels) / np.diff(knots)
    yield from beside_formulas(
        "Empirical",
        mw.dist_empirical(knots, levels, p_transform="None"),
        lambda n: np.interp(RNG.random(n), levels, knots),
        pdf=lambda x: slopes[knots.searchsorted(x) - 1],
        cdf=lambda x: np.interp(x, knots, levels),
        quantile=lambda p: np.interp(p, levels, knots),
    )
    body, tail = mw.LogNormal(meanlog=0, sdlog=1), mw.GPD(location=3, scale=2, xi=0.2)
    below, above = stats.lognorm(1), stats.genpareto(0.2, 3, 2)
    share = below.sf(3)

    def quantile(p):
        return np.where(p < 1 - share, np.exp(special.ndtri(p)), 10 * ((1 - p) / share) ** -0.2 - 7)

    yield from beside_formulas(
        "Spliced",
        mw.dist_spliced(body, tail, 3),
        lambda n: quantile(RNG.random(n)),
        pdf=lambda x: np.where(x <= 3, below.pdf(x), share * above.pdf(x)),
        cdf=lambda x: below.cdf(np.minimum(x, 3)) + share * above.cdf(x),
        quantile=quantile,
    )


def sums():
    k, poisson = np.arange(300), mw.Poisson(rate=20)
    laws = {
        "Convolution": (
            lambda: mw.dist_convolution([poisson, mw.NegativeBinomial(size=5, p=0.2)]),
            lambda: np.convolve(stats.poisson.pmf(k, 20), stats.nbinom.pmf(k, 5, 0.2))[:300],
            lambda n: RNG.poisson(20, n) + RNG.negative_binomial(5, 0.2, n),
        ),
        "Compound sum": (
            lambda: mw.dist_compound(poisson, mw.Binomial(n=12, p=0.4)),
            lambda: stats.poisson.pmf(k[:90], 20) @ stats.binom.pmf(k, 12 * k[:90, None], 0.4),
            lambda n: RNG.binomial(12 * RNG.poisson(20, n), 0.4),
        ),
    }
    for name, (ours, masses, sample) in laws.items():
        yield race(f"{name}, built for 300 masses", lambda: ours().pmf(k), {"SciPy": masses})  # noqa: B023
        yield from beside_formulas(name, ours(), sample, quantile=masses().cumsum().searchsorted)


def kernel_densities():
    for n, target in [(10, None), (1_000, None), (10_000, 400)]:
        data, x = RNG.normal(size=(2, n))
        yield race(
            f"Gaussian KDE, built from {n:,} points, at {n:,}",
            lambda: mw.dist_kde(data).pdf(x),  # noqa: B023
            {"SciPy": lambda: stats.gaussian_kde(data, "silverman")(x)},  # noqa: B023
            target,
            tolerance=1e-12,
            floor=0,
        )
    data = RNG.lognormal(size=1_000).round(1)
    law, peer = mw.dist_kde(data, bounded_by_data=False), stats.gaussian_kde(data, "silverman")
    x, h = law.random(N, seed=1), law.bandwidth
    for ours, theirs in [
        (law.log_pdf, peer.logpdf),
        (law.cdf, lambda x: special.ndtr((x[:, None] - data) / h).mean(axis=1)),
    ]:
        work = f"KDE of 1,000 tied points {ours.__name__}"
        yield from per_point(work, ours, {"SciPy": theirs}, x, most=1_000)
    yield from draws("KDE of 1,000 tied points", law, {"SciPy": lambda n: peer.resample(n, RNG)})


def large_kernel_densities():
    normal = RNG.normal(size=N)
    for kernel, kind, data, bandwidth, target in [
        ("Gaussian", "normal", normal, 0.1, 1),
        ("Gaussian", "normal", normal, None, 1),
        ("Gaussian", "tied", normal.round(1), 0.1, 1),
        ("Gaussian", "exponential", RNG.exponential(size=N), 0.1, 1),
        ("Gaussian", "heavy-tailed", RNG.standard_t(4, N), 0.5, 1),
        ("Epanechnikov", "normal", normal, 0.1, None),
    ]:
        name, sd = ("gaussian", 1) if kernel == "Gaussian" else ("epa", 0.2**0.5)
        grid = np.linspace(data.min() - 1, data.max() + 1, 1024)

        def theirs(data=data, grid=grid, name=name, width=bandwidth and bandwidth * sd):
            width = width or data.std(ddof=1) * (4 / (3 * N)) ** 0.2
            return FFTKDE(name, width).fit(data).evaluate(grid)

        yield race(
            f"{kernel} KDE, built from 1,000,000 {kind} points, at 1,024"
            + ("" if bandwidth else ", default bandwidth"),
            lambda: mw.dist_kde(data, kernel, bandwidth).pdf(grid),  # noqa: B023
            {"KDEpy (approximate)": theirs},
            target,
            tolerance=3e-2,
            floor=0.4,
            budget=0.5,
        )


GROUPS = [nested, posteriors, unlike_risks, curves, sums, kernel_densities, large_kernel_densities]


def rows():
    for group in GROUPS:
        yield from group()
