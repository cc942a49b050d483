"""Every entry point gives the right answer or a clear error, whatever array it is fed."""

import numpy as np
import pandas as pd
import pytest

import mixwell as mw

GAMMA = mw.Gamma(shape=9, scale=3)
MIXTURE = mw.dist_mixture([GAMMA, mw.Normal(mean=70, sd=6)], [0.5, 0.5])
PAIR = mw.MultivariateNormal([40, 50], [[400, 90], [90, 300]])
PAIRS = mw.dist_mixture([PAIR, mw.dist_independent([GAMMA, MIXTURE])], [0.5, 0.5])
TWO_NORMALS = mw.model_mixture(["Normal"] * 2)
X = np.round(MIXTURE.random(48, seed=4))  # whole, so that every type holds them exactly
ROWS = X.reshape(-1, 2)

POINTWISE = {
    name: getattr(MIXTURE, name)
    for name in (
        *("pdf", "log_pdf", "pmf", "log_pmf", "cdf", "log_cdf", "sf", "log_sf"),
        *("hazard", "cumulative_hazard", "return_level", "posterior", "classify"),
    )
} | {
    "probability": lambda x: MIXTURE.probability(x, 80),
    "log_probability": lambda x: MIXTURE.log_probability(10, x),
}
OF_A_SAMPLE = {
    "log_likelihood": MIXTURE.log_likelihood,
    "linear_moments": mw.linear_moments,
    "kde": lambda x: mw.dist_kde(x).cdf(X),
    "kde weights": lambda x: mw.dist_kde(X, weights=x).cdf(X),
    "empirical": lambda x: mw.dist_empirical(x).cdf(X),
    "mle": lambda x: mw.Distribution.fit("GEV", x).cdf(X),
    "lmom": lambda x: mw.Distribution.fit("Gumbel", x, "lmom").cdf(X),
    "mom": lambda x: mw.Distribution.fit("Normal", x, "mom").cdf(X),
    "fit_mle": lambda x: mw.fit_mle(TWO_NORMALS, x).log_likelihood,
    "weights": lambda x: GAMMA.log_likelihood(mw.Observations(X, weights=x)),
    "censored": lambda x: mw.fit_mle(TWO_NORMALS, mw.Observations(x, right_censored=X > 75)).aic,
    "intervals": lambda x: GAMMA.log_likelihood(mw.Observations.intervals(x, X + 99)),
    "compare": lambda x: mw.compare(x, ["Normal", "Gumbel"], 1).best.bic,
    "covariance of two": lambda x: mw.covariance(x, X),
    "histogram": lambda x: mw.plot.chart(None, "histogram", x)["panels"][0]["layers"][0]["y"],
}
OF_ROWS = {
    "joint pdf": PAIRS.pdf,
    "joint cdf": PAIRS.cdf,
    "joint sf": PAIRS.sf,
    "any_exceeds": PAIRS.any_exceeds,
    "box": lambda x: PAIRS.probability([0, 0], x),
    "mahalanobis": PAIR.mahalanobis,
    "joint posterior": PAIRS.posterior,
}
OF_A_TABLE = {
    "joint log_likelihood": PAIRS.log_likelihood,
    "correlation": mw.correlation,
    "joint fit": lambda x: mw.fit_mle(mw.model_multivariate("MultivariateNormal", x)).aic,
    "joint compare": lambda x: mw.compare(x, ["diagonal"]).best.bic,
}
ENTRY_POINTS = POINTWISE | OF_A_SAMPLE | OF_ROWS | OF_A_TABLE
entry_points = pytest.mark.parametrize("name", ENTRY_POINTS)


def data_for(name):
    return ROWS if name in OF_ROWS | OF_A_TABLE else X


def in_pandas(x, dtype):
    return (pd.Series if x.ndim == 1 else pd.DataFrame)(x).astype(dtype)


def layouts(x):
    frozen = x.copy()
    frozen.flags.writeable = False
    unaligned = np.frombuffer(b"\0" + x.tobytes(), offset=1).reshape(x.shape)
    yield from (frozen, unaligned, x.repeat(3, axis=-1)[..., ::3], x[::-1].copy()[::-1])
    yield from (np.asfortranarray(x), np.ma.masked_array(x), x.tolist())
    yield from (x.astype(dtype) for dtype in ("f2", "f4", ">f8", "g", "i1", "u8", "O"))
    yield from (in_pandas(x, dtype) for dtype in ("Float32", "Int64", "float64[pyarrow]"))


def outcome(name, x):
    """The result as an array, or the message of a refusal."""
    try:
        return np.asarray(ENTRY_POINTS[name](x), float)
    except (ValueError, mw.FitError) as error:
        assert len(str(error).split()) >= 4
        return str(error)


@entry_points
def test_type_and_layout_do_not_matter(name):
    wanted = outcome(name, data_for(name))
    assert np.isfinite(wanted).any() or name == "log_pmf"
    for x in layouts(data_for(name)):
        np.testing.assert_array_equal(outcome(name, x), wanted)


@entry_points
def test_masked_and_missing_entries_count_as_nan(name):
    x = data_for(name).copy()
    x.flat[4] = np.nan
    wanted = outcome(name, x)
    if name in POINTWISE | OF_ROWS:
        row = 4 if x.ndim == 1 else 2
        np.testing.assert_array_equal(wanted[row], -1 if name == "classify" else np.nan)
        whole = outcome(name, data_for(name))
        np.testing.assert_array_equal(np.delete(wanted, row, 0), np.delete(whole, row, 0))
    elif name == "histogram":
        np.testing.assert_array_equal(wanted, outcome(name, np.delete(x, 4)))
    elif name in ("log_likelihood", "intervals"):
        assert np.isnan(wanted)
    else:
        assert isinstance(wanted, str)
    masked = np.ma.masked_array(data_for(name), np.isnan(x))
    for other in (masked, in_pandas(x, "Int64"), np.where(np.isnan(x), None, x).tolist()):
        np.testing.assert_array_equal(outcome(name, other), wanted)


@entry_points
def test_extreme_values_never_give_a_silent_nan(name):
    random = np.random.default_rng(len(name))
    for value in (np.inf, -np.inf, 1e308, -1e308, 5e-324, 1e-310, 0):
        for share in (0.05, 0.5, 1):
            x = data_for(name)
            found = outcome(name, np.where(random.random(x.shape) < share, value, x))
            assert isinstance(found, str) or not np.isnan(found).any(), (value, share)


@entry_points
def test_empty_and_misshapen_arrays(name):
    empty = outcome(name, data_for(name)[:0])
    if name in POINTWISE | OF_ROWS:
        assert len(empty) == 0
    else:
        assert isinstance(empty, str) or (name == "log_likelihood" and empty == 0)
    wrong = [["a", "b"], [[1, 2], [3]], X.astype(complex), X.astype("M8[D]"), {"a": {}}]
    if name not in POINTWISE:
        wrong.append(X.reshape(4, 4, 3))
    for x in wrong:
        assert isinstance(outcome(name, x), str), x


@pytest.mark.parametrize("power", [-1060, -1000, -500, 500, 1000, 1016])
@pytest.mark.parametrize("families", [["Normal"], ["Gamma"], ["GEV"], ["LogNormal", "Weibull"]])
def test_a_fit_in_extreme_units_is_the_same_fit_or_is_refused(families, power):
    model, p = mw.model_mixture(families), [0.1, 0.5, 0.9]
    wanted = mw.fit_mle(model, X).distribution.quantile(p)
    try:
        found = mw.fit_mle(model, np.ldexp(X, power)).distribution.quantile(p)
    except ValueError as error:
        assert abs(power) > 500
        assert "rescale" in str(error)
    else:
        np.testing.assert_allclose(np.ldexp(found, -power), wanted, rtol=1e-6)
