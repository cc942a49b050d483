"""The same bits on every instruction set and thread count, and in every state of the process."""

import ctypes
import ctypes.util
import json
import multiprocessing
import os
import platform
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import mixwell as mw
from mixwell import _core

D = mw.dist_mixture([mw.Gamma(shape=2, scale=1), mw.Normal(mean=9, sd=1)], [0.5, 0.5])
LEVELS = np.linspace(0, 1, 50_000)
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads ELF symbols and glibc's modes")


@cache
def digests(isa, threads):
    settings = {"MIXWELL_ISA": isa, "MIXWELL_NUM_THREADS": str(threads)}
    command, root = [sys.executable, "-m", "tests.digest"], Path(__file__).parents[1]
    return json.loads(subprocess.check_output(command, env=os.environ | settings, cwd=root))


@pytest.mark.parametrize("isa,threads", [("baseline", 2), ("avx2", 7), ("avx512", 3)])
def test_bits_do_not_depend_on_the_instruction_set_or_threads(isa, threads):
    found = digests(isa, threads)
    assert found["engine"]["threads"] == threads
    assert found["digests"] == digests("baseline", 1)["digests"]
    if found["engine"]["isa"] not in (isa, "neon"):
        pytest.skip(f"this CPU lacks {isa}; {found['engine']['isa']} was compared instead")


def quantile_bytes(_=None):
    return mw.from_json(D.to_json()).quantile(LEVELS).tobytes()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_thread_pool_survives_a_fork():
    want = quantile_bytes()
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(quantile_bytes, range(2)).get(60) == [want, want]


def test_python_threads_may_share_a_distribution():
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: D.quantile(LEVELS).tobytes(), range(12))) == {
            quantile_bytes()
        }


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
