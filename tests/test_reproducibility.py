"""The same bits on every instruction set and thread count, and in every state of the process."""

import ctypes
import ctypes.util
import hashlib
import json
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mixwell as mw
from mixwell import _core

from .proof import bytes_of, cases, run

D = mw.dist_mixture([mw.Gamma(shape=2, scale=1), mw.Normal(mean=9, sd=1)], [0.5, 0.5])
MOVED = "if these cases were meant to change, run `make digest`"
LEVELS = np.linspace(0, 1, 50_000)
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads ELF symbols and glibc's modes")


def self_check_in_a_new_process(prelude="", **settings):
    code = f"{prelude}\nimport json, mixwell as mw\nfound = mw._core.call('self_check')\n"
    code += "print(json.dumps(found | mw.engine_info()))"
    found = json.loads(
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | settings)
    )
    rows = zip(found["case"], found["expected"], found["found"], strict=True)
    assert [case for case, expected, got in rows if got != expected] == [], MOVED
    return found


@pytest.mark.parametrize("isa,threads", [("baseline", 1), ("avx2", 7), ("avx512", 2)])
def test_bits_do_not_depend_on_the_instruction_set_or_threads(isa, threads):
    found = self_check_in_a_new_process(MIXWELL_ISA=isa, MIXWELL_NUM_THREADS=str(threads))
    assert found["threads"] == threads
    if found["isa"] not in (isa, "neon"):
        pytest.skip(f"this CPU lacks {isa}; {found['isa']} was compared instead")


@on_linux
@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
def test_bits_survive_a_library_built_with_fast_math(tmp_path):
    # Newer compilers link the start-up code into shared libraries only when it is named.
    start_up = subprocess.check_output(["g++", "-print-file-name=crtfastmath.o"], text=True)
    library = tmp_path / "fast.so"
    subprocess.run(["g++", "-shared", "-ffast-math", start_up.strip(), "-o", library], check=True)
    prelude = f"import ctypes; ctypes.CDLL('{library}'); tiny = 2e-308; assert tiny / 4 == 0"
    self_check_in_a_new_process(prelude)


def test_the_binding_carries_the_recorded_bytes():
    found = {case["name"]: hashlib.sha256(bytes_of(case)).hexdigest() for case in cases()}
    assert len(found) == len(cases())
    moved = [case["name"] for case in cases() if found[case["name"]][:16] != case["expected"]]
    assert moved == [], MOVED


def test_the_cases_cover_the_registry():
    built = {
        step["arguments"]["distribution"]["family"]
        for case in cases()
        for step in case["calls"]
        if step["operation"] == "build"
    }
    assert built >= set(mw.distribution_names("all"))


def test_no_call_of_a_case_is_refused():
    refused = {
        (case["name"], step["operation"])
        for case in cases()
        for step in case["calls"]
        if isinstance(run(step), str)
    }
    assert refused == set()


def has_another_nan(tree):
    if isinstance(tree, dict | list):
        return any(map(has_another_nan, tree.values() if isinstance(tree, dict) else tree))
    return isinstance(tree, np.ndarray) and any(tree[np.isnan(tree)].view("u8") != 0x7FF8 << 48)


def test_results_have_one_nan():
    """The NaN that arithmetic makes has its sign bit set on x86, and clear on ARM."""
    odd = [case["name"] for case in cases() if has_another_nan([*map(run, case["calls"])])]
    assert odd == []


def test_self_check_names_what_differs():
    check = mw.self_check()
    assert check, MOVED
    assert repr(check).startswith(f"All {len(cases())} cases")
    check.table.loc[check.table["case"] == "batch", "found"] = "0"
    assert not check
    assert check.failed == ["batch"]
    assert "batch" in repr(check)


@on_linux
def test_the_callers_rounding_mode_is_ignored_and_restored():
    libm, want = ctypes.CDLL(ctypes.util.find_library("m")), D.cdf(LEVELS).tobytes()
    toward_zero = 0xC00 if platform.machine() == "x86_64" else 0xC00000
    libm.fesetround(toward_zero)
    try:
        assert D.cdf(LEVELS).tobytes() == want
        assert libm.fegetround() == toward_zero
    finally:
        libm.fesetround(0)


@on_linux
def test_the_engine_imports_no_function_that_varies_between_systems():
    library = Path(_core.__file__).with_name("libmixwell.so")
    imported = re.findall(r" U (\w+)", subprocess.check_output(["nm", "-Du", library], text=True))
    angles, others = "a?(sin|cos|tan)h?|sincos|atan2", "pow|cbrt|hypot|erfc?|[lt]gamma|fma"
    varying = f"({angles}|(exp|log)(2|10|m1|1p)?|{others})[fl]?"
    assert "memcpy" in imported
    assert [name for name in imported if re.fullmatch(varying, name)] == []
