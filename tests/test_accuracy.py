"""Every family against its table of high-precision reference values."""

import mpmath
import numpy as np
import pytest

import mixwell as mw

from .reference.compare import TABLES, compare


@pytest.mark.parametrize("name", mw.distribution_names())
def test_family_matches_reference(name):
    assert (TABLES / f"{name}.json").exists(), (
        f"{name} has no table: define it in tests/reference/laws.py and run "
        f"`python -m tests.reference.generate {name}`"
    )
    failures = [str(check) for check in compare(name) if check.failed]
    assert not failures, f"{len(failures)} values are off:\n" + "\n".join(failures[:20])


def farthest_from_nodes(last):
    """The engine tabulates two functions at the multiples of 1 / 256, and expands about those."""
    halves = (np.random.default_rng(1).integers(0, 256 * last, 300) + 0.5) / 256
    return np.r_[halves - 1e-9, halves + 1e-9]


def test_the_normal_tail_errs_less_than_a_rounding_of_its_argument():
    z = farthest_from_nodes(37)
    with mpmath.workdps(40):
        exact = np.array([float(mpmath.ncdf(-mpmath.mpf(x))) for x in z])
    error = np.abs(mw.Normal(mean=0, sd=1).sf(z) / exact - 1)
    assert np.all(error < 2**-52 * (4 + z**2 / 4))


def test_a_sum_in_logs_is_good_to_rounding_at_every_gap():
    # The log densities of these two differ by exactly x.
    parts = [mw.Exponential(scale=1), mw.Exponential(scale=0.5)]
    x = farthest_from_nodes(45)
    with mpmath.workdps(40):
        exact = [float(mpmath.log(2 * (mpmath.exp(-t) + mpmath.exp(-2 * t)) / 3)) for t in x]
    found = mw.dist_mixture(parts, [2 / 3, 1 / 3]).log_pdf(x)
    assert np.all(np.abs(found - exact) < 2**-52 * 2 * (1 + x))
