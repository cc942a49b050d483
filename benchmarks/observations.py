"""Fits to every kind of observation, unlike families, hard inputs, and intervals."""

import warnings

import numpy as np
from harness import Row, in_r, timed
from scipy import optimize, stats
from sklearn.mixture import GaussianMixture

import mixwell as mw

SIZES = (10, 1_000, 1_000_000)
SLOW_PEER = 20_000  # a peer that climbs by finite differences gets this many of the points

# Each family with SciPy's, and what that must hold to be the same model.
PLAIN = [
    (mw.Normal(mean=50, sd=3), stats.norm, {}),
    (mw.LogNormal(meanlog=1, sdlog=0.8), stats.lognorm, {"floc": 0}),
    (mw.Gamma(shape=0.4, scale=7), stats.gamma, {"floc": 0}),
    (mw.Exponential(scale=3), stats.expon, {"floc": 0}),
    (mw.Weibull(shape=1.7, scale=10), stats.weibull_min, {"floc": 0}),
    (mw.Gumbel(location=100, scale=30), stats.gumbel_r, {}),
    (mw.Beta(alpha=2, beta=5), stats.beta, {"floc": 0, "fscale": 1}),
    (mw.Laplace(location=1, scale=2), stats.laplace, {}),
]


def row(work, n, peer, ours, theirs, fit, their_height, share=1):
    """The peer may have had only a share of the points; its time is then scaled up."""
    gain = fit.log_likelihood - their_height
    assert gain > -1e-6 * max(1, n / 1000), f"{work}: the peer is higher by {-gain}"
    check = f"log-likelihood {gain:+.0e}" + (", peer's time scaled" if share < 1 else "")
    return Row(f"{work}, {n:,} points", peer, ours, theirs / share, check=check)


def plain(n):
    for d, peer, held in PLAIN:
        x, model = d.random(n, seed=1), mw.model_univariate(d.family)
        ours, fit = timed(lambda: mw.fit_mle(model, x), 0.3)  # noqa: B023
        theirs, loss = timed(lambda: peer.nnlf(peer.fit(x, **held), x), 0.3)  # noqa: B023
        yield row(d.family, n, "SciPy, fit and log-likelihood", ours, theirs, fit, -loss)


def lifetimes(d, n, kind):
    """The two ends of each row, and its weight."""
    rng = np.random.default_rng(n)
    x, limit, weights = d.random(n, seed=2), 1.3 * d.random(n, seed=3), np.ones(n)
    match kind:
        case "right-censored":
            return np.minimum(x, limit), np.where(x > limit, np.inf, x), weights
        case "interval-censored":
            return x * rng.uniform(0.7, 1, n), x * rng.uniform(1, 1.3, n), weights
        case "rounded":
            return np.floor(x) + 0.5, np.floor(x) + 1.5, weights
        case _:
            return x, x, rng.uniform(0.5, 2, n)


def censored(n):
    laws = {
        "weibull": mw.Weibull(shape=1.7, scale=10),
        "lognormal": mw.LogNormal(meanlog=2, sdlog=0.6),
    }
    for name, d in laws.items():
        for kind in ("right-censored", "interval-censored", "rounded", "weighted"):
            columns, model = lifetimes(d, n, kind), mw.model_univariate(d.family)
            ours, fit = timed(lambda: mw.fit_mle(model, mw.Observations.intervals(*columns)), 0.3)  # noqa: B023
            records = np.tile(np.column_stack(columns).ravel(), (1 + 20_000 // (n + 100), 1))
            theirs, found = in_r("survival", records, name)
            yield row(f"{d.family}, {kind}", n, "survreg", ours, theirs, fit, found[0, 0])


def beside_minimize(work, model, data, truth, log_likelihood, n):
    """Where no library has the model, users write its likelihood. This peer starts at the truth."""
    few = min(n, SLOW_PEER)
    ours, _ = timed(lambda: mw.fit_mle(model, data(n)), 0.3)
    theirs, found = timed(
        lambda: optimize.minimize(lambda t: -log_likelihood(t, few), truth, method="L-BFGS-B"), 0.3
    )
    fit = mw.fit_mle(model, data(few))
    height = -found.fun if n > 100 else -np.inf  # on a few points it may climb a spike
    return row(work, n, "SciPy's minimize", ours, theirs, fit, height, few / n)


def unlike_mixture(n):
    parts = [mw.Gamma(shape=9, scale=1), mw.Normal(mean=18, sd=3)]
    x = mw.dist_mixture(parts, [0.6, 0.4]).random(n, seed=4)

    def log_likelihood(t, m):
        first = stats.gamma.logpdf(x[:m], np.exp(t[1]), scale=np.exp(t[2])) + t[0]
        second = stats.norm.logpdf(x[:m], t[3], np.exp(t[4]))
        return np.sum(np.logaddexp(first, second) - np.logaddexp(0, t[0]))

    truth = [np.log(1.5), np.log(9), 0, 18, np.log(3)]
    model = mw.model_mixture(["Gamma", "Normal"])
    return beside_minimize(
        "Gamma + Normal, overlapping", model, lambda m: x[:m], truth, log_likelihood, n
    )


def censored_risks(n):
    parts = [mw.Weibull(shape=0.8, scale=60), mw.Weibull(shape=5, scale=40)]
    x, upper, _ = lifetimes(mw.dist_competing_risks(parts), n, "right-censored")
    alive = upper == np.inf

    def log_likelihood(t, m):
        scales, shapes = np.exp(t).reshape(2, 2, 1)
        hazards = (x[:m] / scales) ** shapes
        return np.log((shapes * hazards).sum(axis=0) / x[:m])[~alive[:m]].sum() - hazards.sum()

    return beside_minimize(
        "Two Weibull risks, right-censored",
        mw.model_competing_risks(["Weibull"] * 2),
        lambda m: mw.Observations(x[:m], right_censored=alive[:m]),
        np.log([60, 40, 0.8, 5]),
        log_likelihood,
        n,
    )


def truncated_gamma(n):
    x = mw.dist_truncated(mw.Gamma(shape=2.5, scale=2), min=2).random(n, seed=5)

    def log_likelihood(t, m):
        law = {"a": np.exp(t[0]), "scale": np.exp(t[1])}
        return stats.gamma.logpdf(x[:m], **law).sum() - m * stats.gamma.logsf(2, **law)

    return beside_minimize(
        "Gamma, truncated",
        mw.model_univariate("Gamma"),
        lambda m: mw.Observations(x[:m], truncated_below=2),
        np.log([2.5, 2]),
        log_likelihood,
        n,
    )


def hard_normals(n):
    pair = mw.dist_mixture([mw.Normal(mean=0, sd=1), mw.Normal(mean=4, sd=1.5)], [0.6, 0.4])
    x, few = pair.random(n, seed=6), min(n, SLOW_PEER)
    inputs = {
        "heavy ties": np.round(x, 1),
        "outliers": np.where(np.arange(n) % 200 == 7, 50 * x, x),
        "a component too many": mw.Normal(mean=0, sd=1).random(n, seed=7),
    }
    model, peer = (
        mw.model_mixture(["Normal"] * 2),
        GaussianMixture(2, tol=1e-6, max_iter=1000, random_state=0),
    )
    for name, y in inputs.items():
        ours, _ = timed(lambda: mw.fit_mle(model, y), 0.3)  # noqa: B023
        theirs, _ = timed(lambda: peer.fit(y[:few, None]), 0.3)  # noqa: B023
        fit, height = (
            mw.fit_mle(model, y[:few]),
            few * peer.score(y[:few, None]) if n > 100 else -np.inf,
        )
        yield row(f"Two normals, {name}", n, "scikit-learn", ours, theirs, fit, height, few / n)


def inference(n):
    x = mw.GEV(location=100, scale=30, xi=0.1).random(max(n, 30), seed=8)
    fit, few = mw.fit_mle(mw.model_univariate("GEV"), x), x[None, :SLOW_PEER]
    refit = in_r("evd", few)[0] * len(x) / few.size
    ours, (lower, upper) = timed(lambda: fit.quantile_interval(0.99, level=0.9), 0.3)
    theirs, found = in_r("evd_profile", few)
    gap = np.abs(found[0] - [lower, upper]).max() / (upper - lower)
    check = f"ends differ by {gap:.0e} of the width" if few.size == len(x) else "peer's time scaled"
    title = f"{len(x):,} points"
    yield Row(
        f"GEV, profile interval of a quantile, {title}",
        "evd",
        ours,
        theirs * len(x) / few.size,
        check=check,
    )
    calls = {
        "bootstrap intervals": lambda: fit.confint(method="bootstrap", replicates=20),
        "goodness of fit": lambda: fit.goodness_of_fit(replicates=20),
    }
    for name, call in calls.items():
        yield Row(
            f"GEV, {name}, {title}, per replicate",
            "one fit by evd",
            timed(call, 0.3)[0] / 20,
            refit,
        )


def rows():
    warnings.simplefilter("ignore")  # the peers'
    for n in SIZES:
        yield from plain(n)
        yield from censored(n)
        yield from (unlike_mixture(n), censored_risks(n), truncated_gamma(n))
        yield from hard_normals(n)
        yield from inference(n)
    yield from plain(20_000)  # where bins merge few values
