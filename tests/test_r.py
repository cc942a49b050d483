"""The R package: its own tests, and its agreement with Python."""

import re
import subprocess
import sys

import numpy as np
import pytest

import mixwell as mw
from tools import r_families

from . import proof
from .r import ROOT, rscript


def test_the_packages_own_tests_pass():
    if rscript("-e", "cat(requireNamespace('testthat', quietly = TRUE))") != "TRUE":
        pytest.skip("R lacks testthat, so the R package's own tests were not run")
    command = "testthat::test_dir(commandArgs(TRUE), package='mixwell', load_package='installed')"
    assert "FAIL 0 | WARN 0" in rscript("-e", command, ROOT / "r/tests/testthat")


def test_generated_files_and_the_version_are_current():
    files = r_families.files()
    assert {path: path.read_text() for path in files} == files
    assert set(ROOT.glob("r/man/family-*")) < set(files)
    assert f"\nVersion: {mw.__version__}\n" in (ROOT / "r/DESCRIPTION").read_text()


def test_every_case_has_the_same_bytes_in_r(tmp_path):
    rscript(ROOT / "tests/proof.R", tmp_path, MIXWELL_NUM_THREADS="7")
    different = [
        case["name"]
        for i, case in enumerate(proof.cases(), 1)
        if (tmp_path / str(i)).read_bytes() != proof.bytes_of(case)
    ]
    assert different == []


def test_json_from_python_loads_in_r_unchanged():
    paths = sorted(ROOT.glob("tests/saved/*.json"))
    command = (
        "library(mixwell); for (path in commandArgs(TRUE)) {"
        " x <- from_json(readLines(path, warn = FALSE));"
        " writeLines(c(to_json(x), fingerprint(x))) }"
    )
    objects = [mw.from_json(path.read_text()) for path in paths]
    wanted = [text for x in objects for text in (x.to_json(), mw.fingerprint(x))]
    assert rscript("-e", command, *paths).splitlines() == wanted


def test_fits_made_in_r_equal_those_made_in_python(tmp_path):
    command = """
        library(mixwell)
        x <- rdist(90, GammaDistribution(shape = 2, scale = 3), seed = 5)
        rows <- matrix(x, ncol = 2, byrow = TRUE)
        late <- Observations(x, right_censored = x > 9, truncated_below = 0)
        for (fit in list(
          fit_mle(model_mixture(c("Gamma", "Weibull"), fixed = c(shape_1 = 2)), x),
          fit_mle(model_competing_risks(c("Weibull", "Exponential")), late),
          fit_mle(model_mixture(rep("MultivariateNormal", 2), rows, covariance = "tied")),
          compare(x, "Gumbel")$best
        )) writeLines(c(to_json(fit), fingerprint(fit), fingerprint(vcov(fit))))
        writeLines(fingerprint(rows))
    """
    x = mw.Gamma(shape=2, scale=3).random(90, seed=5)
    rows, late = x.reshape(-1, 2), mw.Observations(x, right_censored=x > 9, truncated_below=0)
    fits = [
        mw.fit_mle(mw.model_mixture(["Gamma", "Weibull"], fixed={"shape_1": 2}), x),
        mw.fit_mle(mw.model_competing_risks(["Weibull", "Exponential"]), late),
        mw.fit_mle(mw.model_mixture(["MultivariateNormal"] * 2, rows, covariance="tied")),
        mw.compare(x, ["Gumbel"]).best,
    ]
    (script := tmp_path / "fits.R").write_text(command)
    *lines, last = rscript(script).splitlines()
    assert last == mw.fingerprint(rows)
    for fit, (text, own, covariance) in zip(fits, np.reshape(lines, (-1, 3)).tolist(), strict=True):
        loaded = mw.from_json(text)
        assert mw.fingerprint(loaded) == own == mw.fingerprint(fit)
        assert covariance == mw.fingerprint(fit.covariance)
        assert loaded.summary() == fit.summary()


def test_the_flood_example_prints_the_same_fingerprints():
    in_r = rscript(ROOT / "examples/floods.R")
    in_python = subprocess.check_output([sys.executable, ROOT / "examples/floods.py"], text=True)
    found = re.findall(r"\b[0-9a-f]{64}\b", in_r)
    assert len(found) >= 3
    assert found == re.findall(r"\b[0-9a-f]{64}\b", in_python)
