"""The numbers behind the plots, against closed forms, NumPy and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats

import mixwell as mw
from mixwell.plot import chart

STANDARD = mw.Normal(mean=0, sd=1)


def normal(mean, sd):
    return mw.Normal(mean=mean, sd=sd)


def panel(*arguments, **options):
    (only,) = chart(*arguments, **options)["panels"]
    return only


def layers(found, kind, role):
    return [each for each in found["layers"] if (each["kind"], each["role"]) == (kind, role)]


def layer(found, kind, role):
    (only,) = layers(found, kind, role)
    return only


def notes(found):
    return [each["label"] for each in layers(found, "note", "data")]


def area(bars):
    return np.sum((bars["y"] - bars["base"]) * (bars["right"] - bars["x"]))


def sample_cdf(data, x):
    """The height of the data's staircase just right of each x."""
    steps = layer(panel(None, "cdf", data), "line", "data")
    return steps["y"][np.searchsorted(steps["x"], x, side="right") - 1]


def test_a_mixture_is_drawn_with_its_weighted_components():
    found = panel(mw.dist_mixture([STANDARD, normal(3, 3)], [0.3, 0.7]))
    parts = [lambda x: 0.3 * stats.norm.pdf(x), lambda x: 0.7 * stats.norm.pdf(x, 3, 3)]
    for drawn, part in zip(layers(found, "line", "component"), parts, strict=True):
        assert_allclose(drawn["y"], part(drawn["x"]), rtol=1e-12)
    whole, x = layer(found, "line", "law"), np.linspace(*found["x"]["limits"], 5001)
    assert_allclose(np.interp(x, whole["x"], whole["y"]), parts[0](x) + parts[1](x), atol=2e-4)


def test_a_spike_is_not_missed_and_does_not_flatten_the_rest():
    def with_spike(sd):
        return panel(mw.dist_mixture([STANDARD, normal(0.7123, sd)], [0.9, 0.1]))

    peak = 0.9 * stats.norm.pdf(0.7123) + 0.1 * stats.norm.pdf(0, 0, 0.003)
    assert_allclose(layer(with_spike(0.003), "line", "law")["y"].max(), peak, rtol=1e-4)
    found = with_spike(1e-9)
    assert found["y"]["limits"][1] < 2 < layer(found, "line", "law")["y"].max()
    assert notes(found) == ["The peak is off the scale"]


def test_a_small_remote_component_is_in_view_and_a_heavy_tail_is_not():
    remote = mw.dist_mixture([STANDARD, normal(500, 1)], [0.99, 0.01])
    assert panel(remote)["x"]["limits"][1] > 502
    assert panel(mw.Distribution("Cauchy", [0, 1]))["x"]["limits"][1] < 20


def test_an_infinite_density_has_a_finite_axis():
    found = panel(mw.Gamma(shape=0.3, scale=1))
    assert 1 < found["y"]["limits"][1] < 20
    assert notes(found) == ["The peak is off the scale"]


def test_a_kernel_density_is_drawn_whole():
    data = [1.0, 2.0, 4.5]
    line = layer(panel(mw.dist_kde(data, bandwidth=1)), "line", "law")
    assert line["x"][0] < 0
    assert_allclose(line["y"], stats.norm.pdf(line["x"][:, None], data).mean(axis=1), rtol=1e-9)


def test_masses_cdf_and_hazard_of_counts():
    d, reference = mw.Poisson(rate=3), stats.poisson(3)
    stems = layer(panel(d), "stems", "law")
    assert list(stems["x"]) == list(range(len(stems["x"])))
    assert_allclose(stems["y"], reference.pmf(stems["x"]))
    steps = layer(panel(d, "cdf"), "line", "law")
    assert_allclose(np.interp([1.01, 1.99, 2.01], steps["x"], steps["y"]), reference.cdf([1, 1, 2]))
    hazard = layer(panel(d, "hazard"), "line", "law")
    assert_allclose(hazard["y"], reference.pmf(hazard["x"]) / reference.sf(hazard["x"] - 1))


def test_hazard_of_a_weibull():
    line = layer(panel(mw.Weibull(scale=2, shape=3), "hazard"), "line", "law")
    assert_allclose(line["y"], 1.5 * (np.maximum(line["x"], 0) / 2) ** 2, rtol=1e-9, atol=1e-300)


def test_zeros_stay_out_of_the_bins_and_have_their_own_scale():
    d = mw.dist_mixture([mw.Gamma(shape=2, scale=50)], [1], zero_inflated=True, zero_weight=0.4)
    data = d.random(500, seed=1)
    found = panel(d, "density", data)
    factor = found["right"]["factor"]
    assert_allclose(layer(found, "stems", "law")["y"] * factor, [0.4])
    assert_allclose(layer(found, "points", "data")["y"] * factor, [np.mean(data == 0)])
    assert_allclose(area(layer(found, "bars", "data")), np.mean(data > 0))


@pytest.mark.parametrize("bins", [20, [-5, -1, 0, 0.5, 5]])
def test_a_weighted_histogram_is_numpys(bins):
    rng = np.random.default_rng(1)
    x, weights = rng.normal(size=300), rng.uniform(0, 3, 300)
    bars = layer(panel(None, "density", mw.Observations(x, weights), bins=bins), "bars", "data")
    heights, edges = np.histogram(x, bins, weights=weights, density=True)
    assert_allclose(bars["y"], heights, atol=1e-12)
    assert_allclose(bars["x"], edges[:-1], atol=1e-12)


def test_rounded_values_fall_evenly_into_bins():
    bars = layer(panel(None, "density", np.repeat(np.arange(120) / 10, 5)), "bars", "data")
    assert_allclose(bars["y"][:-1], 1 / 12)


def test_grouped_data_keep_their_classes():
    data = mw.Observations.intervals([0, 10, 30], [10, 30, np.inf], [5, 3, 2])
    found = panel(None, "density", data)
    assert_allclose(layer(found, "bars", "data")["y"], [0.05, 0.015])
    assert notes(found) == ["20% lie above the bins"]


def test_an_outlier_is_noted_and_does_not_squeeze_the_bins():
    found = panel(None, "density", [*STANDARD.random(99, seed=1), 1e9])
    assert found["x"]["limits"][1] < 5
    assert notes(found) == ["1% lie above the bins"]


def test_a_logarithmic_axis_shows_the_density_of_the_logarithm():
    d = mw.Distribution("LogNormal", [2, 0.5])
    found = panel(d, "density", [0, *d.random(99, seed=1)], log=True)
    line, bars = layer(found, "line", "law"), layer(found, "bars", "data")
    assert_allclose(line["y"], stats.norm.pdf(np.log10(line["x"]), 2, 0.5))
    assert_allclose(np.sum(bars["y"] * np.log10(bars["right"] / bars["x"])), 0.99)


def test_counts_are_stacked_by_component():
    d = mw.dist_mixture([mw.Poisson(rate=2), mw.Poisson(rate=9)], [0.4, 0.6])
    x, labels = d.random(400, seed=1, labels=True)
    stacks = layers(panel(d, "density", x, classes=labels), "bars", "data")
    assert len(stacks) == 2
    for k, bars in enumerate(stacks):
        wanted = [np.mean((x == edge + 0.5) & (labels == k)) for edge in bars["x"]]
        assert_allclose(bars["y"] - bars["base"], wanted, atol=1e-12)


def test_qq_and_pp_points_band_and_rmse():
    x = np.sort(np.round(STANDARD.random(30, seed=2), 1))
    i, found = np.arange(1, 31), panel(normal(1, 2), "qq", x, level=0.9)
    quantiles = stats.norm.ppf((i - 0.5) / 30, 1, 2)
    assert_allclose(layer(found, "points", "data")["x"], quantiles)
    assert_allclose(layer(found, "points", "data")["y"], x)
    band = layer(found, "band", "interval")
    assert_allclose(band["base"], stats.norm.ppf(stats.beta.ppf(0.05, i, 31 - i), 1, 2))
    assert_allclose(band["y"], stats.norm.ppf(stats.beta.ppf(0.95, i, 31 - i), 1, 2))
    assert notes(found) == [f"RMSE {np.sqrt(np.mean((x - quantiles) ** 2)):.3g}"]
    points = layer(panel(normal(1, 2), "pp", x), "points", "data")
    assert_allclose([points["x"], points["y"]], [(i - 0.5) / 30, stats.norm.cdf(x, 1, 2)])


def test_pp_of_counts_has_one_point_for_each_value():
    points = layer(panel(mw.Poisson(rate=1), "pp", [0, 0, 1, 3]), "points", "data")
    assert_allclose([points["x"], points["y"]], [[0.5, 0.75, 1], stats.poisson.cdf([0, 1, 3], 1)])


def test_a_normal_qq_line_passes_through_the_quartiles():
    x = mw.Gamma(shape=2, scale=1).random(102, seed=1)
    line = layer(panel(None, "qq", x), "line", "law")
    drawn = np.interp(stats.norm.ppf([0.25, 0.75]), line["x"], line["y"])
    assert_allclose(drawn, np.quantile(x, [0.25, 0.75], method="hazen"))
    assert "extremes" in layer(panel(None, "qq", [0] * 9 + [1]), "line", "law")["label"]


def test_weights_are_repeats():
    weighted = panel(STANDARD, "qq", mw.Observations([0.5, -1, 7, 2], [3, 1, 0, 2]))
    repeated = panel(STANDARD, "qq", [-1, 0.5, 0.5, 0.5, 2, 2])
    for name in "xy":
        assert_allclose(*(layer(each, "points", "data")[name] for each in (weighted, repeated)))


def test_a_large_sample_is_thinned_but_keeps_its_tails_and_its_stragglers():
    x = np.sort([*STANDARD.random(100_000, seed=1), 30, 40, *normal(70, 1).random(100_000, seed=2)])
    points = layer(panel(None, "qq", x), "points", "data")
    assert len(points["x"]) < 3000
    assert {*x[:100], *x[-100:], 30, 40} <= set(points["y"])
    assert_allclose(points["x"], stats.norm.ppf((np.searchsorted(x, points["y"]) + 0.5) / len(x)))


@pytest.mark.parametrize("side", [1, -1])
def test_one_sided_censoring_gives_kaplan_meier(side):
    rng = np.random.default_rng(3)
    t, limit = np.round(rng.weibull(1.5, 200), 2), np.round(rng.uniform(0, 2, 200), 2)
    x, censored = np.minimum(t, limit), t > limit
    wanted = stats.ecdf(stats.CensoredData.right_censored(x, censored)).cdf
    at = np.arange(0.105, 1.2, 0.05)
    if side == 1:
        found = sample_cdf(mw.Observations(x, right_censored=censored), at)
    else:  # a left-censored value may equal its limit, where a right-censored one may not
        found = 1 - sample_cdf(mw.Observations(-x - 1e-6 * censored, left_censored=censored), -at)
    assert_allclose(found, wanted.evaluate(at), atol=1e-12)


def test_a_censored_band_has_greenwoods_width():
    data = mw.Observations([1, 2, 3, 4, 5, 6], right_censored=[0, 1, 0, 0, 1, 0])
    band = layer(panel(STANDARD, "pp", data), "band", "interval")
    survival, greenwood = 5 / 6 * 3 / 4, 1 / 30 + 1 / 12
    p, n = 1 - (5 / 6 + survival) / 2, (1 - survival) / (survival * greenwood)
    assert_allclose(band["x"][1], p)
    assert_allclose(band["y"][1], stats.beta.ppf(0.975, n * p + 0.5, n * (1 - p) + 0.5))


@pytest.mark.parametrize("visits", [1, 4])
def test_a_band_for_overlapping_intervals_holds_its_share(visits):
    rng, law, held = np.random.default_rng(5), mw.Exponential(scale=1), []
    for _ in range(80):
        x, seen = rng.exponential(size=(400, 1)), rng.uniform(0, 3, (400, visits))
        ends = np.where(seen < x, seen, 0).max(1), np.where(seen < x, np.inf, seen).min(1)
        found = panel(law, "pp", mw.Observations.intervals(*ends), level=0.8)
        band, points = layer(found, "band", "interval"), layer(found, "points", "data")
        y = np.interp(band["x"], points["x"], points["y"])
        held.append(np.mean((band["base"] <= y) & (y <= band["y"])))
    assert 0.72 < np.mean(held) < 0.88


def test_bins_hold_their_lower_edge_and_the_last_both():
    x = np.random.default_rng(6).integers(-2, 12, 500) / 2
    found = panel(None, data=x, bins=[0, 1, 2.5, 4])
    shares = np.histogram(x, [0, 1, 2.5, 4])[0] / 500
    assert_allclose(layer(found, "bars", "data")["y"], shares / [1, 1.5, 1.5])
    sides = {"below": x < 0, "above": x > 4}
    assert notes(found) == [f"{rows.mean():.0%} lie {s} the bins" for s, rows in sides.items()]


def test_late_entry_counts_only_those_at_risk():
    data = mw.Observations([2, 3, 5, 6], truncated_below=[0, 0, 2.5, 2.5])
    assert_allclose(sample_cdf(data, [2, 3, 5]), [1 / 2, 1 - 1 / 3, 1 - 1 / 6])


def test_current_status_data_give_the_isotonic_regression():
    rng = np.random.default_rng(4)
    seen = np.sort(rng.uniform(0, 3, 300))
    done = rng.exponential(size=300) < seen
    data = mw.Observations(seen, left_censored=done, right_censored=~done)
    inner = slice(np.argmax(done), 300 - np.argmax(~done[::-1]))
    wanted = optimize.isotonic_regression(done.astype(float)).x
    assert_allclose(sample_cdf(data, seen[inner]), wanted[inner], atol=1e-5)


def test_double_truncation_gives_efron_and_petrosians_estimate():
    rng = np.random.default_rng(5)
    x = np.sort(rng.normal(size=40))
    below, above = x - rng.uniform(0.5, 3, 40), x + rng.uniform(0.5, 3, 40)
    inside, mass = (x >= below[:, None]) & (x <= above[:, None]), np.ones(40)
    for _ in range(5000):
        mass = 1 / (inside.T @ (1 / (inside @ mass)))
        mass /= mass.sum()
    data = mw.Observations(x, truncated_below=below, truncated_above=above)
    assert_allclose(sample_cdf(data, x), np.cumsum(mass), atol=1e-6)


def test_rounding_errors_do_not_make_neighbouring_classes_overlap():
    x = np.arange(1, 31) / 10
    bars = layer(panel(None, "density", mw.Observations(x, resolution=0.1)), "bars", "data")
    assert_allclose(bars["y"], 1 / 3)


def test_truncated_data_meet_the_truncated_law():
    x = np.sort(stats.truncnorm.rvs(1, np.inf, size=50, random_state=1))
    data, p = mw.Observations(x, truncated_below=1), (np.arange(50) + 0.5) / 50
    line = layer(panel(STANDARD, "density", data), "line", "law")
    assert_allclose(line["y"], stats.truncnorm.pdf(line["x"], 1, np.inf))
    points = layer(panel(STANDARD, "qq", data), "points", "data")
    assert_allclose(points["x"], stats.truncnorm.ppf(p, 1, np.inf))
    points = layer(panel(STANDARD, "frequency", data), "points", "data")
    assert_allclose(points["x"], 1 / (stats.norm.sf(1) * (1 - p)))


def test_a_frequency_curve_with_its_observations_and_interval():
    x = mw.Gumbel(location=10, scale=2).random(40, seed=1)
    fit = mw.fit_mle(mw.model_univariate("Gumbel", x))
    found = panel(fit, "frequency")
    line, band = layer(found, "line", "law"), layer(found, "band", "interval")
    assert_allclose(line["y"], stats.gumbel_r.isf(1 / line["x"], *fit.parameters.values()))
    assert_allclose(layer(found, "points", "data")["x"], 40 / (39.5 - np.arange(40)))
    assert_allclose([band["base"], band["y"]], fit.quantile_interval(1 - 1 / band["x"]), rtol=1e-6)
    assert (found["x"]["scale"], found["x"]["tick_labels"][6]) == ("log", "100")


def test_contours_of_a_bivariate_normal():
    mean, covariance = [1, 2], [[1, 1.2], [1.2, 4]]
    d = mw.MultivariateNormal(mean=mean, covariance=covariance)
    reference = stats.multivariate_normal(mean, covariance)
    drawn = layer(panel(d), "contours", "law")
    grid = np.dstack(np.meshgrid(drawn["x"], drawn["y"])).reshape(-1, 2)
    assert_allclose(drawn["z"], reference.pdf(grid))
    # The region above a share s of the peak's height holds 1 - s.
    enclosed = [float(label[:-1]) / 100 for label in drawn["level_labels"]]
    assert_allclose(1 - drawn["levels"] / reference.pdf(mean), enclosed, atol=0.01)
    drawn = layer(panel(d, "cdf", contours=[0.5, 0.25]), "contours", "law")
    assert list(drawn["levels"]) == [0.25, 0.5]
    grid = np.dstack(np.meshgrid(drawn["x"], drawn["y"])).reshape(-1, 2)
    assert_allclose(drawn["z"][::503], reference.cdf(grid[::503]), atol=1e-4)


def test_a_conditional_against_its_marginal():
    d = mw.MultivariateNormal(mean=[0, 0], covariance=[[1, 0.6], [0.6, 1]], names=["a", "b"])
    found = panel(d, "conditional", given={"a": 2})
    marginal, given = layers(found, "line", "law")
    assert_allclose(marginal["y"], stats.norm.pdf(marginal["x"]))
    assert_allclose(given["y"], stats.norm.pdf(given["x"], 1.2, 0.8))
    assert (found["x"]["label"], given["label"]) == ("b", "Given a = 2")


def test_the_marginals_of_a_multivariate_mixture():
    states = [
        mw.dist_independent([mw.Binomial(n=12, p=p), mw.Poisson(rate=rate)])
        for p, rate in [(0.1, 25), (0.9, 2)]
    ]
    _, second = chart(mw.dist_mixture(states, [0.3, 0.7]), "marginals")["panels"]
    line = layer(second, "line", "law")
    assert_allclose(line["y"], [0.3, 0.7] @ stats.poisson.pmf(line["x"], [[25], [2]]))
    assert len(layers(second, "line", "component")) == 2


AWKWARD = {
    "one value": [3.0],
    "constant": [2.5] * 9,
    "missing": [1, np.nan, 2.5, 4],
    "vast": [-1e300, 1e299, 1e300],
    "minute": [1e-300, 3e-300, 4e-300],
    "adjacent doubles": [1, 1 + 2e-16, 1 + 4e-16],
    "extreme weights": mw.Observations([1, 2, 3.5], weights=[1e18, 1, 1e-9]),
    "all censored": mw.Observations([1, 2, 3], right_censored=True),
    "mostly zero": [0] * 95 + [1.5, 2, 3, 4, 1e6],
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("law", [None, STANDARD, mw.Poisson(rate=2)], ids=str)
def test_awkward_data_give_drawable_numbers(name, law):
    for found in chart(law, "all", AWKWARD[name])["panels"]:
        for side in "xy":
            lower, upper = found[side]["limits"]
            assert -np.inf < lower < upper < np.inf
            assert all(np.isfinite(each.get(side, 0)).all() for each in found["layers"])


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((STANDARD, "violin"), {}, "kind must be one of 'all', 'density'"),
        ((STANDARD, "qq"), {}, "Q-Q plot needs data"),
        ((STANDARD,), {"colour": "red"}, "no option 'colour'; the options are name"),
        ((STANDARD,), {"limits": (2, 1)}, "the lower first"),
        ((STANDARD,), {"draws": 5}, "several variables"),
        ((normal(-50, 1),), {"log": True}, "needs positive values"),
        ((None, "density", []), {}, "empty"),
        ((None, "density", [1, np.inf]), {}, "infinite"),
        ((None, "density", [1, 2]), {"bins": 10**9}, "bins"),
        ((None, "density", [1, 2]), {"classes": [0]}, "1 classes for 2 values"),
        ((None, "qq", [1, 2]), {"level": 95}, "level must lie between 0 and 1"),
    ],
)
def test_bad_requests_are_refused(arguments, options, message):
    with pytest.raises(ValueError, match=message):
        chart(*arguments, **options)


def test_fits_to_different_data_are_not_drawn_over_one_sample():
    fits = [mw.fit_mle(mw.model_univariate("Normal", x)) for x in ([1, 2, 4], [1, 2, 5])]
    with pytest.raises(ValueError, match="different data"):
        chart(fits)
