"""Every family beside the fastest of SciPy's two interfaces and NumPy, per point."""

import numpy as np
from harness import Row, agreement, timed
from scipy import stats

import mixwell as mw
from tests.examples import EXAMPLES, scipy_twin

POINTS = 1_000_000
NUMPY_DRAWS = {
    "Normal": lambda r, n, mean, sd: r.normal(mean, sd, n),
    "Gamma": lambda r, n, scale, shape: r.gamma(shape, scale, n),
    "Beta": lambda r, n, alpha, beta: r.beta(alpha, beta, n),
    "Poisson": lambda r, n, rate, shift: r.poisson(rate, n),
    "Uniform": lambda r, n, min, max: r.uniform(min, max, n),
    "Exponential": lambda r, n, location, scale: r.exponential(scale, n),
    "Gumbel": lambda r, n, location, scale: r.gumbel(location, scale, n),
    "Logistic": lambda r, n, location, scale: r.logistic(location, scale, n),
    "Laplace": lambda r, n, location, scale: r.laplace(location, scale, n),
}


# For families that SciPy lacks, a law that is no more work for it. The answers are not compared.
STAND_INS = {
    "Deterministic": stats.randint(3, 4),
    "LogPearsonTypeIII": stats.pearson3(0.3, 1000, 600),
    "PertPercentile": stats.beta(2.4, 3.6, 3, 39),
    "PertPercentileZ": stats.beta(2.4, 3.6),
    "VonMises": stats.vonmises(4, 1),
}


def per_point(function, x):
    """Slow peers get fewer points, which leaves their time per point the same."""
    n = len(x) if timed(lambda: function(x[:200]), 0)[0] < 2e-3 else 200
    n = n if n == 200 or timed(lambda: function(x[:20_000]), 0)[0] < 4e-3 else 20_000
    seconds, values = timed(lambda: function(x[:n]), 0.1)
    return seconds / n, values


def modern(name, d):
    """SciPy's newer classes are faster where they exist."""
    p = list(d.parameters.values())
    make = {
        "Normal": lambda: stats.Normal(mu=p[0], sigma=p[1]),
        "Uniform": lambda: stats.Uniform(a=p[0], b=p[1]),
    }
    return make[name]() if name in make else None


def family_rows(name):
    d = mw.Distribution(name, EXAMPLES[name])
    twin = STAND_INS.get(name) or scipy_twin(d)
    new, rng = modern(name, d), np.random.default_rng(0)
    x, p = d.random(POINTS, seed=1), rng.random(POINTS)
    work = {
        "pdf": (
            d.pdf,
            x,
            [twin.pmf if hasattr(twin, "pmf") and d.pmf(x[0]) else twin.pdf, new and new.pdf],
        ),
        "cdf": (d.cdf, x, [twin.cdf, new and new.cdf]),
        "quantile": (d.quantile, p, [twin.ppf, new and new.icdf]),
        "draws": (
            lambda u: d.random(len(u), 1),
            p,
            [lambda u: twin.rvs(size=len(u), random_state=rng)],
        ),
    }
    if name in NUMPY_DRAWS:
        work["draws"][2].append(lambda u: NUMPY_DRAWS[name](rng, len(u), **d.parameters))
    for kind, (function, points, peers) in work.items():
        ours, got = timed(lambda: function(points), 0.15)  # noqa: B023
        theirs, want = min((per_point(peer, points) for peer in peers if peer), key=lambda t: t[0])
        unchecked = kind == "draws" or name in STAND_INS
        check = "" if unchecked else agreement(got[: len(want)], want, 1e-7, 1e-3)
        yield Row(f"{name} {kind}", "SciPy", ours / POINTS, theirs, 2, check)


def rows():
    found = []
    for name in mw.distribution_names():
        found += (new := list(family_rows(name)))
        yield from new
    ours, theirs = np.exp(np.mean(np.log([(row.ours, row.theirs) for row in found]), axis=0))
    yield Row("Geometric mean over the families", "SciPy", ours, theirs, 5)

    d, peer = mw.Normal(mean=0, sd=1), stats.Normal()
    ours, theirs = (
        timed(lambda f=f: [f(0.3) for _ in range(10_000)])[0] for f in (d.cdf, peer.cdf)
    )
    yield Row("One scalar cdf call", "SciPy", ours / 10_000, theirs / 10_000, 10)
