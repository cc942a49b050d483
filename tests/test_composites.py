"""Composites against mpmath and closed forms, out to the far tails."""

import mpmath as mp
import numpy as np
import pytest
from scipy import special, stats

import mixwell as mw

mp.mp.dps = 60
STANDARD = mw.Normal(mean=0, sd=1)
KERNELS = {
    "Gaussian": (stats.norm.pdf, stats.norm.cdf),
    "Epanechnikov": (
        lambda u: stats.beta.pdf(u, 2, 2, -1, 2),
        lambda u: stats.beta.cdf(u, 2, 2, -1, 2),
    ),
    "Triangular": (
        lambda u: stats.triang.pdf(u, 0.5, -1, 2),
        lambda u: stats.triang.cdf(u, 0.5, -1, 2),
    ),
    "Uniform": (lambda u: stats.uniform.pdf(u, -1, 2), lambda u: stats.uniform.cdf(u, -1, 2)),
}


def close(want, rel=1e-12):
    return pytest.approx(np.array(want, dtype=float), rel=rel, abs=0)


def normals(*parts):
    return mw.dist_mixture([mw.Normal(mean=m, sd=s) for _, m, s in parts], [w for w, _, _ in parts])


@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
@pytest.mark.parametrize("z", [-200, -30, -2, 1.5, 60, 500])
def test_mixture_tails(z, unit):
    parts = [(0.75, 0, unit), (0.25, 4 * unit, 2 * unit)]
    d, x = normals(*parts), z * unit
    lower, upper = (
        sum(w * mp.ncdf(side * (mp.mpf(x) - m) / s) for w, m, s in parts) for side in (1, -1)
    )
    assert d.log_pdf(x) == close(mp.log(sum(w * mp.npdf(x, m, s) for w, m, s in parts)))
    assert d.log_cdf(x) == close(mp.log(lower) if lower < upper else mp.log1p(-upper))
    assert d.log_sf(x) == close(mp.log(upper) if upper < lower else mp.log1p(-lower))
    if min(lower, upper) > 1e-300:
        assert (d.quantile(float(lower)) if lower < upper else d.isf(float(upper))) == close(x)


@pytest.mark.parametrize("gap", [10, 30, 200])
def test_median_between_distant_components(gap):
    # The tails balance where both are the same number of sds away.
    assert normals((0.5, 0, 1), (0.5, gap, 3)).median() == close(gap / 4)


def test_quantile_is_the_least_point_of_a_flat_stretch():
    d = mw.dist_mixture([mw.Uniform(min=0, max=1), mw.Uniform(min=5, max=6)], [0.5, 0.5])
    assert (d.median(), d.isf(0.5), (-d).median()) == pytest.approx((1, 1, -5), abs=1e-15)


def test_modes_of_a_narrow_peak_beside_a_wide_one():
    d = normals((0.9, 0, 3), (0.1, 9, 0.05))

    def slope(x):
        return 0.1 * x * mp.npdf(x, 0, 3) + 40 * (x - 9) * mp.npdf(x, 9, 0.05)

    peak = mp.findroot(slope, (8.99, 9), solver="anderson")
    assert d.modes() == pytest.approx([0, float(peak)], abs=1e-8)
    assert d.mode() == d.modes()[1]


def test_posterior_classes_and_labels():
    d = normals((0.3, 0, 1), (0.7, 4, 1))
    assert d.posterior(2.0) == close([0.3, 0.7])
    assert d.posterior([[-1e3], [1e3]]).tolist() == [[[1, 0]], [[0, 1]]]
    assert d.classify([-1, 5, np.nan]).tolist() == [0, 1, -1]
    x, labels = d.random(20_000, seed=1, labels=True)
    assert np.array_equal(x, d.random(20_000, seed=1))
    assert (labels.mean(), x[labels == 1].mean()) == pytest.approx((0.7, 4), abs=0.03)
    assert d.distances()[0, 1] == close(2 * mp.ncdf(2) - 1)


def test_zero_inflation_keeps_a_components_own_zeros():
    d = mw.dist_mixture([mw.Poisson(rate=2)], [1], zero_inflated=True, zero_weight=0.3)
    assert d.pmf(0) == close(0.3 + 0.7 * mp.exp(-2))
    assert (d.cdf(-1), d.mean()) == (0, pytest.approx(1.4))


def test_zero_augmented_density():
    d = mw.dist_mixture([mw.Gamma(shape=0.5, scale=2)], [1], zero_inflated=True, zero_weight=0.3)
    assert (d.pdf(0), d.quantile(0.3), d.mode(), d.posterior(0).tolist()) == (0.3, 0, 0, [0, 1])
    assert d.quantile(0.65) == close(stats.chi2.median(1))
    parts = -0.3 * np.log(0.3) - 0.7 * np.log(0.7) + 0.7 * stats.chi2.entropy(1)
    assert d.entropy() == close(parts, 1e-9)


@pytest.mark.parametrize(
    "low,high", [(-1, 2), (9, 10), (45, np.inf), (-np.inf, -300), (1, 1 + 1e-9)]
)
def test_truncated_normal(low, high):
    def mass(a, b):
        return mp.ncdf(-mp.mpf(a)) - mp.ncdf(-mp.mpf(b)) if a > 0 else mp.ncdf(b) - mp.ncdf(a)

    d, kept = mw.dist_truncated(STANDARD, low, high), mass(low, high)
    mean = (mp.npdf(low) - mp.npdf(high)) / kept
    edges = sum(side * x * mp.npdf(x) for side, x in [(1, low), (-1, high)] if np.isfinite(x))
    x = d.quantile(0.3)
    assert d.cdf(x) == close(mass(low, x) / kept, 1e-10)
    assert d.pdf(x) == close(mp.npdf(x) / kept, 1e-10)
    assert d.mean() == close(mean)
    assert d.var() == close(1 + edges / kept - mean**2, 1e-6)


def test_truncated_counts_include_both_ends():
    d = mw.dist_truncated(mw.Poisson(rate=3.5), 2, 9)
    masses = stats.poisson.pmf(np.arange(2, 10), 3.5)
    assert d.pmf(np.arange(2, 10)) == close(masses / masses.sum())
    assert mw.dist_truncated(mw.Poisson(rate=3.5), 1.5, 9.5).support() == (2, 9)


def test_truncation_decides_which_moments_exist():
    cauchy, pareto = mw.Cauchy(location=0, scale=1), mw.Pareto(scale=1, shape=2.01)
    assert np.isnan(cauchy.mean())
    assert mw.dist_truncated(cauchy, min=0).mean() == np.inf
    assert mw.dist_truncated(cauchy, 0, 1e9).mean() == close(
        mp.log(1 + mp.mpf(1e18)) / (2 * mp.atan(1e9)), 1e-10
    )
    assert mw.dist_truncated(pareto, min=3).var() == close(9 * 2.01 / (1.01**2 * 0.01), 1e-9)


@pytest.mark.parametrize("a", [-30, 1e-3, 1.5, 30])
@pytest.mark.parametrize("width", [1e-13, 1e-7, 1e-3])
def test_narrow_intervals(a, width):
    low, high = sorted([-abs(mp.mpf(a)), -abs(mp.mpf(a + width))])
    assert STANDARD.log_probability(a, a + width) == close(mp.log(mp.ncdf(high) - mp.ncdf(low)))


def test_hazard_far_beyond_underflow():
    x = np.array([0.5, 50, 1e6, 1e30])
    assert mw.Weibull(scale=2, shape=3).hazard(x) == close(3 / 8 * x**2, 1e-10)
    assert STANDARD.hazard(1e5) == close(mp.npdf(1e5) / mp.ncdf(-1e5), 1e-10)
    assert mw.Geometric(p=0.2).hazard([0, 7]) == close([0.2, 0.2])


@pytest.mark.parametrize("minimum", [True, False])
@pytest.mark.parametrize("dependency", ["Independent", "PerfectlyPositive", "PerfectlyNegative"])
def test_competing_risks_follow_their_copula(minimum, dependency):
    d = mw.dist_competing_risks([STANDARD, mw.Normal(mean=0.5, sd=2)], minimum, dependency)
    side = -1 if minimum else 1
    for x in (-25, -3, -0.2, 0.7, 4, 25):
        with mp.workdps(400):
            u, v = mp.ncdf(side * mp.mpf(x)), mp.ncdf(side * (x - mp.mpf(0.5)) / 2)
            both = {"Independent": u * v, "PerfectlyPositive": min(u, v)}.get(
                dependency, max(u + v - 1, 0)
            )
            assert (d.sf(x), d.cdf(x))[::-side] == close([both, 1 - both], 1e-11)


def test_least_of_exponentials_and_of_uniforms():
    least = mw.dist_competing_risks([mw.Exponential(rate=2), mw.Exponential(rate=3)])
    assert (least.mean(), least.hazard(1e3), least.isf(1e-300)) == close(
        [0.2, 5, 60 * np.log(10)], 1e-10
    )
    assert mw.dist_competing_risks(
        [mw.Uniform(min=0, max=1), mw.Uniform(min=0, max=5)]
    ).support() == (0, 1)


def test_empirical_curve_has_atoms_at_its_ends():
    d = mw.dist_empirical([1, 2, 4], [0.1, 0.5, 0.8])
    assert d.pmf([1, 2, 4]) == close([0.1, 0, 0.2])
    assert d.cdf([0.9, 1, 2, 4]).tolist() == [0, 0.1, 0.5, 1]
    assert d.cdf(3) == close(stats.norm.cdf(stats.norm.ppf(0.8) / 2))
    assert d.quantile([0.05, 0.5, 0.9]).tolist() == [1, 2, 4]
    assert mw.dist_empirical([1, 2, 4], [0.9, 0.5, 0.2], p_descending=True).cdf(3) == close(
        d.cdf(3)
    )


def test_empirical_curve_from_zero_to_one_and_from_a_sample():
    assert mw.dist_empirical([0, 2], [0, 1]).var() == close(1 / 3)
    d = mw.dist_empirical([3, 1, 2, 2], p_transform="None")
    assert d.cdf([1, 1.5, 2]) == close([1 / 8, 2 / 8, 5 / 8])
    assert d.mean() == close(2)


@pytest.mark.parametrize("kernel", KERNELS)
def test_kde_is_the_kernel_sum(kernel):
    rng = np.random.default_rng(0)
    data = np.concatenate([rng.normal(size=3000), rng.normal(9, 0.1, 500).round(1), [1e4]])
    weights, x = rng.random(len(data)), np.append(rng.uniform(-7, 13, 200), 1e4 + 0.1)
    d = mw.dist_kde(data, kernel, 0.3, bounded_by_data=False, weights=weights)
    (density, cdf), u = KERNELS[kernel], (x[:, None] - data) / 0.3
    assert d.pdf(x) == close(np.average(density(u), 1, weights) / 0.3, 1e-11)
    assert d.cdf(x) == close(np.average(cdf(u), 1, weights), 1e-11)
    assert d.sf(x) == close(np.average(cdf(-u), 1, weights), 1e-11)


LARGE_SAMPLES = {
    "normal": lambda rng: rng.normal(size=20_000),
    "sharp ends": lambda rng: rng.uniform(-2, 2, 20_000),
    "ties": lambda rng: rng.normal(size=20_000).round(2),
    "outliers": lambda rng: np.append(rng.standard_cauchy(20_000), [1e300, -1e15]),
    "offset": lambda rng: 1e9 + rng.normal(size=20_000),
    "two clumps": lambda rng: rng.normal(0, 0.02, 20_000) + rng.choice([-1.5, 1.5], 20_000),
}


@pytest.mark.parametrize("kind", LARGE_SAMPLES)
def test_gaussian_kde_of_unsorted_data_keeps_relative_accuracy(kind):
    data = LARGE_SAMPLES[kind](np.random.default_rng(1))
    d, x = mw.dist_kde(data, bandwidth=0.1, bounded_by_data=False), np.linspace(-12, 12, 41) + 0.013
    x += round(np.median(data), -3)
    u = np.clip((x[:, None] - data) / 0.1, -1e100, 1e100)
    for got, terms in [
        (d.log_pdf(x) + np.log(0.1), stats.norm.logpdf(u)),
        (d.log_cdf(x), special.log_ndtr(u)),
        (d.log_sf(x), special.log_ndtr(-u)),
    ]:
        want = special.logsumexp(terms, axis=1) - np.log(len(data))
        assert got == pytest.approx(want, rel=1e-14, abs=2e-14)


@pytest.mark.parametrize("kind", LARGE_SAMPLES)
@pytest.mark.parametrize("bandwidth", [None, 0.05])
def test_kde_bits_depend_on_neither_order_nor_history(kind, bandwidth):
    rng = np.random.default_rng(2)
    data = LARGE_SAMPLES[kind](rng)
    data = data[np.abs(data) < 1e100]
    x = np.median(data) + np.linspace(-9, 9, 301)
    d, (values, counts) = (
        mw.dist_kde(data, bandwidth=bandwidth),
        np.unique(data, return_counts=True),
    )
    want = d.pdf(x), d.cdf(x), d.quantile(0.3)
    for other in [
        mw.dist_kde(rng.permutation(data), bandwidth=bandwidth),
        mw.dist_kde(values, bandwidth=bandwidth, weights=counts),
        mw.from_json(d.to_json()),
    ]:
        assert other.quantile(0.3) == want[2]
        assert np.array_equal(other.cdf(x[::-1])[::-1], want[1])
        assert np.array_equal([other.pdf(point) for point in x], want[0])
    if bandwidth is None:
        assert d.bandwidth == close(data.std(ddof=1) * (4 / (3 * len(data))) ** 0.2)


def test_gaussian_kde_logs_outlast_underflow():
    d = mw.dist_kde([0, 1, 1], bandwidth=0.5, bounded_by_data=False)
    assert d.log_pdf(100) == close(mp.log((mp.npdf(100, 0, 0.5) + 2 * mp.npdf(100, 1, 0.5)) / 3))
    assert d.log_cdf(-100) == close(mp.log((mp.ncdf(-200) + 2 * mp.ncdf(-202)) / 3))


def test_kde_bounded_by_data_keeps_the_plain_density():
    bounded, whole = (mw.dist_kde([1, 2, 6], bounded_by_data=flag) for flag in (True, False))
    assert bounded.support() == (1, 6)
    assert bounded.pdf(9) == whole.pdf(9) > 0
    assert bounded.cdf(3) == close(whole.probability(1, 3) / whole.probability(1, 6))
    assert mw.dist_mixture([bounded], [1]).pdf(3) == close(whole.pdf(3) / whole.probability(1, 6))


def test_kde_reflects_at_its_bounds():
    data, x = np.array([0.1, 0.4, 0.95]), np.linspace(0, 1, 7)
    images = np.concatenate([sign * data + 2 * k for sign in (1, -1) for k in range(-6, 7)])
    want = stats.norm.pdf(x[:, None], images, 0.7).sum(axis=1) / 3
    assert mw.dist_kde(data, bandwidth=0.7, bounds=(0, 1)).pdf(x) == close(want)


def test_bandwidth_rules():
    x = np.random.default_rng(3).gamma(2, size=150)
    n, sd, robust = len(x), x.std(ddof=1), min(x.std(ddof=1), stats.iqr(x) / 1.34)
    for rule, want in [
        (None, sd * (4 / 3) ** 0.2),
        ("silverman", 0.9 * robust),
        ("scott", 1.06 * robust),
    ]:
        assert mw.dist_kde(x, bandwidth=rule).bandwidth == close(want * n**-0.2)
    assert mw.dist_kde(x, weights=[2] * n) == mw.dist_kde(np.repeat(x, 2))
    assert mw.dist_kde(x, weights=[1 / n] * n).bandwidth == close(mw.dist_kde(x).bandwidth)


def test_sheather_jones_solves_its_equation():
    x = np.random.default_rng(3).gamma(2, size=150)
    n, scale = len(x), min(x.std(ddof=1), stats.iqr(x) / 1.349)

    def roughness(order, g):
        u = (x[:, None] - x) / g
        hermite = np.polynomial.HermiteE.basis(order)(u)
        return np.sum(hermite * stats.norm.pdf(u)) / (n * (n - 1) * g ** (order + 1))

    h = mw.dist_kde(x, bandwidth="sheather-jones").bandwidth
    ratio = roughness(4, 1.24 * scale * n ** (-1 / 7)) / -roughness(6, 1.23 * scale * n ** (-1 / 9))
    pilot = 1.357 * ratio ** (1 / 7) * h ** (5 / 7)
    assert h == close((2 * np.sqrt(np.pi) * n * roughness(4, pilot)) ** -0.2, 1e-8)


SUMS = {  # each beside a family that is the same law
    "poissons": (
        lambda: mw.dist_convolution(
            [mw.Poisson(rate=2), mw.Poisson(rate=30, shift=-3), mw.Poisson(rate=1e-3)]
        ),
        lambda: mw.Poisson(rate=32.001, shift=-3),
    ),
    "binomials": (
        lambda: mw.dist_convolution([mw.Binomial(n=40, p=0.3)] * 3),
        lambda: mw.Binomial(n=120, p=0.3),
    ),
    "geometrics": (
        lambda: mw.dist_convolution([mw.Geometric(p=0.2)] * 2),
        lambda: mw.NegativeBinomial(size=2, p=0.2),
    ),
    "large": (
        lambda: mw.dist_convolution([mw.Poisson(rate=2000)] * 2),
        lambda: mw.Poisson(rate=4000),
    ),
    "thinned poisson": (lambda: thinned(mw.Poisson(rate=40)), lambda: mw.Poisson(rate=10)),
    "thinned binomial": (
        lambda: thinned(mw.Binomial(n=90, p=0.5)),
        lambda: mw.Binomial(n=90, p=0.125),
    ),
    "thinned negative binomial": (
        lambda: thinned(mw.NegativeBinomial(size=0.6, mean=8)),
        lambda: mw.NegativeBinomial(size=0.6, mean=2),
    ),
    "thinned composite": (
        lambda: thinned(mw.dist_truncated(mw.Poisson(rate=4))),
        lambda: mw.Poisson(rate=1),
    ),
}


def thinned(count):
    return mw.dist_compound(count, mw.Bernoulli(p=0.25))


@pytest.mark.parametrize("name", SUMS)
def test_sums_of_counts(name):
    d, same = (make() for make in SUMS[name])
    x = np.concatenate(
        [same.quantile([1e-200, 1e-9, 0.3]), same.isf([0.3, 1e-9, 1e-300]), [same.isf(1e-300) + 50]]
    )
    for function in ("pmf", "log_pmf", "cdf", "sf", "log_cdf", "log_sf"):
        assert getattr(d, function)(x) == pytest.approx(
            getattr(same, function)(x), rel=1e-10, abs=1e-305
        ), function
    assert d.isf([0.3, 1e-100]).tolist() == same.isf([0.3, 1e-100]).tolist()
    assert d.moments() == pytest.approx(same.moments(), rel=1e-9)


def test_compound_of_a_mixture_with_gaps():
    count = mw.dist_mixture([mw.Poisson(rate=3)], [1], zero_inflated=True, zero_weight=0.2)
    d = mw.dist_compound(count, mw.Deterministic(value=2))
    assert d.pmf(np.arange(9)) == close(count.pmf(np.arange(9) / 2))


def test_spliced_tail():
    body, tail = mw.LogNormal(meanlog=0, sdlog=1), mw.GPD(location=3, scale=2, xi=0.25)
    d = mw.dist_spliced(body, tail, 3)
    assert d.cdf([1, 3]) == close(body.cdf([1, 3]))
    assert d.sf([5, 1e30]) == close(body.sf(3) * tail.sf([5, 1e30]))
    assert mw.dist_spliced(body, tail, 3, tail_weight=0.01).isf(1e-4) == close(tail.isf(0.01))
    assert d.moments()["kurtosis"] == np.inf


@pytest.mark.parametrize("weight", [1e-12, 0.1, 0.9])
def test_spliced_quantiles_come_from_the_pieces(weight):
    d = mw.dist_spliced(mw.Uniform(min=0, max=1), mw.Exponential(location=5, scale=1), 3, weight)
    p = np.array([1e-200, 1e-13, 2e-12, 0.05, 0.3, 0.5, 0.7, 0.95, 1 - 1e-13])

    def want(p, q):
        return np.where(q < weight, 5 + np.log(weight / np.maximum(q, 1e-300)), p / (1 - weight))

    assert d.quantile(p) == close(want(p, 1 - p))
    assert d.isf(p) == close(want(1 - p, p))
    assert d.isf([weight, 0, 1]).tolist() == [1, np.inf, 0]


def test_arithmetic():
    assert (2 * STANDARD + 1).cdf(3) == STANDARD.cdf(1)
    assert (np.float64(2) * STANDARD) / 2 - 0 == STANDARD
    mirrored = 1 - mw.Poisson(rate=2) * 0.1
    atoms = 1 - 0.1 * np.arange(9)
    assert mirrored.pmf(atoms) == close(stats.poisson.pmf(np.arange(9), 2))
    assert mirrored.cdf(atoms) == close(stats.poisson.sf(np.arange(9) - 1, 2))
    assert mirrored.quantile(mirrored.cdf(atoms)).tolist() == atoms.tolist()
    with pytest.raises(TypeError):
        STANDARD + STANDARD


def test_summary_has_the_measures_of_concentration():
    rows = dict(
        line.strip().rsplit(maxsplit=1)
        for line in mw.Exponential(scale=2).summary().splitlines()[1:]
    )
    assert float(rows["mean absolute deviation"]) == close(4 / np.e, 1e-5)
    assert float(rows["concentration (Gini)"]) == 0.5
    assert float(rows["entropy (nats)"]) == close(1 + np.log(2), 1e-5)


def test_a_quantile_is_found_where_scaled_counts_are_denser_than_doubles():
    counts, heavy = 1.1 - 0.3 * mw.Geometric(p=0.15), mw.Cauchy(location=5, scale=2)
    p = np.geomspace(1e-200, 1e-20, 19)
    found = mw.dist_mixture([counts, heavy], [0.5, 0.5]).quantile(p)
    np.testing.assert_allclose(found, -1 / (np.pi * p), rtol=1e-12)


@pytest.mark.parametrize("n", [3, 10, 49, 1000])
def test_a_count_over_a_whole_number_has_its_atoms_at_the_quotients(n):
    count, k = mw.Binomial(n=n, p=0.3), np.arange(n + 1)
    for d, atoms in [
        (count / n, k / n),
        (count / -n, k / -n),
        ((count + 1) / n, (k + 1) / n),
        (count / n * 3, 3 * k / n),
        (count / 7 / n, k / (7 * n)),
        (1 - count / n, (n - k) / n),
    ]:
        for law in (d, mw.from_json(d.to_json())):
            assert np.array_equal(law.pmf(atoms), count.pmf(k))
            assert np.isin(law.random(50, seed=1), atoms).all()
            assert law.support() == (atoms.min(), atoms.max())
    assert np.array_equal((count / n).cdf(k / n), count.cdf(k))


def test_arithmetic_with_unsigned_numbers():
    d = mw.Normal(mean=0, sd=1)
    assert (d - np.uint8(3)).mean() == -3
    assert (np.uint8(3) - d).mean() == 3
    assert (d / np.float32(10)).std() == 0.1


@pytest.mark.parametrize("n", [3, 10])
def test_a_shift_after_a_division_keeps_its_value(n):
    count = mw.Poisson(rate=3)
    for shift in np.arange(1, 300) / 100:
        d = count / n + shift
        assert d.parameters["shift"] == shift
        assert d.pmf(shift) == count.pmf(0)
