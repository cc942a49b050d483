"""The command line's reading alone, beside readers that are told the file's form. In CPU time."""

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
import pyarrow.parquet
from harness import Row, agreement

import mixwell as mw
from mixwell.cli.reading import Request, read

YEARS = 60
USED = ["site", "peak"]


def network(rows: int, unused_columns: int = 0) -> pa.Table:
    peaks = mw.Gumbel(location=900, scale=200).random(rows, seed=rows).round(2)
    sites, years = np.divmod(np.arange(rows), YEARS)
    names = pa.array([f"{site:08}" for site in range(sites[-1] + 1)]).take(sites)
    unused = {f"other {i}": peaks for i in range(unused_columns)}
    return pa.table({"site": names, "year": 1960 + years, "peak": peaks, **unused})


def cpu_seconds(work: Callable[[], Any]) -> tuple[float, Any]:
    """The better of two runs."""
    times = []
    for _ in range(2):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def race(work: str, source: Path, peers: dict[str, Callable[[], Any]]) -> Iterator[Row]:
    ours, sample = cpu_seconds(lambda: read(Request(str(source), "peak", ["site"])))
    for peer, load in peers.items():
        theirs, frame = cpu_seconds(load)
        check = agreement(sample.values, frame["peak"].to_numpy(), 1e-15)
        yield Row(f"Read {len(frame):,} rows of {work}", peer, ours, theirs, check=check)


def text(
    work: str, source: Path, table: pa.Table, marks: str = ",.", quoting: str = "none"
) -> Iterator[Row]:
    separator, decimal = marks
    pyarrow.csv.write_csv(table, source, pyarrow.csv.WriteOptions(quoting_style=quoting))
    source.write_bytes(source.read_bytes().translate(bytes.maketrans(b",.", marks.encode())))
    peers = {
        "pandas": lambda: pd.read_csv(
            source, sep=separator, decimal=decimal, usecols=USED, dtype={"site": "category"}
        ),
        "Polars": lambda: pl.read_csv(
            source,
            separator=separator,
            decimal_comma=decimal == ",",
            columns=USED,
            schema_overrides={"site": pl.Categorical, "peak": pl.Float64},
        ),
    }
    return race(work, source, peers)


def parquet(source: Path, table: pa.Table) -> Iterator[Row]:
    pyarrow.parquet.write_table(table, source)
    peers = {
        "pandas": lambda: pd.read_parquet(source, columns=USED, read_dictionary=["site"]),
        "Polars": lambda: pl.read_parquet(source, columns=USED).cast({"site": pl.Categorical}),
    }
    return race("Parquet", source, peers)


def rows() -> Iterator[Row]:
    pa.set_cpu_count(1)
    large, order = network(12_000_000), np.random.default_rng(1).permutation(1_000_000)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "peaks")
        yield from text("CSV", source, large)
        yield from text("CSV with decimal commas", source, large, ";,")
        yield from text("CSV, quoted and shuffled", source, large.take(order), quoting="all_valid")
        yield from text("CSV with 1,000 columns", source, network(10_000, 997))
        yield from parquet(source, large)
