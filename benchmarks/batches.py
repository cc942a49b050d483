"""Time and memory of `fit_many` at volume: `python benchmarks/batches.py [records] [layout ...]`.

Two lognormals are fitted to records of 60 values, on all threads. Each run has a process of its
own. Peak memory is the input plus the most that the process grew during the call; it needs Linux.
"""

import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import xarray as xr

import mixwell as mw

WIDTH = 60
PARTS = [
    mw.LogNormal(mean_log10=3.26, sd_log10=0.105),
    mw.LogNormal(mean_log10=3.93, sd_log10=0.18),
]
LONG = {"column": "peak", "by": "site"}


def by_site(x):
    return {"site": np.repeat(np.arange(len(x)), WIDTH), "peak": x.ravel()}


def by_year(x):
    return {"site": np.tile(np.arange(len(x)), WIDTH), "peak": x.T.ravel()}


def with_names(x):
    names = pd.array([f"{i:08}" for i in range(len(x))], dtype="str")
    columns = by_site(x)
    return columns | {"site": names.take(columns["site"])}


LAYOUTS = {
    "array": (lambda x: x, {}),
    "long": (lambda x: pd.DataFrame(by_site(x), copy=False), LONG),
    "interleaved": (lambda x: pd.DataFrame(by_year(x), copy=False), LONG),
    "named": (lambda x: pd.DataFrame(with_names(x), copy=False), LONG),
    "polars": (lambda x: pl.DataFrame(by_site(x)), LONG),
    "xarray": (lambda x: xr.DataArray(x.T.astype("f4", "C"), dims=["t", "cell"]), {"dim": "t"}),
}


def size_of(data):
    if isinstance(data, pd.DataFrame):
        return data.memory_usage(deep=True).sum()
    return data.estimated_size() if isinstance(data, pl.DataFrame) else data.nbytes


def resident(field):
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def measure(layout, count):
    arrange, options = LAYOUTS[layout]
    model = mw.model_mixture(["LogNormal"] * 2)
    x = mw.dist_mixture(PARTS, [0.6, 0.4]).random(count * WIDTH, seed=1).reshape(count, WIDTH)
    mw.fit_many(model, arrange(x[:100]), **options)  # loads the libraries
    data = arrange(x)
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before, wall, cpu = resident("VmRSS"), time.perf_counter(), time.process_time()
    table = mw.fit_many(model, data, progress=False, **options)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = size_of(data) + resident("VmHWM") - before
    assert np.isfinite(table["log_likelihood"]).mean() > 0.999
    sizes = [size_of(data), size_of(table), peak, 2 * size_of(data) + size_of(table)]
    cells = [layout, f"{count:,}", f"{wall:.1f} s", f"{cpu / count * 1e6:.0f} us"]
    return f"| {' | '.join(cells + [f'{size / 1e6:,.0f} MB' for size in sizes])} |"


def main():
    count = int((sys.argv[1:] or [1_000_000])[0])
    layouts = sys.argv[2:] or list(LAYOUTS)
    print(mw.engine_info(), "", sep="\n")
    print("| Layout | Records | Time | CPU a record | Input | Output | Peak | Limit |")
    print("|---" * 8 + "|")
    for run in [(layouts[0], count // 10), *((layout, count) for layout in layouts)]:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            print(pool.submit(measure, *run).result(), flush=True)


if __name__ == "__main__":
    main()
