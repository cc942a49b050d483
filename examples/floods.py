"""One lognormal or two for a river with two flood seasons; then 10,000 such records."""

import time
from pathlib import Path

import pandas as pd

import mixwell as mw

PEAKS = pd.read_csv(Path(__file__).with_name("floods.csv"), comment="#")["peak"]

ranking = mw.compare(PEAKS, families=["LogNormal"], max_components=2)
print(f"{len(PEAKS)} annual peaks, best model first:")
columns = ["model", "n_free", "log_likelihood", "aic", "bic"]
print(ranking.table[columns].round(2).to_string(index=False), "\n")
print(ranking.best.summary())

periods = pd.Series([2, 10, 100, 500], index=pd.Index([2, 10, 100, 500], name="years"))
design = pd.DataFrame(
    {
        name: fit.distribution.return_level(periods)
        for name, fit in zip(ranking.table["model"], ranking.fits, strict=True)
    }
)
design["90% from"], design["to"] = ranking.best.quantile_interval(1 - 1 / periods, level=0.9)
print("Design floods, with intervals for the best model:")
print(design.round().astype(int).to_string(), "\n")

records = ranking.best.distribution.random(10_000 * 60, seed=1).reshape(10_000, 60)
start = time.perf_counter()
table = mw.fit_many(mw.model_mixture(["LogNormal", "LogNormal"]), records, quantiles=[0.99])
seconds = time.perf_counter() - start
rate, engine = len(table) / seconds, mw.engine_info()
print(f"Fitted {len(table):,} simulated records in {seconds:.2f} s: {rate:,.0f} fits a second")
print(
    f"on {engine['threads']} threads with {engine['isa']};",
    table["status"].value_counts().to_dict(),
)

print("\nFingerprints, which are the same in R and on other machines:")
results = {
    "best fit": ranking.best,
    "its distribution": ranking.best.distribution,
    "design floods": design,
    "simulated records": records,
    "their 100-year floods": table["q0.99"],
}
for name, result in results.items():
    print(f"{name:<22}{mw.fingerprint(result)}")
