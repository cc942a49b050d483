"""The C example builds against the installed header and CMake package, and agrees with Python."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mixwell as mw

ROOT = Path(__file__).parents[1]
CMAKE = shutil.which("cmake", path=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.skipif(not CMAKE, reason="needs CMake")
def test_the_c_example_gives_pythons_fit(tmp_path):
    options = [f"-DCMAKE_PREFIX_PATH={mw.__path__[0]}", "-DCMAKE_C_FLAGS=-std=c99 -Wall -Werror"]
    subprocess.run([CMAKE, "-S", ROOT / "examples/c", "-B", tmp_path, *options], check=True)
    subprocess.run([CMAKE, "--build", tmp_path], check=True)
    flood, fingerprint = re.findall(
        r": (\S+)", subprocess.check_output(tmp_path / "fit", text=True)
    )

    peaks = re.search(r"kPeaks\[\] = {(.*?)}", (ROOT / "examples/c/fit.c").read_text(), re.DOTALL)
    fit = mw.fit_mle(mw.model_mixture(["LogNormal"] * 2, [*map(float, peaks[1].split(","))]))
    assert float(flood) == fit.distribution.return_level(100)
    assert fingerprint == mw.fingerprint(fit)


def test_the_manual_lists_every_operation():
    tables = [
        table
        for path in ROOT.glob("cpp/**/*.cpp")
        for table in re.findall(r"Operation kOperations\[\] = {(.*?)};\n", path.read_text(), re.S)
    ]
    operations = set(re.findall(r'{"(\w+)",', "".join(tables)))
    listed = set(re.findall(r"`(\w+)`", (ROOT / "docs/c-interface.md").read_text()))
    assert {"fit", "self_check"} <= operations
    assert operations - listed == set()
