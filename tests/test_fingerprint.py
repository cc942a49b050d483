"""A fingerprint follows every bit of a result, and nothing about how the result was asked for."""

import hashlib
import json
import pickle
import struct

import numpy as np
import pandas as pd
import pytest

import mixwell as mw
from mixwell._core import call

from .examples import FAMILIES, example, random_law

X = mw.dist_mixture([mw.Gamma(shape=4, scale=1), mw.Normal(mean=12, sd=1)], [0.6, 0.4]).random(
    80, seed=1
)
TABLE = np.column_stack([X, X[::-1] + X / 3])
FITS = {
    "one family": lambda: mw.fit_mle(mw.model_univariate("Gamma", X)),
    "mixture": lambda: mw.fit_mle(mw.model_mixture(["Weibull"] * 3, X)),
    "boundary": lambda: mw.fit_mle(mw.model_univariate("NB", [3, 4, 4, 5, 3, 4, 4, 5])),
    "censored": lambda: mw.fit_mle(
        mw.model_competing_risks(["Weibull"] * 2, mw.Observations(X, right_censored=X > 12))
    ),
    "normals": lambda: mw.fit_mle(mw.model_mixture(["MultivariateNormal"] * 3, TABLE)),
    "copula": lambda: mw.fit_mle(
        mw.model_multivariate("GaussianCopula", TABLE, margins=["Gamma", "Gamma"])
    ),
}


@pytest.mark.parametrize("n", [0, 1, 7, 8, 256, 257, 5000])
def test_that_of_numbers_is_the_sha256_of_their_doubles(n):
    x = np.random.default_rng(n).normal(size=n)
    assert mw.fingerprint(x) == hashlib.sha256(struct.pack(f"<{n}d", *x)).hexdigest()


def test_numbers_count_row_by_row_whatever_holds_them():
    square = np.array([[1.0, 2], [3, 4]])
    forms = [[1, 2, 3, 4], square, np.asfortranarray(square), square.astype("i1")]
    forms += [pd.DataFrame(square), pd.Series([1, 2, 3, 4], dtype="Int64"), square.astype(">f8")]
    assert len({mw.fingerprint(form) for form in forms}) == 1
    assert mw.fingerprint(2) == mw.fingerprint([2.0]) == call("fingerprint", values=2)


def test_every_nan_is_alike_but_no_other_two_doubles_are():
    na_of_r = np.array([0x7FF00000000007A2], np.uint64).view(float)
    assert len({mw.fingerprint(x) for x in (na_of_r, np.nan, -np.nan, [None])}) == 1
    assert len({mw.fingerprint(x) for x in (0.0, -0.0, 5e-324, 1, 1 + 2**-52, np.nan, [])}) == 7


@pytest.mark.parametrize("x", ["text", None, {"a": 1}, mw.model_univariate("Normal"), [1j]])
def test_other_things_are_refused(x):
    with pytest.raises(ValueError, match=r"a fit.* a distribution"):
        mw.fingerprint(x)


def test_distributions_differ_unless_they_are_equal():
    laws = [example(name) for name in FAMILIES]
    laws += [random_law(np.random.default_rng(seed)) for seed in range(40)]
    laws += [mw.Normal(mean=1, sd=sd) for sd in (2, np.nextafter(2, 3))]
    laws += [mw.dist_independent(laws[:2]), mw.dist_independent(laws[1::-1])]
    prints = [mw.fingerprint(d) for d in laws]
    assert len(set(prints)) == len(set(laws))
    assert prints == [mw.fingerprint(mw.from_json(d.to_json())) for d in laws]
    assert mw.fingerprint(mw.Gamma(shape=2, rate=4)) == mw.fingerprint(
        mw.Distribution("gammadistribution", [0.25, 2])
    )


@pytest.mark.parametrize("kind", FITS)
def test_a_fit_keeps_its_fingerprint_when_it_is_saved(kind):
    fit = FITS[kind]()
    reordered = json.dumps(json.loads(fit.to_json()), sort_keys=True)
    copies = [mw.from_json(fit.to_json()), mw.from_json(reordered), pickle.loads(pickle.dumps(fit))]
    assert {mw.fingerprint(copy) for copy in copies} == {mw.fingerprint(fit)}
    assert mw.fingerprint(fit) != mw.fingerprint(fit.distribution)


def test_a_fit_is_the_same_however_its_model_and_data_are_spelled():
    plain = mw.fit_mle(mw.model_mixture(["Gamma", "Normal"], X))
    model = mw.model_mixture(["GammaDistribution", "normal"], missing="drop", fixed={}, free=[])
    other = mw.fit_mle(model, mw.Observations([*X, np.nan]))
    assert mw.fingerprint(other) == mw.fingerprint(plain)


@pytest.mark.parametrize("name", ["log_likelihood", "bic", "covariance"])
def test_the_last_bit_of_a_result_shows(name):
    fit = FITS["one family"]()
    saved = json.loads(fit.to_json())
    saved["fit"][name] = np.nextafter(saved["fit"][name], np.inf).tolist()
    assert mw.fingerprint(mw.from_json(json.dumps(saved))) != mw.fingerprint(fit)


def test_the_documented_definition_gives_a_distributions_fingerprint():
    numbers = b"".join(b"n" + struct.pack("<d", x) for x in (1, 2))
    content = b"{kt6:familyt6:Normalkt10:parameters" + numbers + b"}"
    assert mw.fingerprint(mw.Normal(mean=1, sd=2)) == hashlib.sha256(content).hexdigest()
