"""From a file to a table of fits, by the CPU time of whole processes; and the reading alone."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from harness import Row, agreement, timed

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


def reading(folder: Path, sites: int) -> Iterator[Row]:
    source = folder / "peaks.csv"
    peaks, request = network(source, sites), Request(str(source), "peak", ["site"])
    for label, marks in (("CSV", {}), ("CSV with decimal commas", {"sep": ";", "decimal": ","})):
        if marks:
            source.write_bytes(source.read_bytes().translate(bytes.maketrans(b",.", b";,")))
        options = {"usecols": ["site", "peak"], "dtype": {"site": "category"}, **marks}
        ours, sample = timed(lambda: read(request))
        theirs, frame = timed(lambda o=options: pd.read_csv(source, **o))
        assert np.array_equal(sample.values, peaks)
        check = agreement(sample.values, frame["peak"].to_numpy(), 1e-15)
        yield Row(f"Read {len(peaks):,} rows of {label}", "pandas", ours, theirs, check=check)


def rows() -> Iterator[Row]:
    pa.set_cpu_count(1)
    with tempfile.TemporaryDirectory() as folder:
        yield whole_run(Path(folder), 1)
        yield whole_run(Path(folder), 20_000)
        yield from reading(Path(folder), 200_000)
