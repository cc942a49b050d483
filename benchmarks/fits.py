"""Fitting, with default settings: the global search and standard errors are included."""

import numpy as np
from harness import Row, in_r, timed
from scipy import stats
from sklearn.mixture import GaussianMixture

import mixwell as mw

PEER_RECORDS = 1000  # a peer fits this many of the records


def no_worse(model, records, ours, theirs, as_parameters=None):
    """Counts the records on which the peer is higher, leaving out its spurious maxima."""
    higher = np.flatnonzero(theirs[:, 0] > ours[: len(theirs)] + 1e-4)
    lower = np.sum(~(theirs[:, 0] > ours[: len(theirs)] - 1e-3))
    real = len(higher)
    for i in higher if as_parameters else ():
        try:
            peer = mw.fit_mle(model, records[i], start=model.distribution(as_parameters(theirs[i])))
            real -= not peer.admissible or peer.score <= mw.fit_mle(model, records[i]).score + 1e-6
        except mw.FitError:
            real -= 1
    assert real <= len(theirs) / 500, f"the peer found a better maximum on {real} records"
    return f"peer better on {real}, worse on {lower} of {len(theirs)}"


def two_lognormals(name, parts, targets):
    truth = mw.dist_mixture([mw.LogNormal(mean_log10=m, sd_log10=s) for m, s in parts], [0.6, 0.4])
    records = truth.random(600_000, seed=1).reshape(-1, 60)
    model = mw.model_mixture(["LogNormal"] * 2)
    logs = np.log10(records[:PEER_RECORDS])
    peers = {peer: in_r(peer, logs, 2) for peer in ("mixtools", "mclust")}
    peer = min(peers, key=lambda name: peers[name][0])
    theirs, results = peers[peer]
    results[:, 0] -= np.log(records[:PEER_RECORDS] * np.log(10)).sum(axis=1)

    ours, table = timed(lambda: mw.fit_many(model, records), 3)
    found = table["log_likelihood"].to_numpy()
    check = no_worse(model, records, found, results, lambda r: r[[1, 2, 3, 5, 4, 6]])
    yield Row(
        f"10,000 records of 60, two {name}, per fit", peer, ours / 10_000, theirs, targets[0], check
    )
    ours, _ = timed(lambda: [mw.fit_mle(model, x) for x in records[:PEER_RECORDS]])
    yield Row("One such record, `fit_mle`", peer, ours / PEER_RECORDS, theirs, targets[1], check)


def extreme_values():
    records = mw.GEV(location=100, scale=30, xi=0.1).random(600_000, seed=2).reshape(-1, 60)
    model = mw.model_univariate("GEV")
    theirs, results = in_r("evd", records[:PEER_RECORDS])
    ours, table = timed(lambda: mw.fit_many(model, records), 2)
    check = no_worse(model, records, table["log_likelihood"].to_numpy(), results)
    yield Row("10,000 records of 60, GEV, per fit", "evd", ours / 10_000, theirs, 150, check)


def three_normals(n, target):
    parts = [mw.Normal(mean=m, sd=s) for m, s in [(0, 1), (3, 0.7), (7, 2)]]
    x = mw.dist_mixture(parts, [0.5, 0.2, 0.3]).random(n, seed=3)
    peer = GaussianMixture(3, tol=1e-9, max_iter=10_000, reg_covar=0, random_state=0)
    theirs, _ = timed(lambda: peer.fit(x[:, None]))
    ours, fit = timed(lambda: mw.fit_mle(mw.model_mixture(["Normal"] * 3, x)))
    gain = fit.log_likelihood - n * peer.score(x[:, None])
    assert gain > -1e-6
    yield Row(
        f"Three normals, {n:,} points",
        "scikit-learn",
        ours,
        theirs,
        target,
        f"log-likelihood {gain:+.0e}",
    )


def comparison():
    parts = [mw.Beta(alpha=9, beta=30), mw.Beta(alpha=20, beta=12)]  # every default family applies
    x = mw.dist_mixture(parts, [0.6, 0.4]).random(500, seed=4)
    peers = "norm logistic gumbel_r gumbel_l lognorm fisk gamma weibull_min invgauss expon beta"
    theirs, _ = timed(lambda: [getattr(stats, name).fit(x) for name in peers.split()])
    ours, ranking = timed(lambda: mw.compare(x))
    yield Row(
        f"`compare`, 500 points, {len(ranking.table)} models",
        "SciPy, 11 single families",
        ours,
        theirs,
    )


def second_thread():
    parts = [mw.Normal(mean=m, sd=s) for m, s in [(0, 1), (3, 0.7), (7, 2)]]
    x = mw.dist_mixture(parts, [0.5, 0.2, 0.3]).random(1_000_000, seed=3)
    calls = {
        "5,000 records of 60, two normals": lambda: mw.fit_many(
            mw.model_mixture(["Normal"] * 2), x[:300_000].reshape(-1, 60)
        ),
        "Three normals, 1,000,000 points": lambda: mw.fit_mle(mw.model_mixture(["Normal"] * 3), x),
    }
    for work, call in calls.items():
        seconds = {}
        for threads in (2, 1):
            mw.set_threads(threads)
            seconds[threads], _ = timed(call, 3)
        yield Row(f"{work}, on two threads", "one thread", seconds[2], seconds[1], 1.8)


def rows():
    yield from two_lognormals("lognormals", [(3.26, 0.105), (3.93, 0.18)], (15, 8))
    yield from two_lognormals("overlapping lognormals", [(3.26, 0.15), (3.6, 0.2)], (None, None))
    yield from extreme_values()
    yield from three_normals(1_000_000, 100)
    yield from three_normals(1000, None)
    yield from comparison()
    yield from second_thread()
