"""Runs R, with the package installed over the engine that Python is using."""

import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import pytest

from mixwell import _core

ROOT = Path(__file__).parents[1]


def run(*command, **settings):
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@cache
def library():
    kept = tempfile.TemporaryDirectory()
    folder = Path(kept.name)
    for name in ("lib", "include"):
        (folder / name).mkdir()
    shutil.copy(next(Path(_core.__file__).parent.rglob("libmixwell.*")), folder / "lib")
    shutil.copy(ROOT / "cpp/include/mixwell.h", folder / "include")
    source = shutil.copytree(ROOT / "r", folder / "source")
    run("R", "CMD", "INSTALL", "--no-docs", "-l", folder, source, MIXWELL_ENGINE=kept.name)
    return kept


def rscript(*arguments, **settings):
    """What Rscript prints. Without R, the test is skipped."""
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed, so the R package was not tested")
    return run("Rscript", *arguments, R_LIBS=library().name, **settings)
