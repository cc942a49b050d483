"""Each command from a file to its result, start-up included, beside a script. In CPU time."""

import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
from harness import Row, agreement

import mixwell as mw

YEARS = 100
FAMILIES = ["--families", "Gumbel", "Normal", "Gamma", "LogNormal"]
LOAD = """
import sys, pandas as pd
from scipy import stats
source, output = sys.argv[1:]
read = {"csv": pd.read_csv, "parquet": pd.read_parquet}.get(source.split(".")[-1])
table = read(source) if read else pd.read_excel(source, engine="calamine")
x = table["peak"].to_numpy()
"""
ONE = "laws = [stats.gumbel_r(*stats.gumbel_r.fit(x))]"
RANK = """
laws = [f(*f.fit(x)) for f in (stats.gumbel_r, stats.norm)]
laws += [f(*f.fit(x, floc=0)) for f in (stats.gamma, stats.lognorm)]
laws = [max(laws, key=lambda law: law.logpdf(x).sum())]
"""
GROUPS = """
fits = [stats.gumbel_r.fit(x) for _, x in table.groupby("site", sort=False)["peak"]]
laws = [stats.gumbel_r(*zip(*fits))]
"""
WRITE = """
pd.DataFrame({"return_level_100": laws[0].isf([0.01])}).to_csv(output)
"""
DRAW = """
import matplotlib.pyplot as plt
edges = plt.hist(x, 50, density=True)[1]
plt.plot(edges, laws[0].pdf(edges))
plt.savefig(output, format="svg")
"""
# The work, the file's ending, mixwell's arguments and the peer's script.
CASES = [
    ("`fit`, Gumbel, CSV", "csv", ["fit", "-f", "Gumbel"], ONE + WRITE),
    ("`fit`, Gumbel, Parquet", "parquet", ["fit", "-f", "Gumbel"], ONE + WRITE),
    ("`fit`, Gumbel, workbook", "xlsx", ["fit", "-f", "Gumbel"], ONE + WRITE),
    ("`fit`, best of four families, CSV", "csv", ["fit", *FAMILIES], RANK + WRITE),
    ("`fit --by`, Gumbel, CSV", "csv", ["fit", "-f", "Gumbel", "--by", "site"], GROUPS + WRITE),
    ("`explore`, four families, CSV", "csv", ["explore", *FAMILIES], RANK + DRAW),
]


def write_workbook(table: pd.DataFrame, path: Path) -> None:
    """Fills the sheet of an empty workbook, since openpyxl takes a minute for a million rows."""
    openpyxl.Workbook().save(empty := path.with_name("empty.xlsx"))
    text = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    rows = [f"<row>{text('site')}{text('peak')}</row>"]
    rows += [f"<row>{text(site)}<c><v>{x}</v></c></row>" for site, x in table.itertuples(False)]
    sheet = f"<worksheet><sheetData>{''.join(rows)}</sheetData></worksheet>"
    with zipfile.ZipFile(empty) as parts, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for name in parts.namelist():
            book.writestr(name, sheet if "worksheets/" in name else parts.read(name), None, 1)


def write_files(stem: Path, n: int) -> None:
    peaks = mw.GEV(location=900, scale=200, xi=0.05).random(n, seed=n)
    table = pd.DataFrame({"site": np.char.mod("S%05d", np.arange(n) // YEARS), "peak": peaks})
    table.to_csv(stem.with_suffix(".csv"), index=False)
    table.to_parquet(stem.with_suffix(".parquet"))
    write_workbook(table.round(2), stem.with_suffix(".xlsx"))


def process_seconds(*arguments: object) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def rows_for(folder: Path, n: int) -> Iterator[Row]:
    write_files(folder / "peaks", n)
    outputs = [folder / "ours.csv", folder / "theirs.csv"]
    for work, ending, (command, *options), script in CASES:
        source = folder / f"peaks.{ending}"
        ours = process_seconds("-m", "mixwell", command, source, *options, "-o", outputs[0])
        theirs = process_seconds("-c", LOAD + script, source, outputs[1])
        check = "mixwell adds ten mixtures"
        if command == "fit":
            check = agreement(*(pd.read_csv(out)["return_level_100"] for out in outputs), 1e-6)
        yield Row(f"{work}, {n:,} rows", "pandas and SciPy", ours, theirs, check=check)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for n in (10, 1000, 1_000_000):
            yield from rows_for(Path(folder), n)
