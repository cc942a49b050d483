"""Composites beside SciPy's nearest equivalent. Times include building the distribution."""

import numpy as np
from harness import Row, agreement, timed
from KDEpy import FFTKDE
from scipy import stats

import mixwell as mw

RNG = np.random.default_rng(0)


def race(work, ours, theirs, target=None, tolerance=1e-9, floor=1e-3, peer="SciPy", per=1):
    (our_time, got), (their_time, want) = timed(ours, 0.5), timed(theirs, 0.5)
    return Row(
        work, peer, our_time / per, their_time / per, target, agreement(got, want, tolerance, floor)
    )


def three_functions(name, ours, theirs, n, targets=(None,) * 3):
    x, p = ours().random(n, seed=1), RNG.random(n)
    functions = [("log_pdf", "logpdf", x), ("cdf", "cdf", x), ("quantile", "icdf", p)]
    for (mine, peers, points), target in zip(functions, targets, strict=True):
        yield race(
            f"{name} {mine}, {n:,} points, per point",
            lambda: getattr(ours(), mine)(points),  # noqa: B023
            lambda: getattr(theirs(), peers)(points),  # noqa: B023
            target,
            per=n,
        )


def nested():
    parts, weights = [(0, 1), (3, 0.7), (7, 2)], [0.5, 0.2, 0.3]
    normal, gamma = mw.Normal(mean=1, sd=2), stats.make_distribution(stats.gamma)
    pairs = {
        "Three-normal mixture": (
            lambda: mw.dist_mixture([mw.Normal(mean=m, sd=s) for m, s in parts], weights),
            lambda: stats.Mixture([stats.Normal(mu=m, sigma=s) for m, s in parts], weights=weights),
        ),
        "Truncated normal": (
            lambda: mw.dist_truncated(normal, 0, 5),
            lambda: stats.truncate(stats.Normal(mu=1, sigma=2), 0, 5),
        ),
        "Scaled gamma": (
            lambda: 2 * mw.Gamma(shape=2.5, scale=1) + 1,
            lambda: 2 * gamma(a=2.5) + 1,
        ),
        "Least of three normals": (
            lambda: mw.dist_competing_risks([normal] * 3),
            lambda: stats.order_statistic(stats.Normal(mu=1, sigma=2), r=1, n=3),
        ),
    }
    for name, (ours, theirs) in pairs.items():
        targets = (10, 5, 30) if "mixture" in name else (None,) * 3
        yield from three_functions(name, ours, theirs, 1_000_000, targets)
        yield from three_functions(name, ours, theirs, 100)


def tables():
    n, k = 1_000_000, np.arange(300)
    u, knots, levels = RNG.random(n), np.sort(RNG.normal(size=101)), np.linspace(0, 1, 101)
    histogram = (np.ones(100), knots)
    yield race(
        "Empirical quantile, per point",
        lambda: mw.dist_empirical(knots, levels, p_transform="None").quantile(u),
        lambda: stats.rv_histogram(histogram, density=False).ppf(u),
        per=n,
    )
    body, tail = mw.LogNormal(meanlog=0, sdlog=1), mw.GPD(location=3, scale=2, xi=0.2)
    x, below, above = body.random(n, seed=1), stats.lognorm(1), stats.genpareto(0.2, 3, 2)
    yield race(
        "Spliced cdf, per point",
        lambda: mw.dist_spliced(body, tail, 3).cdf(x),
        lambda: below.cdf(np.minimum(x, 3)) + below.sf(3) * above.cdf(x),
        per=n,
    )
    poisson, binomial = mw.Poisson(rate=20), mw.Binomial(n=12, p=0.4)
    yield race(
        "Convolution, 300 masses",
        lambda: mw.dist_convolution([poisson, mw.NegativeBinomial(size=5, p=0.2)]).pmf(k),
        lambda: np.convolve(stats.poisson.pmf(k, 20), stats.nbinom.pmf(k, 5, 0.2))[:300],
    )
    yield race(
        "Compound sum, 300 masses",
        lambda: mw.dist_compound(poisson, binomial).pmf(k),
        lambda: stats.poisson.pmf(k[:90], 20) @ stats.binom.pmf(k, 12 * k[:90, None], 0.4),
    )


def kernel_densities():
    for n, target in [(10_000, 400), (100, None)]:
        data, x = RNG.normal(size=(2, n))
        yield race(
            f"Gaussian KDE, {n:,} points at {n:,}",
            lambda: mw.dist_kde(data).pdf(x),  # noqa: B023
            lambda: stats.gaussian_kde(data, "silverman")(x),  # noqa: B023
            target,
            tolerance=1e-12,
            floor=0,
        )
    data, grid = RNG.normal(size=1_000_000), np.linspace(-6, 6, 1024)
    for kernel, theirs, sd in [("Gaussian", "gaussian", 1), ("Epanechnikov", "epa", 0.2**0.5)]:
        yield race(
            f"{kernel} KDE, 1,000,000 points at 1,024",
            lambda: mw.dist_kde(data, kernel, 0.1).pdf(grid),  # noqa: B023
            lambda: FFTKDE(theirs, 0.1 * sd).fit(data).evaluate(grid),  # noqa: B023
            1 if sd == 1 else None,
            tolerance=1e-2,
            floor=0.4,
            peer="KDEpy (approximate)",
        )


def rows():
    yield from nested()
    yield from tables()
    yield from kernel_densities()
