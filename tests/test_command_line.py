"""The command gives the library's numbers, and fails cleanly."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import mixwell as mw
from mixwell.cli import commands, main

FLOODS = Path(__file__).parents[1] / "examples" / "floods.csv"
PEAKS = np.loadtxt(FLOODS, skiprows=2)
SITES = ["00123", "=1+1", 'Zürich, "old"', "-33.5"]
COMMAND = [sys.executable, "-m", "mixwell"]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return command


@pytest.fixture
def network(tmp_path):
    peaks = mw.GEV(location=100, scale=30, xi=0.1).random(160, seed=1)
    peaks[5] = np.nan
    frame = pd.DataFrame({"site": np.tile(SITES, 40), "peak": peaks})
    frame.to_csv(tmp_path / "network.csv", index=False)
    return frame


def only_row(name):
    (row,) = json.loads(Path(name).read_text())
    return row


def test_default_report(run):
    status, out, err = run("fit", FLOODS, "--output", "best.json")
    ranking, row = mw.compare(PEAKS), only_row("best.json")
    assert (status, err) == (0, "")
    assert "Read 60 values of 'peak'" in out and "dropped 0 empty cells" in out
    assert f"Best fit: {ranking.table['model'][0]}" in out
    assert len(out.splitlines()) < 35 and row["model"] == ranking.table["model"][0]
    ends = ranking.best.quantile_interval(0.99)
    design = [ranking.best.distribution.return_level(100), *ends]
    assert [row["return_level_100" + end] for end in ("", "_lower", "_upper")] == design
    assert ["100", "0.99", *(f"{x:.0f}" for x in design)] in map(str.split, out.splitlines())


@pytest.mark.parametrize(
    ("families", "model"),
    [
        (["lognormal+LogNormal"], "LogNormal + LogNormal"),
        (["LogNormal", "+", "LogNormal"], "LogNormal + LogNormal"),
        (["LogNormal,LogNormal"], "LogNormal + LogNormal"),
        (["Normal", "LogNormal"], "LogNormal"),
        (["Normal,LogNormal+Gumbel"], "LogNormal + Gumbel"),
        (["LogNormal", "--max-components", "2"], "LogNormal + LogNormal"),
        (["gev"], "GeneralizedExtremeValue"),
    ],
)
def test_families(run, families, model):
    assert run("fit", FLOODS, "-o", "a.json", "--method", "delta", "--families", *families)[0] == 0
    assert only_row("a.json")["model"] == model


@pytest.mark.parametrize("ending", ["csv", "tsv", "JSON", "parquet"])
def test_groups_hold_exact_doubles(run, network, ending):
    options = ["--by", "Site", "-f", "GEV", "-r", "10,100", "--quantiles", "0.5", "--level", "0.9"]
    status, out, _ = run("fit", "network.csv", *options, "-o", f"fits.{ending}")
    assert status == 0 and "159 values" in out and "1 empty cell." in out and "4 groups" in out
    model = mw.model_univariate("GEV")
    expected = mw.fit_many(
        model, network, "peak", "site", [0.5], return_periods=[10, 100], level=0.9
    )
    if ending == "parquet":
        found = pd.read_parquet("fits.parquet")
    elif ending == "JSON":
        found = pd.DataFrame(json.loads(Path("fits.JSON").read_text()))
    else:
        separator = "," if ending == "csv" else "\t"
        found = pd.read_csv(f"fits.{ending}", sep=separator, engine="pyarrow")
    guard = "'" * (ending in ("csv", "tsv"))
    assert found["site"].tolist() == [SITES[0], guard + SITES[1], *SITES[2:]]
    assert list(found) == ["site", *expected]
    for name in expected.select_dtypes("number"):
        assert found[name].tolist() == expected[name].tolist(), name


def test_one_record_gives_the_row_of_a_group(run):
    rows = (f"a,{x},{1 + i % 2},{int(x > 15000)}\n" for i, x in enumerate(PEAKS))
    Path("a.csv").write_text("site,x,n,lost\na,,1,0\n" + "".join(rows))
    options = ["-f", "Gamma", "LogNormal", "--weights", "n", "--right-censored", "lost"]
    options += [
        "--level",
        "0.9",
        "--criterion",
        "icl",
        "--quantiles",
        "1e-5",
        "0.5",
        "-r",
        "2.33",
        "1e6",
    ]
    assert run("fit", "a.csv", *options, "-o", "one.json")[0] == 0
    assert run("fit", "a.csv", *options, "--by", "site", "-o", "many.json")[0] == 0
    one, many = only_row("one.json"), only_row("many.json")
    assert one == {name: many[name] for name in one}
    data = mw.Observations(PEAKS, 1 + np.arange(60) % 2, right_censored=PEAKS > 15000)
    assert (
        one["log_likelihood"] == mw.fit_mle(mw.model_univariate(one["model"], data)).log_likelihood
    )
    assert (one["nobs"], one["n_missing"]) == (90, 1)


def test_a_very_long_period_has_its_interval(run):
    assert run("fit", FLOODS, "-f", "Gumbel", "-r", "1e20", "-o", "a.json")[0] == 0
    mirror = mw.fit_mle(mw.model_univariate("GumbelMin", -PEAKS)).quantile_interval(1e-20)
    ends = [only_row("a.json")[f"return_level_1e+20_{end}"] for end in ("upper", "lower")]
    assert ends == pytest.approx(-np.array(mirror), rel=1e-6)


def test_a_group_that_fails_stops_no_other(run):
    Path("a.csv").write_text(
        "status,=b,x\nok,1,1.5\nok,1,2.5\nok,1,4\nflat,1,3\nflat,1,3\nnone,2,\n"
    )
    status, out, _ = run("fit", "a.csv", "--by", "status", "=b", "-f", "Normal", "-o", "b.csv")
    with open("b.csv") as file:
        rows = list(csv.DictReader(file))
    assert status == 0 and "Not fitted:\n  flat, 1: " in out
    assert [(row["status"], row["'=b"]) for row in rows] == [
        ("ok", "1"),
        ("flat", "1"),
        ("none", "2"),
    ]
    assert [row["fit_status"] == "converged" for row in rows] == [True, False, False]
    assert float(rows[0]["mean"]) == pytest.approx(8 / 3) and rows[1]["mean"] == ""
    status, _, err = run("fit", "a.csv", "--by", "status", "-c", "x", "-f", "Beta")
    assert status == 1 and "no group could be fitted" in err


def test_messages_name_options(run):
    counts = mw.Poisson(rate=2).random(100, seed=1)
    Path("a.csv").write_text("g,n\n" + "".join(f"a,{n:g}\n" for n in counts))
    for more in ([], ["--by", "g"]):
        status, out, err = run("fit", "a.csv", *more)
        assert status == 1 and "--kind counts" in out + err and "kind=" not in out + err
    assert "Best fit: Poisson" in run("fit", "a.csv", "--kind", "counts")[1]
    assert "--zero-inflated" in run("fit", "a.csv", "-f", "Gamma")[2]
    assert "zero_weight" in run("fit", "a.csv", "-f", "Gamma", "--zero-inflated")[1]


@pytest.mark.parametrize("words", [["--missing", "---"], ["--missing=---"]])
def test_a_mark_that_looks_like_an_option(run, words):
    Path("a.csv").write_text("x\n1.5\n---\n2\n--\n4\n")
    out = run("fit", "a.csv", "-f", "Normal", "--missing=--", *words)[1]
    assert "Read 3 values" in out and "2 empty cells" in out


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "required"),
        (["fit", "absent.csv"], 1, "cannot read absent.csv: No such file"),
        (["fit", "."], 1, "Is a directory"),
        (["fit", FLOODS, "--column", "flow"], 1, "no column 'flow'"),
        (["fit", FLOODS, "--by", "peak", "-c", "peak"], 1, "cannot be fitted and also"),
        (["fit", FLOODS, "-r", "0.99"], 2, "more than 1"),
        (["fit", FLOODS, "--level", "95"], 2, "between 0 and 1"),
        (["fit", FLOODS, "--encoding", "hex"], 2, "not a known encoding"),
        (["fit", FLOODS, "--skip-lines", "3-1"], 2, "line numbers"),
        (["fit", FLOODS, "--strip=-"], 2, "part of a value"),
        (["fit", FLOODS, "-f", "Beta"], 1, "Beta"),
        (["fit", FLOODS, "-f", ","], 1, "families is empty"),
        (["fit", FLOODS, "--zero-inflated"], 1, "one model"),
        # These are found before the file is even opened.
        (["fit", "absent.csv", "-f", "Gumble"], 1, "no family 'Gumble'"),
        (["fit", "absent.csv", "--criterion", "best"], 1, "bic"),
        (["fit", "absent.csv", "--method", "best"], 1, "profile"),
        (["fit", "absent.csv", "-o", "new/a.csv"], 1, "there is no folder"),
        (["fit", "absent.csv", "-o", "."], 1, "is a folder"),
        (["fit", "absent.csv", "-o", "a.xlsx"], 1, "must end in"),
        (["explore", "absent.csv", "-o", "new/a.html"], 1, "there is no folder"),
    ],
)
def test_mistakes(run, arguments, status, message):
    found, out, err = run(*arguments)
    assert (found, out) == (status, "") and message in err
    assert not os.listdir()


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_input_is_never_overwritten(run, link):
    Path("a.csv").write_bytes(FLOODS.read_bytes())
    if link:
        link("a.csv", "b.csv")
    for command in ("fit", "explore"):
        status, _, err = run(command, "a.csv", "-o", "b.csv" if link else "./a.csv")
        assert status == 1 and "is the input" in err
    assert Path("a.csv").read_bytes() == FLOODS.read_bytes()


@pytest.mark.parametrize(
    ("error", "status"), [(OSError(28, "No space"), 1), (KeyboardInterrupt, 130)]
)
def test_an_unfinished_output_leaves_the_old_one(run, monkeypatch, error, status):
    def write_half(table, file):
        file.write(b"half")
        raise error

    Path("a.csv").write_text("old")
    monkeypatch.setattr(commands, "writer_for", lambda *_: write_half)
    assert run("fit", FLOODS, "-f", "Normal", "-o", "a.csv")[0] == status
    assert os.listdir() == ["a.csv"] and Path("a.csv").read_text() == "old"


def test_an_output_keeps_its_link_and_permissions(run):
    Path("a.json").touch(0o600)
    os.symlink("a.json", "b.json")
    assert run("fit", FLOODS, "-f", "Normal", "-o", "b.json")[0] == 0
    assert Path("b.json").is_symlink() and Path("a.json").stat().st_mode & 0o777 == 0o600
    assert only_row("a.json")["mean"] == pytest.approx(PEAKS.mean())


def test_explore(run):
    status, out, _ = run("explore", FLOODS, "-f", "LogNormal", "Gamma+Gamma", "-o", "a.html")
    families = ["LogNormal", ["Gamma", "Gamma"]]
    page = mw.explore(PEAKS, families=families, name="peak", source="floods.csv")
    assert status == 0 and "Read 60 values" in out
    assert Path("a.html").read_bytes() == page.html.encode()


def test_version_and_help(run):
    assert run("--version") == (0, f"mixwell {mw.__version__}\n", "")
    assert "--return-periods" in run("fit", "--help")[1]
    assert run("fit", "--list-families")[1].split() == mw.distribution_names()


def test_pipes():
    command = [*COMMAND, "fit", "-", "-f", "Normal", "-o", "-", "--format", "json"]
    content = FLOODS.read_text().replace("\npeak", "\ndébit").encode("utf-16")
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, input=content, capture_output=True, env=ascii_only)
    assert json.loads(done.stdout)[0]["nobs"] == 60 and b"Read 60 values" in done.stderr


def test_a_closed_pipe_is_quiet_and_the_output_is_written(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "fit", FLOODS, "-f", "Normal", "-o", tmp_path / "a.json"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
    assert only_row(tmp_path / "a.json")["nobs"] == 60


def test_ctrl_c(tmp_path):
    values = np.random.default_rng(1).lognormal(size=300_000)
    command = [*COMMAND, "fit", "-", "--max-components", "3", "-o", tmp_path / "a.csv"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            process.stdin.write("\n".join(map(str, values)).encode())  # returns once it is read
            process.stdin.close()
            time.sleep(1)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
            assert process.stderr.read() == b"mixwell: interrupted\n"
        finally:
            process.kill()
    assert not os.listdir(tmp_path)
