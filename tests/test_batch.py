import numpy as np
import pandas as pd
import pytest

import mixwell as mw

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
