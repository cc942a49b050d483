"""The engine's threads, Python's threads and fork, alone and together."""

import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mixwell as mw
from mixwell._core import call

MIXTURE = mw.dist_mixture([mw.Gamma(shape=2, scale=1), mw.Normal(mean=9, sd=1)], [0.5, 0.5])
MODEL = mw.model_mixture(["Gamma", "Normal"])
LEVELS = np.linspace(0, 1, 20_000)
X = MIXTURE.random(3000, seed=1)
COUNTS = [mw.Poisson(rate=30), mw.NegativeBinomial(size=2, p=0.1)]


@pytest.fixture(autouse=True)
def four_threads():
    before = mw.engine_info()["threads"]
    mw.set_threads(4)
    yield
    mw.set_threads(before)


def quantile_bytes(_=None):
    return mw.from_json(MIXTURE.to_json()).quantile(LEVELS).tobytes()


def test_every_case_runs_on_several_threads():
    assert mw.self_check()


@pytest.mark.parametrize(
    "make",
    [
        lambda: mw.from_json(MIXTURE.to_json()),
        lambda: mw.dist_kde(X),
        lambda: mw.dist_kde(X, "Epanechnikov"),
        lambda: mw.dist_convolution(COUNTS),
        lambda: mw.Poisson(rate=300),
        lambda: mw.Beta(alpha=2, beta=3),
    ],
    ids=lambda make: make().family,
)
def test_python_threads_may_race_to_fill_a_distributions_tables(make):
    def work(d):
        x = d.quantile(LEVELS)
        return mw.fingerprint([x, d.log_sf(x), d.pdf(x), d.random(len(x), seed=1)]), d.mean()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(work, [make()] * 6)) == {work(make())}


def test_python_threads_may_fit_at_once():
    def work(_):
        fit, table = mw.fit_mle(MODEL, X), mw.fit_many(MODEL, X.reshape(-1, 60))
        ends = fit.quantile_interval(0.9)
        return mw.fingerprint(fit), mw.fingerprint(table["log_likelihood"]), ends.lower

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(4))) == {work(None)}


def test_stopped_work_leaves_the_pool_in_order():
    def stop(_):
        raise TimeoutError

    wanted, fit = quantile_bytes(), mw.fit_mle(MODEL, X)
    with pytest.raises(TimeoutError):
        call("goodness_of_fit", stop, fit=fit, replicates=10**6, seed=0)
    assert quantile_bytes() == wanted


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_the_pool_survives_a_fork_even_while_it_works():
    wanted, fit = quantile_bytes(), mw.fit_mle(MODEL, X)
    with ThreadPoolExecutor(1) as background:
        busy = background.submit(fit.goodness_of_fit, 60)
        time.sleep(0.02)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map_async(quantile_bytes, range(2)).get(60) == [wanted, wanted]
        assert busy.result() == fit.goodness_of_fit(60)
