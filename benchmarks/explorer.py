"""The explorer's time and size, and how far its fits to merged rows lie from those of `compare`."""

import time

import numpy as np

import mixwell as mw
from mixwell._core import call

mw.set_threads(1)
truth = mw.dist_mixture([mw.Gamma(shape=9, scale=1), mw.Normal(mean=25, sd=3)], [0.6, 0.4])
mw.explore(truth.random(10, seed=1))  # imports Bokeh
for n in (300, 10_000, 1_000_000):
    x = truth.random(n, seed=1)
    start = time.process_time()
    size = len(mw.explore(x).html)
    print(f"{n:,} values: {time.process_time() - start:.1f} s, {size / 1e6:.1f} MB")

start = time.process_time()
exact = mw.compare(x).table.set_index("model")
print(f"compare: {time.process_time() - start:.0f} s")
gaps = [
    (
        fit["log_likelihood"] - exact.loc[model["title"], "log_likelihood"],
        fit["rmse"] / exact.loc[model["title"], "quantile_rmse"] - 1,
    )
    for model in call("explore", data=x)["models"]
    for fit in model["maxima"][model["chosen"] :][:1]
]
print("largest gaps in log-likelihood, and relative in RMSE:", np.abs(gaps).max(axis=0))
