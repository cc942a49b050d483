"""Every family from its mathematical definition, with the parameter cases to tabulate."""

from functools import cache
from itertools import pairwise

from mpmath import exp, inf, log, loggamma, mp, mpf, pi, psi, sqrt

from . import special
from .law import FAMILIES, Law, affine, counts, exponentiated, family, hosking, mapped, tabulated
from .special import beta_tails, gamma_tails, log_beta, normal_cdf

__all__ = ["FAMILIES"]

LOCATION_SCALE = (0, 1), (100, 15), (-3.5, 0.01), (2e-12, 1e-12), (-1e12, 3e12)
SCALE_SHAPE = (1, 1), (3, 2.5), (2, 0.4), (0.5, 30), (1, 1e-3), (1, 1e6), (1e-12, 5), (1e12, 1.5)
NEAR_ZERO = 0, 1e-9, -1e-9, 1e-4, -1e-4
HOSKING = (
    *((0, 1, kappa) for kappa in NEAR_ZERO),
    (100, 30, -0.15),
    (10, 2, 0.3),
    (0, 1e-12, -0.7),
    (1e12, 2e12, 1.5),
)


# Standard forms


def standard_normal():
    return Law(
        mp.npdf,
        lambda z: (normal_cdf(z), normal_cdf(-z)),
        mgf=lambda t: exp(t * t / 2),
        entropy=lambda: log(2 * pi * mp.e) / 2,
    )


def standard_gamma(a):
    return Law(
        lambda x: exp((a - 1) * log(x) - x - loggamma(a)),
        lambda x: gamma_tails(a, x),
        (0, inf),
        mgf=lambda t: (1 - t) ** -a if t < 1 else inf,
        entropy=lambda: a + loggamma(a) + (1 - a) * psi(0, a),
    )


def standard_kappa(h):
    """F = (1 - h exp(-y))^(1/h): Gumbel at h = 0, logistic at -1, exponential at 1."""

    def log_cdf(y):
        if h > 0:
            return special.log1mexp(y - log(h)) / h if y < 1e9 else -exp(-y)
        # The cap keeps exp(-exp(-y)) computable, far below any tabulated probability.
        return mp.log1p(-h * exp(-y)) / h if h else -exp(min(-y, 100))

    def mgf(t):
        if t >= 1 or (h < 0 and h * t >= 1):
            return inf
        if not h:
            return mp.gamma(1 - t)
        return abs(h) ** (t - 1) * exp(log_beta(1 - t, 1 / h if h > 0 else t - 1 / h))

    return Law(
        lambda y: exp((1 - h) * log_cdf(y) - y),
        lambda y: (exp(log_cdf(y)), -mp.expm1(log_cdf(y))),
        (log(h) if h > 0 else -inf, inf),
        mgf=mgf,
        entropy=lambda: mp.diff(mgf, 0) + 1 - h,
    )


# The normal and its relatives


@family(*LOCATION_SCALE)
def normal(mean, sd):
    return affine(standard_normal(), mean, sd)


@family((0, 1), (3.54, 0.358), (1, 1e-6), (0, 5), (-12, 0.2), (12, 0.5))
def log_normal(mean_log10, sd_log10):
    return exponentiated(normal(mean_log10, sd_log10), 10)


@family((1, 1), (100, 15), (1, 1e-6), (1, 1e3), (2e-12, 1e-12), (1e12, 3e12))
def ln_normal(mean, sd):
    variance = mp.log1p((sd / mean) ** 2)
    return exponentiated(normal(log(mean) - variance / 2, sqrt(variance)))


@family(*HOSKING)
def generalized_normal(location, scale, kappa):
    return hosking(standard_normal(), location, scale, kappa)


@family(
    (0, 1, -1, 2), (10, 3, 0, 1e3), (0, 1, 9, 10), (0, 1, -60, -50), (0, 1, 0.5, 0.500001),
    (0, 1, -100, 100), (1e-12, 2e-12, 0, 5e-12), (0, 1e12, -3e12, 1e12),
)  # fmt: skip
def truncated_normal(location, scale, low, high):
    def mass(a, b):
        with mp.extraprec(max(0, -mp.mag((b - a) / scale))):  # a narrow interval cancels
            u, v = (a - location) / scale, (b - location) / scale
            return normal_cdf(-u) - normal_cdf(-v) if u > 0 else normal_cdf(v) - normal_cdf(u)

    total = mass(low, high)
    return Law(
        lambda x: mp.npdf(x, location, scale) / total,
        lambda x: (mass(low, x) / total, mass(x, high) / total),
        (low, high),
    )


@family(
    (0, 1, 0), (0, 1, 1e-9), (0, 1, -1e-4), (0, 1, 1), (10, 2, 4), (0, 1, 1e3), (0, 1e-12, -0.5),
    (1e12, 1e12, -20),
)  # fmt: skip
def skew_normal(location, scale, shape):
    delta = shape / sqrt(1 + shape**2)
    law = Law(
        lambda z: 2 * mp.npdf(z) * normal_cdf(shape * z),
        lambda z: special.skew_normal_tails(z, shape),
        mgf=lambda t: 2 * exp(t * t / 2) * normal_cdf(delta * t),
    )
    return affine(law, location, scale)


@family((1, 1), (3, 0.5), (2, 40), (1, 1e-3), (1, 1e6), (1e-12, 3e-12), (2e12, 1e12))
def inverse_gaussian(mean, shape):
    phi = shape / mean

    def tails(x):
        root = sqrt(phi / x)
        reflected = exp(2 * phi) * normal_cdf(-root * (x + 1))
        return normal_cdf(root * (x - 1)) + reflected, normal_cdf(root * (1 - x)) - reflected

    law = Law(
        lambda x: sqrt(phi / (2 * pi * x**3)) * exp(-phi * (x - 1) ** 2 / (2 * x)),
        tails,
        (0, inf),
        mgf=lambda t: exp(phi * (1 - sqrt(1 - 2 * t / phi))),
        entropy=lambda: log(2 * pi * mp.e / phi) / 2 - 1.5 * exp(2 * phi) * mp.e1(2 * phi),
    )
    return affine(law, 0, mean)


# The gamma and its relatives


@family(*SCALE_SHAPE, (1, 400))
def gamma(scale, shape):
    return affine(standard_gamma(shape), 0, scale)


@family(*SCALE_SHAPE)
def inverse_gamma(scale, shape):
    return mapped(
        standard_gamma(shape),
        lambda y: scale / y if y else inf,
        lambda x: scale / x,
        lambda x: scale / x**2,
        increasing=False,
        raw=lambda k: scale**k / mp.rf(shape - k, k) if k < shape else inf,
        entropy=lambda: shape + log(scale) + loggamma(shape) - (1 + shape) * psi(0, shape),
    )


@family((1,), (2,), (7,), (100,), (1e-3,), (1e6,))
def chi_squared(df):
    return gamma(2, df / 2)


@family((1, 1), (10, 0.5), (1e-3, 1), (1e6, 2), (5, 1e-12), (30, 1e12))
def inverse_chi_squared(df, scale):
    return inverse_gamma(df * scale / 2, df / 2)


@family(
    *((0, 1, skew) for skew in NEAR_ZERO),
    (100, 30, 0.8), (10, 2, -0.03), (1e-12, 2e-12, 6), (1e12, 3e11, -2.5),
)  # fmt: skip
def pearson_type_iii(mean, sd, skew):
    if not skew:
        return normal(mean, sd)
    return affine(standard_gamma(4 / skew**2), mean - 2 * sd / skew, sd * skew / 2)


@family(
    *((1, 0.25, skew) for skew in NEAR_ZERO),
    (3.5, 0.3, 0.4), (3, 0.2, -0.7), (-12, 0.2, 2.5), (12, 0.1, -3),
)  # fmt: skip
def log_pearson_type_iii(mean_log10, sd_log10, skew_log10):
    return exponentiated(pearson_type_iii(mean_log10, sd_log10, skew_log10), 10)


# The kappa distribution and its special cases


@family(
    (0, 1, 0, 0), (0, 1, 1e-9, -1e-9), (0, 1, -1e-4, 1e-9), (0, 1, -1e-9, 1e-4),
    (0, 1, 1e-4, -1e-4), (100, 30, -0.1, 0.4), (10, 2, 0.3, -0.6), (0, 1e-12, -0.4, -1.5),
    (1e12, 2e12, 0.6, 1.8),
)  # fmt: skip
def kappa_four(location, scale, kappa, h):
    return hosking(standard_kappa(h), location, scale, kappa)


@family(*HOSKING)
def generalized_extreme_value(location, scale, kappa):
    return kappa_four(location, scale, kappa, 0)


@family(*HOSKING)
def generalized_pareto(location, scale, kappa):
    return kappa_four(location, scale, kappa, 1)


@family(*HOSKING)
def generalized_logistic(location, scale, kappa):
    return kappa_four(location, scale, kappa, -1)


@family(*LOCATION_SCALE)
def gumbel(location, scale):
    return affine(standard_kappa(0), location, scale)


@family(*LOCATION_SCALE)
def gumbel_min(location, scale):
    return gumbel(location, -scale)


@family(*LOCATION_SCALE, (0, 1e12))
def exponential(location, scale):
    return affine(standard_kappa(1), location, scale)


@family(*LOCATION_SCALE)
def logistic(location, scale):
    return affine(standard_kappa(-1), location, scale)


@family(*SCALE_SHAPE)
def weibull(scale, shape):
    return exponentiated(gumbel_min(log(scale), 1 / shape))


@family((1,), (7.5,), (1e-12,), (1e12,))
def rayleigh(scale):
    return weibull(sqrt(2) * scale, mpf(2))


@family(*SCALE_SHAPE)
def pareto(scale, shape):
    return affine(exponentiated(exponential(0, 1 / shape)), 0, scale)


@family(*SCALE_SHAPE)
def lomax(scale, shape):
    return generalized_pareto(0, scale / shape, -1 / shape)


@family(*SCALE_SHAPE)
def log_logistic(scale, shape):
    return exponentiated(logistic(log(scale), 1 / shape))


# Other laws on the real line


def symmetric(pdf, tail, **summaries):
    """An even density, given its upper tail at z >= 0."""

    def tails(z):
        small = tail(abs(z))
        return (small, 1 - small) if z < 0 else (1 - small, small)

    return Law(pdf, tails, **summaries)


@family(*LOCATION_SCALE)
def laplace(location, scale):
    law = symmetric(
        lambda z: exp(-abs(z)) / 2,
        lambda z: exp(-z) / 2,
        mgf=lambda t: 1 / (1 - t * t),
        entropy=lambda: 1 + log(2),
    )
    return affine(law, location, scale)


@family(*LOCATION_SCALE)
def cauchy(location, scale):
    law = symmetric(
        lambda z: 1 / (pi * (1 + z * z)),
        lambda z: mp.atan2(1, z) / pi,
        raw=lambda k: inf,
        entropy=lambda: log(4 * pi),
    )
    return affine(law, location, scale)


@family(
    (0, 1, 1), (0, 1, 2), (10, 2, 4.5), (0, 1, 200), (0, 1, 1e-3), (0, 1, 1e6), (0, 1e-12, 3),
    (1e12, 2e12, 30),
)  # fmt: skip
def student_t(location, scale, df):
    a, half = df / 2, mpf(0.5)
    norm = log(df) / 2 + log_beta(a, half)

    def raw(k):
        if k >= df:
            return inf
        return 0 if k % 2 else df ** (k // 2) * mp.rf(half, k // 2) / mp.rf(a - k // 2, k // 2)

    law = symmetric(
        lambda t: exp(-(a + half) * log(1 + t * t / df) - norm),
        lambda t: beta_tails(a, half, df / (df + t * t), t * t / (df + t * t))[0] / 2,
        raw=raw,
        entropy=lambda: (a + half) * (psi(0, a + half) - psi(0, a)) + norm,
    )
    return affine(law, location, scale)


@family((8, 1), (5, 0), (3, -2.5), (1, 1e-9), (30, 12), (1e-3, 0.5), (1e6, 2))
def noncentral_t(df, noncentrality):
    def raw(k):
        if k >= df:
            return inf
        return normal(noncentrality, 1).raw(k) * (df / 2) ** (k / 2) * mp.rf(df / 2, -k / 2)

    return Law(
        lambda t: special.noncentral_t_pdf(t, df, noncentrality),
        lambda t: special.noncentral_t_tails(t, df, noncentrality),
        raw=raw,
    )


# Laws on an interval


@family(
    (1, 1), (2, 5), (0.5, 0.5), (40, 300), (1e-3, 1e-3), (1e-3, 8), (1e6, 2e6), (2.5, 1e6),
    (1e6, 0.7), (1, 7.5), (0.3, 1), (40, 33), (0.02, 60),
)  # fmt: skip
def beta(a, b):
    norm = log_beta(a, b)
    return Law(
        lambda x: exp((a - 1) * log(x) + (b - 1) * log(1 - x) - norm),
        lambda x: beta_tails(a, b, x, 1 - x),
        (0, 1),
        raw=lambda k: mp.rf(a, k) / mp.rf(a + b, k),
        entropy=lambda: norm - sum((c - 1) * (psi(0, c) - psi(0, a + b)) for c in (a, b)),
    )


@family(
    (2, 5, 10, 50), (0.5, 0.8, -1, 1), (1e-3, 2, 0, 7), (1e6, 1e6, -2, 3), (3, 1.5, 0, 1e-12),
    (30, 20, -1e12, 3e12),
)  # fmt: skip
def generalized_beta(a, b, low, high):
    return affine(beta(a, b), low, high - low)


@family((0, 1), (-3, 7.5), (1000, 1000.5), (0, 1e-12), (-1e12, 3e12))
def uniform(low, high):
    law = Law(
        lambda x: mpf(1),
        lambda x: (x, 1 - x),
        (0, 1),
        raw=lambda k: 1 / mpf(k + 1),
        entropy=lambda: 0,
    )
    return affine(law, low, high - low)


THREE_POINTS = (
    (0, 0.5, 1), (10, 12, 30), (0, 0, 1), (-1, 2, 2), (0, 1e-9, 1), (0, 2e-12, 3e-12),
    (-1e12, 1e12, 5e12),
)  # fmt: skip


@family(*THREE_POINTS)
def triangular(a, c, b):
    def tails(x, near, far):
        """The masses from x to the end on its side of the mode, and to the other end."""
        area = (far - near) * (c - near)
        beyond = (c - x) * (c + x - 2 * near) / area + (far - c) / (far - near)
        return (x - near) ** 2 / area, beyond

    return Law(
        lambda x: 2 / (b - a) * ((x - a) / (c - a) if x < c else (b - x) / (b - c)),
        lambda x: tails(x, a, b) if x < c else tails(x, b, a)[::-1],
        (a, b),
        raw=lambda k: (
            sum(a**i * b**j * c ** (k - i - j) for i in range(k + 1) for j in range(k + 1 - i))
            / mp.binomial(k + 2, 2)
        ),
        entropy=lambda: 0.5 + log((b - a) / 2),
    )


@family(*THREE_POINTS)
def pert(a, c, b):
    return generalized_beta(1 + 4 * (c - a) / (b - a), 1 + 4 * (b - c) / (b - a), a, b)


@family((-1, 0, 1), (10, 18, 30), (1e-12, 4e-12, 6e-12), (-1e12, 0.75e12, 4e12))
def pert_percentile(q05, q50, q95):
    middle = (q50 - q05) / (q95 - q05)

    def misfit(a, c, b):
        law = pert(a, c, b)
        return [law.tails(x)[0] - mpf(p) / 100 for x, p in ((0, 5), (middle, 50), (1, 95))]

    fitted = mp.findroot(misfit, (0.2 - middle, 2 * middle - 0.5, 1.8 - middle), maxsteps=30)
    return affine(pert(*fitted), q05, q95 - q05)


@family((0.25, 0.5, 0.75), (0.1, 0.3, 0.7), (1e-6, 1e-4, 1e-2), (0.8, 0.95, 0.99))
def pert_percentile_z(q05, q50, q95):
    @cache
    def probit(p):
        return sqrt(2) * mp.erfinv(2 * p - 1)

    law = pert_percentile(probit(q05), probit(q50), probit(q95))
    return mapped(law, normal_cdf, probit, lambda x: 1 / mp.npdf(probit(x)))


@family((0, 1), (1, 4), (-2.5, 0.3), (3, 20), (0.5, 1e-3), (0, 500), (-1, 1e6))
def von_mises(location, concentration):
    end = mpf(float(pi))
    turns = [location + k * pi for k in range(-2, 3)]

    def kernel(x):
        return exp(concentration * (mp.cos(x - location) - 1))

    @cache
    def monotone_area(a, b):
        """Integrates downhill, with x = a + (b - a) (1 - exp(-t))."""
        if kernel(a) < kernel(b):
            a, b = b, a
        steepness = concentration * abs(mp.sin(a - location)) + sqrt(concentration)
        return abs(b - a) * special.half_line_integral(
            lambda t: (rest := exp(-t)) * kernel(b + (a - b) * rest),
            1 / (1 + abs(b - a) * steepness),
        )

    def area(a, b):
        cuts = [a, *(x for x in turns if a < x < b), b]
        return sum(monotone_area(*piece) for piece in pairwise(cuts))

    total = area(-end, end)
    return Law(
        lambda x: kernel(x) / total,
        lambda x: (area(-end, x) / total, area(x, end) / total),
        (-end, end),
        margin=1e-6,  # hides the difference between pi and its double
    )


# Counts


@family((1, 0), (4.5, 3), (30, 0), (750, 0), (1e-6, 0), (1e5, 0), (1e9, 0), exact=(1,))
def poisson(rate, shift):
    law = counts(
        lambda k: exp(k * log(rate) - rate - loggamma(k + 1)),
        lambda k: gamma_tails(k + 1, rate)[::-1],
        mgf=lambda t: exp(rate * mp.expm1(t)),
    )
    return affine(law, shift)


@family(
    (0.2, 4, 1), (0.45, 30, 0), (0.3, 1000, 0), (1e-6, 50, 0), (0.999999, 1e4, 0), (0.5, 1e6, 0),
    (3e-9, 1e9, 0), (0.25, 1e9, 0), exact=(1, 2),
)  # fmt: skip
def binomial(p, n, shift):
    law = counts(
        lambda k: mp.binomial(n, k) * p**k * (1 - p) ** (n - k),
        lambda k: beta_tails(n - k, k + 1, 1 - p, p),
        n,
        mgf=lambda t: (1 + p * mp.expm1(t)) ** n,
    )
    return affine(law, shift)


@family(
    (3, 0.4, 0), (0.5, 0.1, 2), (200, 0.7, 0), (1e-6, 0.3, 0), (1e-3, 1e-3, 0), (2.5, 1e-6, 0),
    (1e9, 1 - 5e-9, 0), (1e6, 0.5, 0), exact=(2,),
)  # fmt: skip
def negative_binomial(size, p, shift):
    law = counts(
        lambda k: mp.binomial(size + k - 1, k) * p**size * (1 - p) ** k,
        lambda k: beta_tails(size, k + 1, p, 1 - p),
        mgf=lambda t: (p / (1 - (1 - p) * exp(t))) ** size,
    )
    return affine(law, shift)


@family((0.5,), (0.15,), (1e-3,), (1e-6,), (1e-9,), (0.999999,))
def geometric(p):
    q = 1 - p
    return counts(
        lambda k: p * q**k,
        lambda k: (1 - q ** (k + 1), q ** (k + 1)),
        mgf=lambda t: p / (1 - q * exp(t)),
        entropy=lambda: -log(p) - q * log(q) / p,
    )


@family((0, 1), (1, 6), (-5, 17), (0, 1000), (3, 1e9), exact=(0, 1))
def uniform_discrete(low, high):
    n = high - low + 1
    law = counts(
        lambda k: 1 / n,
        lambda k: ((k + 1) / n, (n - k - 1) / n),
        n - 1,
        raw=lambda k: (mp.bernpoly(k + 1, n) - mp.bernpoly(k + 1, 0)) / ((k + 1) * n),
        entropy=lambda: log(n),
    )
    return affine(law, low)


@family(
    (1, 1, 10), (2, 5, 30), (0.5, 0.7, 100), (1e-3, 1e-3, 12), (1e6, 2e6, 1000), (300, 200, 5000),
    (1.5, 1e6, 200), exact=(2,),
)  # fmt: skip
def beta_binomial(a, b, n):
    masses = [exp(log_beta(a, b + n) - log_beta(a, b))]
    for k in range(int(n)):
        masses.append(masses[-1] * (n - k) * (a + k) / ((k + 1) * (b + n - k - 1)))
    return tabulated(masses)


@family((0.5,), (0.35,), (1e-6,), (1e-12,), (0.999999,))
def bernoulli(p):
    return tabulated([1 - p, p])


@family(
    (0.25, 0.75), (0.125, 0.5, 0.25, 0.125), (0.375, 0, 0.625), (1 / 16,) * 16,
    (2**-50, 0.5 - 2**-50, 0.5 - 2**-40, 2**-40),
)  # fmt: skip
def categorical(*probabilities):
    return tabulated(probabilities)


@family((0,), (3,), (-2.5,), (1e-12,), (1e12,), exact=(0,))
def deterministic(value):
    return affine(tabulated([mpf(1)]), value)
