"""Damaged calls and JSON, and malformed C structures, give errors and never a crash."""

import ctypes
from pathlib import Path

import pytest

import mixwell as mw
from mixwell import _core

from .fuzz import fuzz

OK, INVALID = 0, 1
NUMBER, TEXT, ARRAY, BUFFER, LIST, MAP, OBJECT = range(3, 10)


@pytest.mark.parametrize("first", range(0, 400, 100))
def test_damaged_input_is_served_or_refused(first):
    for seed in range(first, first + 100):
        fuzz(seed)


def test_a_law_that_overflows_has_no_endless_quantile_search():
    parts = [mw.Gamma(scale=1.7e308, shape=5.15), mw.Normal(mean=12, sd=1.4)]
    low, high = mw.dist_mixture(parts, [0.55, 0.45]).quantile([0.225, 0.9])
    assert (low, high) == (pytest.approx(12), float("inf"))


class Node(ctypes.Structure):
    _fields_ = (
        ("kind", ctypes.c_int),
        ("key", ctypes.c_char_p),
        ("size", ctypes.c_size_t),
        ("content", ctypes.c_void_p),
    )


ENGINE = ctypes.CDLL(str(next(Path(_core.__file__).parent.glob("libmixwell.*"))))


def status_of(item):
    arguments, result = Node(MAP, None, 1, ctypes.addressof(item)), ctypes.c_void_p()
    status = ENGINE.mw_call(b"engine_info", ctypes.byref(arguments), ctypes.byref(result))
    ENGINE.mw_free(result)
    return status


def test_malformed_trees_are_refused():
    assert status_of(Node(NUMBER, b"x")) == OK
    assert status_of(Node(NUMBER, None)) == INVALID
    for kind in (TEXT, ARRAY, BUFFER, LIST, MAP):
        assert status_of(Node(kind, b"x", 0, None)) == OK
        assert status_of(Node(kind, b"x", 3, None)) == INVALID
    for kind in (OBJECT, OBJECT + 1, 10**6, -1):
        assert status_of(Node(kind, b"x", 0, None)) == INVALID
    cycle = Node(LIST, b"x", 1)
    cycle.content = ctypes.addressof(cycle)
    assert status_of(cycle) == INVALID


def test_null_pointers_are_refused():
    assert ENGINE.mw_call(None, None, None) == INVALID
    assert ENGINE.mw_evaluate(None, 0, None, ctypes.c_size_t(0), None) == INVALID
    assert ENGINE.mw_retain(None) == 0
    ENGINE.mw_release(None)
