"""The samplers against the exact tails of their laws, in the body and far out on both sides."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import mixwell as mw

from .examples import EXAMPLES, EXTREMES

# Members at the ends of a sampler's range.
EDGES = [
    ("Binomial", [0.5, 4001, 0]),
    ("Binomial", [0.99, 200_000, -5]),
    ("NegativeBinomial", [0.01, 5e-4, 0]),
    ("NegativeBinomial", [1e7, 0.5, 3]),
    ("Poisson", [1000.5, 2]),
    ("Poisson", [4e15, 0]),
]


def chance_of_fit(d, x, cells):
    """Pearson's test on equal cells, with the outer ones halved down to 20 expected draws."""
    levels = np.arange(1, cells // 2) / cells
    levels = np.append(levels, 0.5 ** np.arange(1, np.log2(len(x) / cells / 20)) / cells)
    edges = np.unique([d.quantile(levels), d.isf(levels)])
    if d.pmf(edges).max() == 0:  # rounding moves a draw across an edge that is next to an end
        room = np.min(abs(edges[:, None] - d.support()), axis=1)
        edges = edges[room > np.maximum(1e-9 * abs(edges), 1e-290)]
    expected = len(x) * np.diff([0, *d.cdf(edges), 1])
    observed = np.diff([0, *np.searchsorted(np.sort(x), edges, side="right"), len(x)])
    assert observed[expected == 0].sum() == 0
    terms = (observed - expected)[expected > 0] ** 2 / expected[expected > 0]
    whole = stats.chi2.sf(terms.sum(), max(len(terms) - 1, 1))
    return min(whole, len(terms) * stats.chi2.sf(terms.max(), 1))


@pytest.mark.parametrize(("name", "parameters"), [*EXAMPLES.items(), *EXTREMES, *EDGES], ids=str)
def test_draws_follow_the_law_into_its_tails(name, parameters):
    d = mw.Distribution(name, parameters)
    x = d.random(400_000, seed=11)
    assert chance_of_fit(d, x, 100) > 1e-5
    for n in (1, 7, 9, 31, 257, 700):
        assert d.random(n, seed=11).tobytes() == x[:n].tobytes()


@pytest.mark.parametrize(
    ("name", "parameters"), [("Normal", [0, 1]), ("Exponential", [0, 1]), ("Gamma", [1, 1.05])]
)
def test_the_standard_variates_are_right_between_and_beyond_their_layers(name, parameters):
    d = mw.Distribution(name, parameters)
    x = d.random(10_000_000, seed=3)
    assert chance_of_fit(d, x, 4000) > 1e-5
    assert chance_of_fit(d, x, 10) > 1e-5


def test_draws_are_uncorrelated_along_a_stream_and_across_seeds():
    n, d = 2**18, mw.Normal(mean=0, sd=1)
    x, y = d.random(n, seed=0), d.random(n, seed=1)
    for a, b in [(x, x), (x, y), ((x * x - 1) / np.sqrt(2),) * 2]:
        products = np.fft.irfft(np.fft.rfft(a) * np.fft.rfft(b).conj())
        assert abs(products[1 if a is b else 0 : 1000]).max() < 5 * np.sqrt(n)


def test_uniforms_come_from_philox_with_seven_rounds():
    def philox(counter, key):
        for _ in range(7):
            (high0, low0), (high1, low1) = (
                divmod(factor * word, 2**32)
                for factor, word in [(0xD2511F53, counter[0]), (0xCD9E8D57, counter[2])]
            )
            counter = high1 ^ counter[1] ^ key[0], low1, high0 ^ counter[3] ^ key[1], low0
            key = (key[0] + 0x9E3779B9) % 2**32, (key[1] + 0xBB67AE85) % 2**32
        return counter

    # Random123's known answer.
    assert philox((0, 0, 0, 0), (0, 0)) == (0x5F6FB709, 0x0D893F64, 0x4F121F81, 0x4F730A48)
    x = mw.Uniform(min=0, max=1).random(600, seed=5 + 9 * 2**32)
    for i, value in enumerate(x):
        words = philox((i // 16 * 8 + i % 8, 0, 0, 1), (5, 9))[i // 8 % 2 * 2 :]
        assert value == (((words[0] + (words[1] << 32)) >> 12) + 0.5) / 2**52


def fingerprint_of_extremes():
    digest = hashlib.sha256()
    for name, parameters in EXTREMES + EDGES:
        d = mw.Distribution(name, parameters)
        x = d.random(3001, seed=2)
        digest.update(np.concatenate([x, d.log_pdf(x[:99]), d.log_sf(x[:99]), d.cdf(x[:99])]))
    return digest.hexdigest()


def test_extreme_members_give_the_same_bits_on_the_narrowest_kernels():
    script = "from tests.test_draws import fingerprint_of_extremes as f; print(f())"
    output = subprocess.check_output(
        [sys.executable, "-c", script],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"MIXWELL_ISA": "baseline"},
        text=True,
    )
    assert output.strip() == fingerprint_of_extremes()
