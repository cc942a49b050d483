"""Every family against its table of high-precision reference values."""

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
