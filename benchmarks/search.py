"""How often the default fit matches a 300-start search: `python benchmarks/search.py [records]`.

Both sides are judged by the score that chooses among local maxima. The starts are random and share
nothing with the default search but the final ascent.
"""

import sys
from multiprocessing import Pool

import numpy as np
import pandas as pd

import mixwell as mw

STARTS = 300
SIZES = [30, 60, 100, 200, 500, 1000, 5000]
SIZE_SHARES = [0.2, 0.22, 0.2, 0.17, 0.12, 0.07, 0.02]
MEMBERS = {  # with about this mean and sd
    "Normal": lambda m, s: mw.Normal(mean=m, sd=s),
    "LogNormal": lambda m, s: mw.LogNormal(meanlog=np.log(m), sdlog=s / m),
    "Gamma": lambda m, s: mw.Gamma(shape=(m / s) ** 2, scale=s * s / m),
    "Weibull": lambda m, s: mw.Weibull(scale=m + 0.4 * s, shape=1.2 * m / s),
    "Gumbel": lambda m, s: mw.Gumbel(location=m - 0.45 * s, scale=0.78 * s),
    "Logistic": lambda m, s: mw.Logistic(location=m, scale=0.55 * s),
}


def problem(seed):
    rng = np.random.default_rng(seed)
    k, alike, separate = 2 + seed % 4, seed // 4 % 2 == 0, seed // 8 % 2 == 0
    names = [rng.choice(list(MEMBERS))] * k if alike else rng.choice(list(MEMBERS), k).tolist()
    sds = np.exp(rng.uniform(-0.6, 0.6, k))
    gaps = (sds + np.roll(sds, 1)) * (
        rng.uniform(1.5, 3, k) if separate else rng.uniform(0.3, 1.2, k)
    )
    parts = [
        MEMBERS[name](m, s) for name, m, s in zip(names, 12 + np.cumsum(gaps), sds, strict=True)
    ]
    n = rng.choice(SIZES, p=SIZE_SHARES)
    x = mw.dist_mixture(parts, rng.dirichlet([4] * k)).random(n, seed=seed)
    return rng, names, x, {"components": k, "alike": alike, "separate": separate, "n": n}


def random_start(rng, names, x):
    k = len(names)
    sds = x.std() * np.exp(
        rng.uniform(-3, 0, k) if rng.random() < 0.5 else rng.normal(-np.log(k), 0.4, k)
    )
    parts = [MEMBERS[name](m, s) for name, m, s in zip(names, rng.choice(x, k), sds, strict=True)]
    return mw.dist_mixture(parts, rng.dirichlet([2] * k))


def score(model, start=None):
    try:
        fit = mw.fit_mle(model, start=start)
    except (mw.FitError, ValueError):
        return -np.inf
    return fit.score if fit.admissible else -np.inf


def trial(seed):
    mw.set_threads(1)
    rng, names, x, facts = problem(seed)
    model = mw.model_mixture(names, x)
    best = max(score(model, random_start(rng, names, x)) for _ in range(STARTS))
    return facts | {"seed": seed, "lead": score(model) - best, "best": best}


def main():
    with Pool() as pool:
        table = pd.DataFrame(pool.imap_unordered(trial, range(int((sys.argv[1:] or [2000])[0]))))
    table["matched"], table["beat it"] = table["lead"] > -0.01, table["lead"] > 0.01
    for by in ("components", "alike", "separate", "n"):
        print(table.groupby(by)[["matched", "beat it"]].mean().round(4), "\n")
    matched, beaten = table[["matched", "beat it"]].mean()
    print(f"{len(table)} records: matched {matched:.2%}, beat it {beaten:.2%}")
    print(f"largest shortfall {-table['lead'].min():.2f}")


if __name__ == "__main__":
    main()
