"""The Python surface: arguments, results, errors, saved forms and SciPy."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import mixwell as mw
from tools import from_registry

D = mw.Gamma(shape=2, scale=3)
SAVED = Path(__file__).with_name("saved")


def test_results_have_the_form_of_the_argument():
    assert type(D.cdf(1)) is type(D.cdf(np.float32(1))) is type(D.cdf(np.array(1))) is float
    assert D.cdf(np.ones((2, 0, 3))).shape == (2, 0, 3)
    series = D.cdf(pd.Series([1, None], index=["a", "b"], dtype="Int64"))
    assert series.index.tolist() == ["a", "b"]
    assert series.isna().tolist() == [False, True]
    grid = np.arange(12.0).reshape(3, 4)
    assert np.array_equal(D.cdf(grid.T[::2]), D.cdf(grid).T[::2])
    assert np.isnan(D.cdf(np.ma.array([1, 2], mask=[0, 1]))).tolist() == [False, True]
    assert D.probability([[0], [1]], [2, 3]).shape == (2, 2)


def test_spellings_of_one_law():
    assert D == mw.Distribution("gamma", [3, 2]) == mw.GammaDistribution(shape=2, rate=1 / 3)
    assert mw.Distribution("P", [2]).parameters == {"rate": 2, "shift": 0}
    assert mw.GEV(location=0, scale=1, xi=0.1).parameters["kappa"] == -0.1
    assert mw.LogNormal(meanlog=1, sdlog=2).median() == pytest.approx(np.e)
    assert (D.ppf(0.3), D.logsf(1), D.return_level(50)) == (
        D.quantile(0.3),
        D.log_sf(1),
        D.isf(0.02),
    )
    assert D.rvs((2, 3), random_state=1).ravel().tolist() == D.random(6, seed=1).tolist()
    assert mw.distribution_names("structured")[:5] == [
        "TruncatedDistribution", "Mixture", "CompetingRisks", "Empirical", "KernelDensity",
    ]  # fmt: skip


def test_seeds():
    assert D.random(3).tolist() != D.random(3).tolist()
    first, second = (D.random(3, np.random.default_rng(5)) for _ in range(2))
    assert first.tolist() == second.tolist()


def test_distributions_are_immutable():
    with pytest.raises(AttributeError, match="immutable"):
        D.family = "Normal"
    data = np.array([1.0, 2, 4])
    kde, model = mw.dist_kde(data), mw.model_univariate("Normal", data)
    data[:] = 0
    assert (kde.support(), mw.fit_mle(model).parameters["mean"]) == ((1, 4), pytest.approx(7 / 3))


def nested(depth):
    d = D
    for _ in range(depth):
        d = mw.dist_mixture([d], [1])
    return d


def doubled(depth):
    return D if depth == 0 else mw.dist_mixture([doubled(depth - 1)] * 2, [0.5, 0.5])


@pytest.mark.parametrize(
    "message,attempt",
    [
        ("sd must be positive.*-1", lambda: mw.Normal(mean=0, sd=-1)),
        ("mean must be finite, not nan", lambda: mw.Normal(mean=np.nan, sd=1)),
        ("rate must be positive.*0", lambda: mw.Exponential(rate=0)),
        ("missing sd", lambda: mw.Normal(mean=0)),
        ("only the parameters.*kappa .or xi", lambda: mw.GEV(location=0, scale=1, shape=1)),
        ("scale or rate, not both", lambda: mw.Gamma(shape=1, scale=1, rate=1)),
        ("n must be a whole number.*2.5", lambda: mw.Binomial(n=2.5, p=0.5)),
        ("min must be below max.*min=2", lambda: mw.Uniform(min=2, max=1)),
        ("2 parameters .mean, sd., not 3", lambda: mw.Distribution("Normal", [1, 2, 3])),
        ("no family 'Gauss'.*Normal", lambda: mw.Distribution("Gauss", [0, 1])),
        ("dist_mixture", lambda: mw.Distribution("Mixture", [0.5, 0.5])),
        ("from 0 to 1, not 1.5", lambda: D.quantile([0.5, 1.5])),
        ("at least 1, not 0.5", lambda: D.return_level(0.5)),
        ("real numbers", lambda: D.cdf(["a"])),
        ("real numbers", lambda: D.cdf(1j)),
        ("whole number", lambda: D.random(-1)),
        ("seed must be a whole number", lambda: D.random(1, seed=-1)),
        ("sum to 0.8", lambda: mw.dist_mixture([D, D], [0.5, 0.3])),
        ("from 0 to 1, not -0.5", lambda: mw.dist_mixture([D, D], [-0.5, 1.5])),
        ("one weight per component", lambda: mw.dist_mixture([D], [0.5, 0.5])),
        ("zero_inflated=True", lambda: mw.dist_mixture([D], [1], zero_weight=0.1)),
        ("must be a distribution", lambda: mw.dist_mixture(["Normal"], [1])),
        ("no probability from min=-2", lambda: mw.dist_truncated(D, -2, -1)),
        ("no greater than max", lambda: mw.dist_truncated(D, 2, 1)),
        ("bandwidth", lambda: mw.dist_kde([0.7] * 5)),
        ("position 1", lambda: mw.dist_kde([1, np.nan, 2])),
        ("empty", lambda: mw.dist_kde([])),
        ("kernel must be one of", lambda: mw.dist_kde([1, 2], kernel="box")),
        ("beyond the bounds", lambda: mw.dist_kde([-1, 2], bounds=(0, np.inf))),
        ("p_descending=True", lambda: mw.dist_empirical([1, 2], [0.9, 0.1])),
        ("only from counts", lambda: mw.dist_convolution([D])),
        ("only from counts", lambda: mw.dist_compound(mw.Poisson(rate=1), mw.Poisson(rate=1) / 2)),
        ("at most 65536 values", lambda: mw.dist_convolution([mw.Poisson(rate=1e9)] * 2)),
        ("other than 0", lambda: 0 * D),
        ("at most 32 deep", lambda: nested(33)),
        ("at most 100000", lambda: doubled(30)),
        ("threads must be a whole number", lambda: mw.set_threads(0)),
        ("not valid JSON", lambda: mw.from_json(D.to_json()[:-3])),
        ("not written by mixwell", lambda: mw.from_json("[1]")),
        (
            "version 99.*upgrade",
            lambda: mw.from_json(D.to_json().replace('"version":1', '"version":99')),
        ),
        ("nested too deeply", lambda: mw.from_json("[" * 1_000_000)),
        ("scale must be positive", lambda: mw.from_json(D.to_json().replace("3.0", "-3.0"))),
    ],
)
def test_bad_input_names_its_cause(message, attempt):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_the_deepest_nesting_survives_saving():
    assert mw.from_json(nested(32).to_json()).median() == D.median()


def test_nearly_normalised_weights():
    assert mw.dist_mixture([D] * 3, [0.1, 0.2, 0.7]).weights.tolist() == [0.1, 0.2, 0.7]
    assert mw.dist_mixture([D] * 3, [0.3333333] * 3).weights == pytest.approx(
        [1 / 3] * 3, rel=1e-15
    )


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.json")), ids=lambda path: path.stem)
def test_saved_json_opens_whole(path):
    assert json.loads(mw.from_json(path.read_text()).to_json()) == json.loads(path.read_text())


def test_saved_pickle_opens_whole():
    d, *pairs = pickle.loads((SAVED / "version1.pickle").read_bytes())
    assert d == D
    for model, fit in pairs:
        assert mw.fit_mle(model).parameters == pytest.approx(fit.parameters, rel=1e-8)


def test_a_saved_fit_can_do_all_that_the_original_could():
    x = D.random(80, seed=1)
    fit = mw.fit_mle(
        mw.model_mixture(["Gamma", "Weibull"], mw.Observations(x, right_censored=x > 9))
    )
    for copy in (mw.from_json(fit.to_json()), pickle.loads(pickle.dumps(fit))):
        assert copy.distribution == fit.distribution
        assert copy.summary() == fit.summary()
        assert copy.covariance.tobytes() == fit.covariance.tobytes()
        assert copy.goodness_of_fit() == fit.goodness_of_fit()
        assert mw.fit_mle(copy.model).parameters == fit.parameters


def test_scipy_accepts_a_continuous_law():
    mixture = mw.dist_mixture([D, mw.Normal(mean=20, sd=1)], [0.6, 0.4])
    twin, x = mixture.to_scipy(), mixture.random(300, seed=1)
    assert stats.kstest(x, twin.cdf).pvalue > 0.01
    assert stats.probplot(x, dist=twin)[1][2] > 0.98
    assert twin.icdf(0.3) == twin.ppf(0.3) == mixture.quantile(0.3)
    assert (twin.mean(), twin.variance(), twin.std()) == (
        mixture.mean(),
        mixture.var(),
        pytest.approx(mixture.std()),
    )
    assert stats.truncate(twin, 2, 9).cdf(5) == pytest.approx(
        mw.dist_truncated(mixture, 2, 9).cdf(5)
    )
    assert stats.Mixture([twin, stats.Normal()]).cdf(0.0) == pytest.approx(0.25)
    assert twin.sample(5, rng=1).shape == twin.rvs(size=5, random_state=1).shape == (5,)


def test_scipy_accepts_counts_and_atoms():
    poisson = mw.Poisson(rate=3).to_scipy()
    assert poisson.pmf(np.arange(5)) == pytest.approx(stats.poisson.pmf(np.arange(5), 3))
    assert poisson.interval(0.9) == stats.poisson.interval(0.9, 3)
    assert mw.dist_mixture([D], [1], True, 0.3).to_scipy().cdf(0.0) == 0.3


def test_importing_loads_no_heavy_package():
    code = "import sys, mixwell; sys.exit(bool({'pandas', 'scipy', 'sklearn'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_generated_files_are_current():
    assert from_registry.STUB.read_text() == from_registry.stub()
    assert from_registry.MANUAL.read_text() == from_registry.manual()
