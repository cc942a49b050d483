"""From a file to a table of fits, start-up included, and the reading alone. In CPU time."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.csv
from harness import Row, agreement

import mixwell as mw
from mixwell.cli.reading import Request, read

YEARS = 60
SCIPY = """
import sys, pandas as pd
from scipy.stats import gumbel_r
peaks = pd.read_csv(sys.argv[1], dtype={"site": str}).groupby("site", sort=False)["peak"]
fits = pd.DataFrame([gumbel_r.fit(x) for _, x in peaks], peaks.size().index, ["location", "scale"])
fits["return_level_100"] = gumbel_r.isf(0.01, fits["location"], fits["scale"])
fits.to_csv(sys.argv[2])
"""


def network(path: Path, sites: int) -> np.ndarray:
    peaks = mw.Gumbel(location=900, scale=200).random(sites * YEARS, seed=1).round(2)
    names = pa.array([f"{site:08}" for site in range(sites)]).take(np.arange(len(peaks)) // YEARS)
    table = pa.table({"site": names, "year": 1960 + np.arange(len(peaks)) % YEARS, "peak": peaks})
    pyarrow.csv.write_csv(table, path, pyarrow.csv.WriteOptions(quoting_style="none"))
    return peaks


def cpu_seconds(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def process_seconds(*arguments: object) -> float:
    before = sum(os.times()[2:4])
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - before


def whole_run(folder: Path, sites: int) -> Row:
    source, ours, theirs = (folder / f"{name}.csv" for name in ("peaks", "ours", "theirs"))
    network(source, sites)
    options = ["--by", "site", "--families", "Gumbel", "-r", "100", "--output", ours]
    repeats = range(5 if sites < 100 else 1)
    our_time = min(process_seconds("-m", "mixwell", "fit", source, *options) for _ in repeats)
    their_time = min(process_seconds("-c", SCIPY, source, theirs) for _ in repeats)
    check = agreement(*(pd.read_csv(table)["return_level_100"] for table in (ours, theirs)), 1e-6)
    work = f"CSV to CSV with start-up, Gumbel, {sites:,} x {YEARS} rows"
    return Row(work, "pandas and SciPy", our_time, their_time, check=check)


def reading(folder: Path, sites: int, separator: str, decimal: str) -> Iterator[Row]:
    source, used = folder / "peaks.csv", ["site", "peak"]
    peaks = network(source, sites)
    marks = bytes.maketrans(b",.", (separator + decimal).encode())
    source.write_bytes(source.read_bytes().translate(marks))
    peers = {
        "pandas": lambda: pd.read_csv(
            source, sep=separator, decimal=decimal, usecols=used, dtype={"site": "category"}
        ),
        "Polars": lambda: pl.read_csv(
            source,
            separator=separator,
            decimal_comma=decimal == ",",
            columns=used,
            schema_overrides={"site": pl.Categorical},
        ),
    }
    ours, sample = cpu_seconds(lambda: read(Request(str(source), "peak", ["site"])))
    assert np.array_equal(sample.values, peaks)
    work = f"Read {len(peaks):,} rows of CSV" + " with decimal commas" * (decimal == ",")
    for peer, load in peers.items():
        theirs, frame = cpu_seconds(load)
        yield Row(work, peer, ours, theirs, check=agreement(peaks, frame["peak"].to_numpy(), 1e-15))


def rows() -> Iterator[Row]:
    pa.set_cpu_count(1)
    with tempfile.TemporaryDirectory() as folder:
        yield whole_run(Path(folder), 1)
        yield whole_run(Path(folder), 10_000)
        yield from reading(Path(folder), 200_000, ",", ".")
        yield from reading(Path(folder), 200_000, ";", ",")
