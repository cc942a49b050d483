"""One lognormal or two for a river with two flood seasons; then 10,000 such records."""

import time

import pandas as pd

import mixwell as mw

# Annual peak flows in cubic feet per second, from the composite-distribution example of corehydro.
PEAKS = [
    1240, 8720, 2110, 1240, 11180, 1570, 11620, 4470, 6470, 1960, 1740, 3530, 7440, 9080, 1500,
    5760, 7920, 2480, 1790, 2650, 1740, 1590, 2080, 2220, 1800, 2120, 11430, 8710, 19870, 1570,
    1540, 5290, 1480, 7750, 1900, 5630, 1910, 20340, 1280, 9270, 5720, 1390, 14490, 2180, 1590,
    1530, 6540, 2470, 2490, 7780, 13010, 2140, 1220, 11790, 2820, 2000, 2390, 1440, 8740, 2470,
]  # fmt: skip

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
