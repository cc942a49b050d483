"""Intervals, goodness of fit and model choice."""

import numpy as np
import pytest
from scipy import optimize, stats

import mixwell as mw

X = mw.Normal(mean=10, sd=2).random(40, seed=1)
NORMAL = mw.fit_mle(mw.model_univariate("Normal", X))
TWO = mw.dist_mixture([mw.Gamma(shape=9, scale=1), mw.Gamma(shape=60, scale=0.5)], [0.6, 0.4])
Z = stats.norm.isf(0.05)


def test_delta_intervals_of_a_normal():
    mean, sd = X.mean(), X.std()
    found = NORMAL.confint(0.9, "delta")
    assert found["mean"] == pytest.approx(mean + np.array([-Z, Z]) * sd / np.sqrt(40))
    assert found["sd"] == pytest.approx(sd * np.exp(np.array([-Z, Z]) / np.sqrt(80)))
    k = stats.norm.ppf(0.99)
    want = mean + k * sd + np.array([-Z, Z]) * sd * np.sqrt((1 + k * k / 2) / 40)
    assert NORMAL.quantile_interval(0.99, 0.9, "delta") == pytest.approx(want, rel=1e-7)


def test_profile_interval_of_a_normal_mean():
    half = X.std() * np.sqrt(np.expm1(Z * Z / 40))
    assert NORMAL.confint(0.9).method == "profile"
    assert NORMAL.confint(0.9)["mean"] == pytest.approx(
        (X.mean() - half, X.mean() + half), rel=1e-7
    )
    assert NORMAL.quantile_interval(0.5, 0.9) == pytest.approx(
        (X.mean() - half, X.mean() + half), rel=1e-6
    )


@pytest.mark.parametrize("p", [0.01, 0.99, 0.9999])
def test_profile_of_a_gev_quantile_matches_a_reparameterised_fit(p):
    x = mw.GEV(location=100, scale=30, xi=0.1).random(80, seed=3)
    fit = mw.fit_mle(mw.model_univariate("GEV", x))

    def loss(v, level):
        location = level - stats.genextreme.ppf(p, v[1], 0, np.exp(v[0]))
        return min(
            -mw.GEV(location=location, scale=np.exp(v[0]), kappa=v[1]).log_likelihood(x), 1e9
        )

    for level in fit.quantile_interval(p, 0.9, "profile"):
        start = [np.log(fit.parameters["scale"]), fit.parameters["kappa"]]
        starts = [start, [start[0], -0.3], [start[0], 0]]
        best = min(
            optimize.minimize(loss, s, (level,), "Nelder-Mead", tol=1e-7).fun for s in starts
        )
        assert 2 * (fit.log_likelihood + best) == pytest.approx(Z * Z, abs=1e-3)


def test_profile_of_each_mixture_parameter_drops_by_the_right_amount():
    model = mw.model_mixture(["Gamma", "Gamma"], x := TWO.random(150, seed=1))
    fit = mw.fit_mle(model)
    for name, ends in fit.confint(0.9, "profile").items():
        for end in ends:
            held = mw.fit_mle(
                mw.model_mixture(["Gamma", "Gamma"], x, fixed={name: end}), start=fit.distribution
            )
            assert 2 * (fit.log_likelihood - held.log_likelihood) == pytest.approx(Z * Z, abs=1e-4)


def test_methods_agree_on_a_large_censored_sample():
    x = mw.Weibull(scale=10, shape=1.5).random(1500, seed=2)
    limits = np.random.default_rng(0).uniform(0, 30, 1500)
    fit = mw.fit_mle(
        mw.model_univariate(
            "Weibull", mw.Observations(np.minimum(x, limits), right_censored=x > limits)
        )
    )
    delta = np.array(fit.quantile_interval([0.1, 0.9], method="delta"))
    for method in ("profile", "bootstrap"):
        found = np.array(fit.quantile_interval([0.1, 0.9], method=method, replicates=400))
        assert np.all(abs(found - delta) < 0.12 * (delta[1] - delta[0]))


def test_intervals_of_a_count_quantile_are_whole():
    fit = mw.fit_mle(mw.model_univariate("Poisson", x := mw.Poisson(rate=50).random(20, seed=1)))
    for method in ("delta", "profile"):
        rates = fit.confint(0.9, method)["rate"]
        assert fit.quantile_interval(0.9, 0.9, method) == pytest.approx(
            stats.poisson.ppf(0.9, rates), abs=1
        )
    assert fit.confint()["shift"] == (0, 0)
    assert fit.confint()["rate"][0] < x.mean()


def test_irregular_fits_use_the_bootstrap():
    fit = mw.fit_mle(mw.model_univariate("Uniform", X))
    found = fit.confint(0.9)
    assert (found.method, found.replicates, found.failed) == ("bootstrap", 999, 0)
    assert found["max"] == pytest.approx(
        (X.max(), X.max() + np.ptp(X) * (1 - 0.1 ** (1 / 40))), abs=0.06
    )
    assert found == fit.confint(0.9) != fit.confint(0.9, seed=1)
    with pytest.raises(ValueError, match="method='bootstrap'"):
        fit.confint(method="delta")


def test_failed_replicates_are_counted():
    fit = mw.fit_mle(mw.model_univariate("Gamma", [0] * 9 + [1, 2, 4], zero_inflated=True))
    found = fit.confint(method="bootstrap", replicates=400)
    assert found.failed == pytest.approx(400 * stats.binom.cdf(1, 12, 0.25), abs=25)
    assert f"{found.failed} of 400 replicates failed" in repr(found)


def test_statistics_match_their_definitions():
    d, n, found = NORMAL.distribution, 40, NORMAL.goodness_of_fit()
    u, i = d.cdf(np.sort(X)), np.arange(n) + 0.5
    assert found == pytest.approx(
        {
            "quantile_rmse": np.sqrt(np.mean((np.sort(X) - d.quantile(i / n)) ** 2)),
            "kolmogorov_smirnov": stats.kstest(u, "uniform").statistic,
            "anderson_darling": -n - np.mean(2 * i * (np.log(u) + np.log1p(-u[::-1]))),
            "cramer_von_mises": stats.cramervonmises(u, "uniform").statistic,
        },
        rel=1e-9,
    )


@pytest.mark.parametrize("how", ["exact", "censored", "rounded", "truncated"])
def test_p_values_tell_the_right_family_from_a_wrong_one(how):
    x = mw.LogNormal(meanlog=2, sdlog=0.7).random(400, seed=5)
    data = {
        "exact": x,
        "censored": mw.Observations(np.minimum(x, 15), right_censored=x > 15),
        "rounded": mw.Observations(x.round(), resolution=1),
        "truncated": mw.Observations(x[x > 2], truncated_below=2),
    }[how]
    right, wrong = (
        mw.fit_mle(mw.model_univariate(name, data)).goodness_of_fit(99)["anderson_darling_p_value"]
        for name in ("LogNormal", "Gumbel")
    )
    assert wrong == 0.01 < right


def test_deviance_and_chi_square_of_the_horse_kicks():
    counts = np.array([109, 65, 22, 3, 1])  # von Bortkiewicz (1898)
    fit = mw.fit_mle(mw.model_univariate("Poisson", mw.Observations(np.arange(5), weights=counts)))
    found, expected = fit.goodness_of_fit(), 200 * stats.poisson.pmf(np.arange(5), 0.61)
    pooled = stats.chisquare([109, 65, 22, 4], [*expected[:3], 200 - expected[:3].sum()], ddof=1)
    assert found["saturated_log_likelihood"] == pytest.approx(counts @ np.log(counts / 200))
    assert found["deviance"] == pytest.approx(2 * counts @ np.log(counts / expected))
    assert (
        found["chi_square"],
        found["chi_square_p_value"],
        found["chi_square_df"],
    ) == pytest.approx((*pooled, 2))


def test_summary_of_a_count_mixture_divides_the_sample():
    x = mw.dist_mixture([mw.Poisson(rate=1), mw.Poisson(rate=60)], [0.3, 0.7]).random(200, seed=1)
    report = mw.fit_mle(mw.model_mixture(["P", "P"], x)).summary()
    row = next(
        line.split() for line in report.splitlines() if line.strip().startswith("component 1")
    )
    assert list(map(float, row[2:5])) == pytest.approx(
        [len(x[x < 20]), x[x < 20].mean(), x[x < 20].var(ddof=1)], rel=1e-5
    )
    for words in ("deviance", "chi-square", "optimal classification", "BICc", "Distances"):
        assert words in report


def test_compare_ranks_every_candidate():
    ranking = mw.compare(x := TWO.random(300, seed=2))
    table = ranking.table
    assert len(table) == 10 + 55 + 3  # all but Beta
    assert table["bic"].dropna().is_monotonic_increasing
    assert table["akaike_weight"].sum() == pytest.approx(1)
    assert len(ranking.best.distribution.components) == 2
    assert ranking.best.goodness_of_fit()["quantile_rmse"] == table["quantile_rmse"][0]
    row = table.index[table["model"] == "Gamma + Gamma"][0]
    assert ranking.fits[row].parameters == mw.fit_mle(mw.model_mixture(["Gamma"] * 2, x)).parameters


def test_compare_reports_failures_and_takes_given_mixtures():
    table = mw.compare(X - 10, ["Normal", "Gamma", ["Normal", "Logistic"]], 1).table
    assert table["model"].tolist() == ["Normal", "Normal + Logistic", "Gamma"]
    assert table["status"].iloc[-1] == "invalid_data"


def test_compare_never_ranks_densities_against_masses():
    counts = mw.dist_mixture([mw.Poisson(rate=6)], [1], True, 0.3).random(500, seed=1)
    with pytest.raises(ValueError, match="kind='counts'"):
        mw.compare(counts)
    with pytest.raises(ValueError, match="mass functions"):
        mw.compare(counts, ["Poisson", "Normal"], max_components=1)
    assert mw.compare(counts, kind="counts").table["model"][0] == "zero-inflated Poisson"


def test_likelihood_ratio_test():
    one, two = (mw.fit_mle(mw.model_mixture(["Gamma"] * k, TWO.random(80, seed=1))) for k in (1, 2))
    found = mw.likelihood_ratio_test(one, replicates=49)
    assert found["statistic"] == pytest.approx(2 * (two.log_likelihood - one.log_likelihood))
    assert found["p_value"] == 1 / 50
    assert mw.likelihood_ratio_test(one, two, replicates=49) == found
    assert mw.likelihood_ratio_test(NORMAL, replicates=49)["p_value"] > 0.05


@pytest.mark.parametrize("failures", [[20, 25, 30], [10, 25], [12]])
@pytest.mark.parametrize("p", [0.1, 0.99])
def test_profile_under_heavy_censoring(failures, p):
    t = np.array(failures + [36.0] * 30)
    fit = mw.fit_mle(
        mw.model_univariate("Weibull", data := mw.Observations(t, right_censored=t == 36))
    )

    def loss(log_shape, level):
        scale = level / (-np.log1p(-p)) ** np.exp(-log_shape)
        return min(-mw.Weibull(scale=scale, shape=np.exp(log_shape)).log_likelihood(data), 1e9)

    for level in fit.quantile_interval(p, 0.9):
        best = min(loss(s, level) for s in np.linspace(-4, 4, 4000))
        assert 2 * (fit.log_likelihood + best) == pytest.approx(Z * Z, abs=0.01)


def test_intervals_near_an_estimated_end_cover():
    model, hits = mw.model_univariate("Uniform"), []
    for seed in range(60):
        fit = mw.fit_mle(model, mw.Uniform(min=0, max=1).random(50, seed=seed))
        lower, upper = fit.quantile_interval(0.99, replicates=99, seed=seed + 99)
        hits.append(lower <= 0.99 <= upper)
    assert np.mean(hits) > 0.8
    assert fit.goodness_of_fit(39)["anderson_darling_p_value"] > 0.025


def test_intervals_of_a_boundary_fit():
    none = mw.fit_mle(mw.model_univariate("Binomial", [0] * 20, fixed={"n": 5}))
    assert none.confint(0.9)["p"] == pytest.approx((0, -np.expm1(-Z * Z / 200)), rel=1e-5)
    x = stats.norm.ppf((np.arange(12) + 0.5) / 12)
    coincident = mw.fit_mle(mw.model_mixture(["Normal"] * 2, x, fixed={"sd": 1.5})).confint()
    assert (coincident["weight_1"], coincident["mean_1"]) == ((0, 1), (-np.inf, np.inf))


def test_compare_passes_over_fits_against_a_pole_and_refuses_lone_point_masses():
    assert mw.compare([1.2, 3.4, 2.2, 3.3]).best.converged
    with pytest.raises(ValueError, match="point masses"):
        mw.compare(X, ["Normal", ["Deterministic", "Normal"]])
