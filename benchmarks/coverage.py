"""Coverage of 90% intervals for the 100-year level at n = 100: `python benchmarks/coverage.py`."""

import sys
from functools import partial
from multiprocessing import Pool

import numpy as np

import mixwell as mw

METHODS = ["auto", "delta", "profile", "bootstrap"]


def lognormals(*parts, weights):
    return mw.dist_mixture([mw.LogNormal(mean_log10=m, sd_log10=s) for m, s in parts], weights)


CASES = {
    "GEV, xi = 0.1": (mw.GEV(location=100, scale=30, xi=0.1), mw.model_univariate("GEV")),
    "Two lognormals, apart": (
        lognormals((3.2639, 0.1046), (3.9323, 0.1815), weights=[0.5872, 0.4128]),
        mw.model_mixture(["LogNormal"] * 2),
    ),
    "Two lognormals, overlapping": (
        lognormals((3.26, 0.15), (3.6, 0.2), weights=[0.6, 0.4]),
        mw.model_mixture(["LogNormal"] * 2),
    ),
}


def covered(case, seed):
    """NaN where a method does not apply."""
    mw.set_threads(1)
    truth, model = CASES[case]
    fit, hits = mw.fit_mle(model, truth.random(100, seed=seed)), []
    for method in METHODS:
        if method in ("delta", "profile") and not fit.converged:
            hits.append(np.nan)
            continue
        lower, upper = fit.quantile_interval(0.99, 0.9, method, replicates=199, seed=seed + 10**6)
        hits.append(lower <= truth.quantile(0.99) <= upper)
    return hits


def main():
    records = int((sys.argv[1:] or [2000])[0])
    print(f"| {records} records |", " | ".join(METHODS), "|\n" + "|---" * 5 + "|")
    with Pool() as pool:
        for case in CASES:
            shares = np.nanmean(pool.map(partial(covered, case), range(records)), axis=0)
            print(f"| {case} |", " | ".join(f"{share:.1%}" for share in shares), "|", flush=True)


if __name__ == "__main__":
    main()
