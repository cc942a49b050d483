import time

import dask
import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from distributed import Client, LocalCluster

import mixwell as mw

from .test_batch import GUMBEL, MODEL, RECORDS, TRUTH, assert_same, network

OPTIONS = {"quantiles": 0.9, "weights": "count", "right_censored": "over"}


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        LocalCluster(host="127.0.0.1", **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def never_computed():
    return dask.config.set(scheduler=lambda *_, **__: pytest.fail("this was computed"))


def split(frame, parts):
    with dask.config.set({"dataframe.convert-string": False}):
        return dd.from_pandas(frame, npartitions=parts)


@pytest.mark.parametrize("by", ["season", "site", ["site", "season"]])
def test_records_that_span_partitions(client, by):
    frame = network(2)
    with never_computed():
        lazy = mw.fit_many([GUMBEL, MODEL], split(frame, 7), "peak", by, **OPTIONS)
        lazy.optimize()
    want = mw.fit_many([GUMBEL, MODEL], frame, "peak", by, **OPTIONS)
    assert_same(lazy.compute(scheduler="threads"), want)
    assert_same(client.compute(lazy).result(), want)


@pytest.mark.parametrize("chunks", [{"x": 1}, {"year": 7}, {"year": 30, "y": 2}])
def test_chunked_xarray(client, chunks):
    peaks = xr.DataArray(RECORDS.T.reshape(60, 4, 5), dims=["year", "x", "y"]).copy()
    peaks[:, 0, 0] = np.nan
    options = {"dim": "year", "return_periods": 50, "weights": peaks["year"] % 3}
    with never_computed():
        lazy = mw.fit_many(MODEL, peaks.chunk(chunks), **options)
    xr.testing.assert_identical(client.compute(lazy).result(), mw.fit_many(MODEL, peaks, **options))


def test_a_dask_array():
    with never_computed():
        lazy = mw.fit_many(MODEL, da.from_array(RECORDS, (6, 25)), right_censored=RECORDS > 12e3)
    assert_same(lazy.compute(), mw.fit_many(MODEL, RECORDS, right_censored=RECORDS > 12e3))


def test_what_cannot_be_lazy_is_refused():
    frame = split(pd.DataFrame({"site": [1] * 9, "class": np.arange(9) % 3}), 2)
    with pytest.raises(ValueError, match="needs both column"):
        mw.fit_many(GUMBEL, frame)
    with pytest.raises(ValueError, match="depend on the data"):
        mw.fit_many(mw.model_univariate("Categorical"), frame, "class", "site").compute()


def test_a_task_keeps_to_its_own_thread():
    before = mw.engine_info()["threads"]
    mw.set_threads(4)
    lazy = mw.fit_many(MODEL, da.from_array(np.tile(RECORDS, (150, 1))))
    process, thread = time.process_time(), time.thread_time()
    lazy.compute(scheduler="synchronous")
    process, thread = time.process_time() - process, time.thread_time() - thread
    mw.set_threads(before)
    assert thread > 0.8 * process


def test_a_worker_is_stopped_mid_run(client):
    peaks = TRUTH.random(240_000, seed=3)
    frame = pd.DataFrame({"site": np.arange(len(peaks)) % 4000, "peak": peaks})

    def stop_when_fitting():
        """The worker's process ends without warning, in the middle of a fit."""
        import os

        from mixwell._batch_run import Job

        Job.table = lambda *_: os._exit(1)

    first = min(client.nthreads())
    client.run(stop_when_fitting, workers=[first])
    result = client.compute(mw.fit_many(MODEL, split(frame, 12), "peak", "site"))
    assert_same(result.result(timeout=120), mw.fit_many(MODEL, frame, "peak", "site"))
    assert first not in client.nthreads()
