import _thread
import threading
import time
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray as xr

import mixwell as mw
from mixwell import _long_table, _records

GUMBEL = mw.model_univariate("Gumbel")
MODEL = mw.model_mixture(["LogNormal", "LogNormal"])
TRUTH = MODEL.distribution([0.6, 0.4, 3.26, 0.1, 3.9, 0.2])
RECORDS = TRUTH.random(20 * 60, seed=1).reshape(20, 60)


def test_a_row_has_the_bits_of_a_single_fit():
    table = mw.fit_many(MODEL, RECORDS, quantiles=[0.99])
    for x, (_, row) in zip(RECORDS, table.iterrows(), strict=True):
        fit = mw.fit_mle(MODEL, x)
        assert row[fit.parameter_names].to_dict() == fit.parameters
        assert (row["log_likelihood"], row["bic"]) == (fit.log_likelihood, fit.bic)
        assert row["se_sd_log10_2"] == fit.standard_errors["sd_log10_2"]
        assert row["q0.99"] == fit.distribution.quantile(0.99)
        assert MODEL.distribution(row) == fit.distribution


def test_every_layout_gives_the_same_table():
    sites = [f"{i:03}" for i in range(20, 0, -1)]
    want = mw.fit_many(MODEL, RECORDS).set_axis(sites)
    long = pd.DataFrame({"site": np.tile(sites, 60), "peak": RECORDS.T.ravel()})
    pd.testing.assert_frame_equal(
        mw.fit_many(MODEL, long, column="peak", by="site"), want, check_names=False
    )
    pd.testing.assert_frame_equal(mw.fit_many(MODEL, pd.DataFrame(RECORDS.T, columns=sites)), want)
    pd.testing.assert_frame_equal(
        mw.fit_many(MODEL, dict(zip(sites, RECORDS.tolist(), strict=True))), want
    )


def test_a_bad_record_has_a_status_and_disturbs_no_other():
    records = [[], [-1, *RECORDS[0]], [5] * 9 + [7] * 9, [np.nan, *RECORDS[1]]]
    table = mw.fit_many(MODEL, records)
    assert table["status"].tolist() == ["invalid_data", "invalid_data", "degenerate", "converged"]
    assert "support" in table["message"][1]
    assert table["aic"].isna().tolist() == [True, True, True, False]
    assert table.loc[3, ["nobs", "n_missing", "aic"]].tolist() == [
        60,
        1,
        mw.fit_mle(MODEL, RECORDS[1]).aic,
    ]


def test_no_records():
    assert mw.fit_many(MODEL, []).columns.tolist() == mw.fit_many(MODEL, RECORDS).columns.tolist()


def test_unclear_layouts_are_refused():
    with pytest.raises(ValueError, match="no column 'flow'"):
        mw.fit_many(MODEL, pd.DataFrame({"site": [1], "peak": [1]}), column="flow", by="site")
    with pytest.raises(ValueError, match="fit_mle"):
        mw.fit_many(MODEL, RECORDS[0])


def test_records_may_be_observations():
    censored = mw.Observations(np.minimum(RECORDS[0], 12_000), right_censored=RECORDS[0] > 12_000)
    table = mw.fit_many(MODEL, [censored, RECORDS[1]])
    assert table["aic"].tolist() == [mw.fit_mle(MODEL, data).aic for data in (censored, RECORDS[1])]


@pytest.fixture
def small_slabs(monkeypatch):
    monkeypatch.setattr(_records, "SLAB", 200)
    monkeypatch.setattr(_long_table, "LEAST_PART", 1)


def assert_same(table, want):
    pd.testing.assert_frame_equal(table, want, check_exact=True)


def network(seed, rows=900):
    """Shuffled rows, with missing keys and values."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "site": rng.choice(np.array(["007", "7", "=A1", None], object), rows),
            "season": rng.integers(0, 3, rows) + 2**60,
            "peak": np.where(rng.random(rows) < 0.05, np.nan, rng.gumbel(50, 9, rows)),
            "count": rng.integers(0, 4, rows).astype(float),
            "over": rng.random(rows) < 0.1,
        }
    )
    frame.loc[frame["peak"].isna(), "count"] = np.nan
    return frame


@pytest.mark.parametrize("order", [[], ["site", "season"]], ids=["shuffled", "sorted"])
@pytest.mark.parametrize("library", ["pandas", "categories", "index", "polars", "lazy"])
def test_a_long_table_with_several_keys_weights_and_censoring(small_slabs, library, order):
    frame = network(1).sort_values(order)
    given = {
        "pandas": frame.convert_dtypes,
        "categories": lambda: frame.astype({"site": "category"}),
        "index": lambda: frame.set_index(["season", "site"]),
        "polars": lambda: pl.from_pandas(frame),
        "lazy": lambda: pl.from_pandas(frame).lazy(),
    }[library]()
    by = ["site", "season"]
    table = mw.fit_many(GUMBEL, given, "peak", by, weights="count", right_censored="over")
    groups = frame.groupby(by, sort=False, dropna=False)
    assert table.index.names == by
    for (key, row), (own_key, rows) in zip(table.iterrows(), groups, strict=True):
        assert key[1] == own_key[1]
        assert pd.isna(key[0]) if pd.isna(own_key[0]) else key[0] == own_key[0]
        kept = rows.dropna(subset="peak")
        fit = mw.fit_mle(GUMBEL, mw.Observations(kept["peak"], kept["count"], kept["over"]))
        assert (row["scale"], row["log_likelihood"]) == (
            fit.parameters["scale"],
            fit.log_likelihood,
        )
        assert (row["nobs"], row["n_missing"]) == (fit.nobs, len(rows) - len(kept))


def test_weights_and_flags_follow_every_layout(small_slabs):
    weights, below = np.arange(20 * 60).reshape(20, 60) % 3, RECORDS < 1500
    singles = [
        mw.Observations(x, w, None, b) for x, w, b in zip(RECORDS, weights, below, strict=True)
    ]
    want = mw.fit_many(GUMBEL, singles).astype({"nobs": float})
    for layout in (np.asfortranarray, list, lambda x: pd.DataFrame(x.T), pl.DataFrame):
        x, w, b = (layout(a.T if layout is pl.DataFrame else a) for a in (RECORDS, weights, below))
        table = mw.fit_many(GUMBEL, x, weights=w, left_censored=b)
        assert_same(table.reset_index(drop=True), want)
    with pytest.raises(ValueError, match="weights of record 0 has 59 entries for 60"):
        mw.fit_many(GUMBEL, list(RECORDS), weights=list(weights[:, 1:]))
    with pytest.raises(ValueError, match="must have the shape"):
        mw.fit_many(GUMBEL, RECORDS, weights=weights.T)


def test_masked_and_single_precision_arrays(small_slabs):
    x = RECORDS.astype(np.float32)
    want = mw.fit_many(GUMBEL, np.where(x > 9000, np.nan, x.astype(float)))
    assert_same(mw.fit_many(GUMBEL, np.ma.masked_greater(x, 9000)), want)


@pytest.mark.parametrize("model", [MODEL, [MODEL, GUMBEL], None])
def test_each_kind_of_bad_record_is_reported(model):
    bad = {
        "empty": [],
        "constant": [30.5] * 20,
        "too few": [30.5],
        "every value is missing": [np.nan] * 9,
        "infinite": [np.inf, *RECORDS[0]],
    }
    options = {"quantiles": 0.9, "level": 0.9, "method": "delta"}
    options |= {} if model else {"families": ["Gumbel", "Gamma"]}
    table = mw.fit_many(model, bad | {"good": RECORDS[1]}, **options)
    for cause in bad:
        assert table.loc[cause, "status"] == "invalid_data"
        assert cause in table.loc[cause, "message"]
        assert table.loc[cause, ["bic", "q0.9", "q0.9_upper"]].isna().all()
    assert_same(table.iloc[-1:], mw.fit_many(model, {"good": RECORDS[1]}, **options))


def test_a_bad_weight_or_flag_fails_only_its_record():
    weights, over = np.ones((4, 60)), np.zeros((4, 60))
    weights[0, 5], weights[1, 5], over[2, 5] = -1, np.nan, 2
    table = mw.fit_many(GUMBEL, RECORDS[:4], weights=weights, right_censored=over)
    assert table["status"].tolist() == ["invalid_data"] * 3 + ["converged"]
    assert table["message"][:3].str.contains("position 5").all()


@pytest.mark.parametrize("criterion", ["bic", "aicc"])
def test_the_best_candidate_is_kept(criterion):
    models = [GUMBEL, MODEL, mw.model_mixture(["LogNormal"] * 2, shared=["sd_log10"])]
    titles = ["Gumbel", *(f"LogNormal + LogNormal (candidate {i})" for i in (2, 3))]
    records = [*RECORDS, *mw.Gumbel(location=0, scale=1).random(120, seed=1).reshape(2, 60)]
    table = mw.fit_many(models, records, criterion=criterion)
    assert set(table["model"]) == set(titles)
    for x, (_, row) in zip(records, table.iterrows(), strict=True):
        fits = [mw.fit_mle(model, x) for model in models[: 3 if x.min() > 0 else 1]]
        best = min(fits, key=lambda fit: getattr(fit, criterion))
        assert (row["model"], row[criterion]) == (
            titles[fits.index(best)],
            getattr(best, criterion),
        )
        assert (
            row[["location", "scale", *MODEL.parameter_names]].dropna().to_dict() == best.parameters
        )


def test_no_model_stands_for_the_candidates_of_compare():
    records = [RECORDS[0], RECORDS[1] - 3000, RECORDS[2] / 1e5, np.arange(30) % 7]
    table = mw.fit_many(None, records, quantiles=0.99)
    for x, (_, row) in zip(records[:3], table.iterrows(), strict=False):
        ranking = mw.compare(x)
        assert (row["model"], row["bic"]) == (ranking.table["model"][0], ranking.best.bic)
        assert row["q0.99"] == ranking.best.distribution.quantile(0.99)
    assert "kind='counts'" in table["message"][3]
    counts = mw.fit_many(None, records[3:], kind="counts", max_components=1)
    assert counts["bic"][0] == mw.compare(records[3], kind="counts", max_components=1).best.bic


@pytest.mark.parametrize("method", ["auto", "delta", "profile", "bootstrap"])
def test_intervals_have_the_bits_of_a_single_fit(method):
    options = {"level": 0.9, "method": method, "replicates": 39, "seed": 5}
    table = mw.fit_many(MODEL, RECORDS[:3], quantiles=0.5, return_periods=[100], **options)
    for x, (_, row) in zip(RECORDS, table.iterrows(), strict=False):
        fit = mw.fit_mle(MODEL, x)
        assert row["return_level_100"] == fit.distribution.return_level(100)
        for name, p in [("q0.5", 0.5), ("return_level_100", 1 - 1 / 100)]:
            interval = fit.quantile_interval(p, **options)
            assert (row[f"{name}_lower"], row[f"{name}_upper"]) == interval
            assert row["interval_method"] == interval.method


def test_a_fit_stands_where_its_interval_fails():
    uniform = mw.model_univariate("Uniform")
    row = mw.fit_many(uniform, RECORDS[:1], quantiles=0.5, level=0.9, method="delta").iloc[0]
    assert (row["status"], row["max"]) == ("converged", RECORDS[0].max())
    assert np.isnan(row["q0.5_lower"])
    assert "no intervals: the delta method does not hold" in row["message"]


def test_each_categorical_record_has_its_own_classes(small_slabs):
    model = mw.model_univariate("Categorical")
    records = [[0, 1] * 100, [0, 1, 2, 2] * 50, [0, 1e6] * 100, [0, 0, 0, 1] * 50]
    table = mw.fit_many(model, records)
    np.testing.assert_allclose(table["p_2"], [0, 0.5, np.nan, 0], atol=1e-9)
    assert table["aic"][0] == mw.fit_mle(model, records[0]).aic
    _records.SLAB = 10**6
    assert_same(mw.fit_many(model, records), table)


def test_xarray_along_a_dimension(small_slabs):
    coords = {"location": list("abcd"), "year": np.arange(60), "y": np.arange(5.0)}
    peaks = xr.DataArray(RECORDS.reshape(4, 5, 60).swapaxes(1, 2), coords, list(coords))
    weights = peaks["year"] % 3
    want = mw.fit_many(GUMBEL, RECORDS, quantiles=0.9, weights=weights.to_numpy())
    grid = xr.Dataset({"peak": peaks, "count": weights})
    for found in (
        mw.fit_many(GUMBEL, peaks, quantiles=0.9, weights=weights, dim="year"),
        mw.fit_many(GUMBEL, grid, "peak", quantiles=0.9, weights="count", dim="year"),
    ):
        assert list(found.coords) == ["location", "y"]
        for name, column in want.items():
            variable = found["fit_location" if name == "location" else name]
            assert variable.to_numpy().ravel().tolist() == column.tolist()
    one = mw.fit_many(GUMBEL, peaks[0, :, 0], dim="year")
    assert one["aic"].item() == mw.fit_mle(GUMBEL, RECORDS[0]).aic
    with pytest.raises(ValueError, match="dim must name"):
        mw.fit_many(GUMBEL, peaks, dim="time")


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        ([], {}, "empty"),
        ([GUMBEL, mw.model_univariate("Poisson")], {}, "mass functions"),
        ([GUMBEL, mw.model_univariate("Gamma", zero_inflated=True)], {}, "point masses"),
        (GUMBEL, {"families": ["Gamma"]}, "leave out"),
        (GUMBEL, {"level": 0.9}, "which quantiles"),
        (GUMBEL, {"level": 90, "quantiles": 0.5}, "between 0 and 1"),
        (GUMBEL, {"level": 0.9, "quantiles": 1}, "no interval"),
        (GUMBEL, {"return_periods": 0.01}, "at least 1"),
        (GUMBEL, {"criterion": "best"}, "criterion"),
        (GUMBEL, {"dim": "time"}, "xarray"),
    ],
)
def test_bad_options_are_refused_before_any_work(model, options, message):
    with pytest.raises(ValueError, match=message):
        mw.fit_many(model, [], **options)


def test_progress_is_shown_on_request(capsys):
    mw.fit_many(GUMBEL, RECORDS)
    assert capsys.readouterr().err == ""
    mw.fit_many(GUMBEL, RECORDS, progress=True)
    assert "20/20" in capsys.readouterr().err


def test_ctrl_c_stops_hours_of_work():
    options = {"quantiles": 0.9, "level": 0.9, "method": "bootstrap", "replicates": 100_000}
    threading.Timer(0.3, _thread.interrupt_main).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        mw.fit_many(MODEL, np.tile(RECORDS, (50, 1)), **options)
    assert time.monotonic() - start < 10


def test_a_long_table_is_never_copied_whole(monkeypatch):
    monkeypatch.setattr(_long_table, "LEAST_PART", 1)
    rows = 600_000
    peaks = mw.Gumbel(location=0, scale=1).random(rows, seed=1)
    frame = pd.DataFrame({"site": np.arange(rows) % 1000, "peak": peaks})
    tracemalloc.start()
    mw.fit_many(GUMBEL, frame, "peak", "site")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.7 * frame.memory_usage().sum()
