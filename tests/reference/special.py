"""Special functions whose two tails each keep their relative accuracy.

mpmath's own incomplete gamma and beta functions stall or fail to converge at large shapes.
"""

from functools import cache
from itertools import count

from mpmath import exp, log, loggamma, mp, mpf, sqrt

LARGE_SHAPE = 1000  # series need about sqrt(shape) terms; quadrature needs a fixed number
STEP = mpf(1) / 16  # the trapezoid rule then has some 30 digits on a Gaussian tail


def normal_cdf(z):
    return mp.ncdf(z) if abs(z) < 1e20 else mpf(z > 0)


def log_beta(a, b):
    return loggamma(a) + loggamma(b) - loggamma(a + b)


def log1mexp(t):
    """log(1 - exp(-t))."""
    return log(-mp.expm1(-t)) if t < 1 else mp.log1p(-exp(-t))


@cache
def _node(i):
    u = i * STEP
    t = exp(u - exp(-u))
    return t, STEP * t * (1 + exp(-u))


def half_line_integral(f, scale):
    """The integral over t > 0 of a smooth f that starts to decay within about `scale`."""
    total = 0
    for i in count(-72):
        t, weight = _node(i)
        term = weight * f(scale * t)
        total += term
        if i > 0 and term <= 1e-42 * total:
            return scale * total


def _bell_tails(log_density, u, slope, curvature):
    """Both tails at u of a log-concave density, by integrating away from its mode."""
    side = -1 if slope > 0 else 1
    scale = 1 / (abs(slope) + sqrt(curvature))
    tail = half_line_integral(lambda t: exp(log_density(u + side * t)), scale)
    return (tail, 1 - tail) if slope > 0 else (1 - tail, tail)


def _continued_fraction(b0, terms):
    """b0 + a1 / (b1 + a2 / (b2 + ...)) by Lentz's method."""
    value, c, d, tolerance = b0, b0, 0, 1024 * mp.eps
    for a, b in terms:
        c, d = b + a / c, 1 / (b + a * d)
        ratio = c * d
        value *= ratio
        if abs(ratio - 1) < tolerance:
            return value


def gamma_tails(a, x):
    """The regularised incomplete gamma functions P(a, x) and Q(a, x)."""
    norm = loggamma(a)
    if a > LARGE_SHAPE:
        return _bell_tails(lambda u: a * u - exp(u) - norm, log(x), a - x, x)
    front = exp(a * log(x) - x - norm)
    if x < a + 20:
        lower = front / a * mp.hyp1f1(1, a + 1, x)
        return lower, 1 - lower
    terms = ((n * (a - n), x - a + 2 * n + 1) for n in count(1))
    upper = front / _continued_fraction(x - a + 1, terms)
    return 1 - upper, upper


def beta_tails(a, b, x, y):
    """I_x(a, b) and its complement, given y = 1 - x so that either may be tiny."""
    if x * (b + 1) > y * (a + 1):
        return beta_tails(b, a, y, x)[::-1] if y else (mpf(1), mpf(0))
    if not x:
        return mpf(0), mpf(1)
    norm = log_beta(a, b)
    if min(a, b) > LARGE_SHAPE:
        return _bell_tails(
            lambda u: a * u - (a + b) * log(1 + exp(u)) - norm,
            log(x / y),
            a * y - b * x,
            (a + b) * x * y,
        )

    def terms():
        for m in count():
            n = a + 2 * m + 1
            yield -(a + m) * (a + b + m) * x / ((n - 1) * n), 1
            yield (m + 1) * (b - m - 1) * x / (n * (n + 1)), 1

    lower = exp(a * log(x) + b * log(y) - norm) / (a * _continued_fraction(mpf(1), terms()))
    return lower, 1 - lower


def skew_normal_tails(z, shape):
    if z > 0:
        return skew_normal_tails(-z, -shape)[::-1]
    # 2 (T(z, inf) - T(z, a)) in Owen's T, as one integral of positive terms.
    a = abs(shape)
    light = half_line_integral(
        lambda t: exp(-z * z * t * (a + t / 2)) / (1 + (a + t) ** 2),
        1 / (1 / (1 + a) + z * z * a - z),
    )
    light *= exp(-z * z * (1 + a * a) / 2) / mp.pi
    lower = light if shape > 0 else 2 * normal_cdf(z) - light
    return lower, 1 - lower


def _noncentral_precision(t, df, delta):
    """Extra bits for the cancellation between the even and odd powers of delta."""
    reach = abs(delta * t) * sqrt((df + 1) / (df + t * t))
    return mp.extraprec(int(1.5 * delta**2 + 3 * reach) + 20)


def noncentral_t_pdf(t, df, delta):
    with _noncentral_precision(t, df, delta):
        b, r = df / 2, df + t * t
        w = delta * t / sqrt(2 * r)
        even = mp.rf(b, 0.5) * mp.hyp1f1(b + 0.5, 0.5, w * w)
        odd = df * w * mp.hyp1f1(b + 1, 1.5, w * w)
        return (df / r) ** b * exp(-delta * delta / 2) / sqrt(mp.pi * r) * (even + odd)


def noncentral_t_tails(t, df, delta):
    """A Poisson-like mixture of beta tails, which an upward recurrence only adds to."""
    if t < 0:
        return noncentral_t_tails(-t, df, -delta)[::-1]
    with _noncentral_precision(t, df, delta):
        b, x, y, rate = df / 2, t * t / (df + t * t), df / (df + t * t), delta * delta / 2
        upper = 0
        for a, weight in (mpf(0.5), 1), (mpf(1), delta * sqrt(2 / mp.pi)):
            tail, rise = beta_tails(b, a, y, x)[0], x**a * y**b / (a * exp(log_beta(a, b)))
            total = 0
            while abs(term := weight * tail) > mp.eps * abs(total):
                total += term
                weight *= rate / (a + 0.5)
                tail, rise, a = tail + rise, rise * x * (a + b) / (a + 1), a + 1
            upper += total * exp(-rate) / 2
        return 1 - upper, upper
