// Incomplete gamma and beta functions on packs. A lane stops changing once it has converged, so its
// value does not depend on how long its neighbours take.
#include "math/gamma.hpp"

#include "math/rising.hpp"

namespace mixwell::inline MIXWELL_ISA {
namespace {

constexpr double kSmallShape = 0.25;
// A smaller x may have underflowed or been clamped.
constexpr double kLeastPlain = 1e-299;

// One of the two tails, as factor * exp(exponent) so that its logarithm survives underflow.
struct ScaledTail {
  Pack factor, exponent;
  Mask is_upper;

  void replace(Mask lanes, const ScaledTail& other) {
    factor = select(lanes, other.factor, factor);
    exponent = select(lanes, other.exponent, exponent);
    is_upper ^= lanes & (is_upper ^ other.is_upper);
  }

  [[nodiscard]] Pack as(Tail tail) const {
    return from_scaled_tail(factor, exponent, tail.upper ? is_upper : !is_upper, tail);
  }
};

// 1 + x / (a + 1) + x^2 / ((a + 1)(a + 2)) + ..., four terms to a division.
Pack lower_gamma_series(Pack a, Pack x, Mask active) {
  const Mask geometric = a > 1e50;  // to rounding; the products below would overflow
  const Pack x2 = x * x;
  Pack sum = spread<Pack>(1), term = select(active & !geometric, 1.0, 0.0);
  for (double n = 0; any(term > 0.0); n += 4) {
    const Pack d4 = a + (n + 4), d34 = (a + (n + 3)) * d4, d234 = (a + (n + 2)) * d34;
    const Pack step = x / ((a + (n + 1)) * d234);
    sum += select(term > 0.0, term * (step * ((d234 + x * d34) + x2 * (d4 + x))), 0.0);
    term *= step * x * x2;
    term = select(term > 0.1 * kEpsilon * sum, term, 0.0);
  }
  return any(geometric) ? select(geometric, a / (a - x), sum) : sum;
}

// 1 / (b0 + a1 / (b1 + a2 / (b2 + ...))), where terms(n) gives a_n and b_n scaled to order 1.
// Lanes that have not converged after `limit` terms give NaN.
Pack continued_fraction(Pack b0, Mask active, double limit, auto terms) {
  Pack top = spread<Pack>(1), bottom = b0, old_top{}, old_bottom = spread<Pack>(1);
  Pack change = spread<Pack>(1);  // top * old_bottom - old_top * bottom, up to its sign
  Pack result = spread<Pack>(kNaN);
  for (double n = 1; any(active) && n < limit;) {
    for (int i = 0; i < 4; ++i, ++n) {
      const auto [a, b] = terms(n);
      const Pack new_top = b * top + a * old_top, new_bottom = b * bottom + a * old_bottom;
      old_top = top, old_bottom = bottom, top = new_top, bottom = new_bottom;
      change *= a;
    }
    const Pack scale = 1.0 / bottom;
    top *= scale, old_top *= scale, old_bottom *= scale, change *= scale * scale;
    bottom = spread<Pack>(1);
    const Mask unsettled = abs(change) > 0.25 * kEpsilon * abs(top * old_bottom);
    result = select(active & !unsettled, top, result);
    active &= unsettled;
  }
  return result;
}

struct Terms {
  Pack a, b;
};

// Legendre's fraction for Gamma(a, x) / (x^a exp(-x)), with its rows divided by x.
Pack upper_gamma_fraction(Pack a, Pack x, Mask active) {
  const Pack inverse = 1.0 / x, excess = x - a;
  return inverse * continued_fraction((excess + 1.0) * inverse, active, 1e4, [&](double n) {
           return Terms{(n * inverse) * ((a - n) * inverse), (excess + (2 * n + 1)) * inverse};
         });
}

// Temme's uniform expansion, in the form of Gil, Segura and Temme (2012): the smaller tail over
// exp(-size eta^2 / 2), for a density in eta that is this Gaussian times the power series f.
template <class C, size_t N>
Pack uniform_expansion(const C (&f)[N], Pack size, Pack eta) {
  const Pack inverse = 1.0 / size;
  Pack next{}, after_next{}, sum{};
  for (int m = N - 1; m >= 1; --m) {
    const Pack current = f[m] + ((m + 1) * inverse) * after_next;
    sum = sum * eta + current;
    after_next = next, next = current;
  }
  const Pack root = sqrt(size);
  const Pack correction = sum * root / ((size + after_next) * kSqrt2Pi);
  return scaled_normal_tail(abs(eta) * root) + select(eta < 0.0, -correction, correction);
}

// The smaller tail over exp(deviance), for a >= 20 at x = a (1 + u).
Pack gamma_near_peak(Pack a, Pack u) {
  const Pack eta = copy_sign(sqrt(-2.0 * log1pmx(u, log1p(u))), u);
  return uniform_expansion(coefficients::temme, a, eta);
}

// The same for the beta law with mean p = 1 - q, where size = (a + b) p q >= 40 and |eta| < 0.6.
// The series is that of eta / u, where u = (x - p) / (p q) obeys u u' = eta (1 + q u) (1 - p u).
Pack beta_near_peak(Pack p, Pack q, Pack size, Pack eta) {
  constexpr int kTerms = 22;
  const Pack lean = q - p, product = p * q, one = spread<Pack>(1);
  // The coefficients of u / eta, of its square and of its reciprocal.
  Pack u[kTerms] = {one}, squared[kTerms] = {one}, f[kTerms] = {one};
#pragma GCC unroll 1
  for (int n = 1; n < kTerms; ++n) {
    squared[n] = (lean * u[n - 1] - (n > 1 ? product * squared[n - 2] : Pack{})) * (2.0 / (n + 2));
    Pack cross{}, known{};
    for (int i = 1; i < n; ++i) cross += u[i] * u[n - i], known += f[i] * u[n - i];
    u[n] = 0.5 * (squared[n] - cross);
    f[n] = -(known + u[n]);
  }
  return uniform_expansion(f, size, eta);
}

// For a small shape a, the lower tail is exp(log_leading) (1 + a * sum of t_n / (a + n)) with
// t_n = t_(n-1) ratio(n). It is often near 1, and this form gives the rest without cancellation.
ScaledTail small_shape_tail(Pack a, Pack log_leading, Mask active, auto ratio) {
  Pack term = select(active, 1.0, 0.0), sum{};
  for (double n = 1; any(term != 0.0); n += 2) {
    const Pack odd = term * ratio(n), even = odd * ratio(n + 1), first = a + n,
               second = a + (n + 1);
    sum += select(term != 0.0, (odd * second + even * first) / (first * second), 0.0);
    term = select(abs(even) > 0.1 * kEpsilon, even, 0.0);
  }
  const Pack less_one = expm1(log_leading), upper = -less_one - a * sum * (1.0 + less_one);
  const Mask is_upper = upper < 0.5;
  return {select(is_upper, upper, 1.0 + a * sum), select(is_upper, 0.0, log_leading), is_upper};
}

Pack log_gamma_1p(Pack a) { return a * polynomial(coefficients::log_gamma, a); }

// The leading term from x has the smaller error, unless `log_term` shows that x itself is wrong.
Pack checked_leading(Pack from_x, Pack a, Pack x, Pack log_term) {
  if (!any(x < kLeastPlain)) return from_x;
  const Pack from_term = select(log_term > -700.0, log(exp(log_term) / a), log_term - log(a));
  const Mask agree = abs(from_x - from_term) < 16 * kEpsilon * abs(log(a));
  return select((x < kLeastPlain) & !agree, from_term, from_x);
}

ScaledTail gamma_of_small_shape(Pack a, Pack x, Pack log_term, Mask active) {
  const Pack log_leading = a * log(x) - log_gamma_1p(a);  // of x^a / Gamma(1 + a)
  return small_shape_tail(a, checked_leading(log_leading, a, x, log_term), active,
                          [&](double n) { return x * (-1 / n); });
}

ScaledTail beta_of_small_shape(Pack a, Pack b, Pack x, Pack log_term, Mask active) {
  // The log of x^a / (a B(a, b)).
  const Pack log_leading = a * log_ratio(x, 1.0 / b) + (log_rising_ratio(b, a) - log_gamma_1p(a));
  return small_shape_tail(a, checked_leading(log_leading, a, x, log_term + b * x), active,
                          [&](double n) { return (n - b) * x * (1 / n); });
}

// The fraction of DiDonato and Morris (1992) for I_x(a, b) / (x^a y^b / B(a, b)).
Pack beta_fraction(Pack a, Pack b, Pack x, Pack y, Mask active) {
  const Pack c = (a * y - b * x) + 1.0, b0 = c * (a / (a + 1.0));
  const Pack scale = 1.0 / (abs(c) + 1.0), scaled_x = x * scale;
  Pack inverse = 1.0 / (a + 1.0);  // of a + 2n - 1
  return scale * continued_fraction(b0 * scale, active, 1000, [&](double n) {
           const Pack previous = a + (n - 1), share = previous * inverse;
           const Pack w = (n * inverse) * ((b - n) * scaled_x);
           inverse = 1.0 / (a + (2 * n + 1));
           return Terms{share * ((previous + b) * scaled_x) * w,
                        w + (n + (a + n) * inverse * (c + n * (1.0 + y))) * scale};
         });
}

}  // namespace

[[gnu::flatten]] Pack gamma_tail(Pack a, Pack x, Pack log_term, Tail tail) {
  const Mask near = (a >= 20.0) & (x > 0.4 * a) & (x < 2.0 * a);
  // The series run on past the mean, until the fraction converges quickly.
  const Pack turn = select(a < 1.0, 1.0 + 2.0 * a, a + 1.5 + 1.2 * sqrt(a));
  const Mask small = (x < turn) & (a < kSmallShape);
  const Mask series = (x < turn) & !(near | small), fraction = (x >= turn) & !near;
  ScaledTail result{spread<Pack>(kNaN), log_term, fraction};
  if (any(series)) result.factor = lower_gamma_series(a, x, series) / a;
  if (any(fraction)) {
    result.factor = select(fraction, upper_gamma_fraction(a, x, fraction), result.factor);
  }
  if (any(near)) result.replace(near, {gamma_near_peak(a, (x - a) / a), deviance(a, x), x >= a});
  if (any(small)) result.replace(small, gamma_of_small_shape(a, x, log_term, small));
  result.replace(x == kInf, {spread<Pack>(1), spread<Pack>(-kInf), x == kInf});
  return result.as(tail);
}

[[gnu::flatten]] Pack gamma_tail_near_peak(Pack a, Pack u, Tail tail) {
  return ScaledTail{gamma_near_peak(a, u), a * log1pmx(u, log1p(u)), u >= 0.0}.as(tail);
}

[[gnu::flatten]] Pack beta_tail(Pack a, Pack b, Pack x, Pack y, Pack log_term, Tail tail) {
  // By symmetry, each lane works on the side where the fraction and the series converge quickly.
  const Mask flipped = (b + 1.0) * x > (a + 1.0) * y, valid = !is_nan(x + y + a + b);
  const Pack own = select(flipped, b, a), other = select(flipped, a, b);
  const Pack inner = select(flipped, y, x), outer = select(flipped, x, y);
  ScaledTail result{spread<Pack>(kNaN), log_term, flipped};
  Mask near = min(a, b) >= 40.0;
  if (any(near)) {
    const Pack p = a / (a + b), q = b / (a + b), size = a * q, excess = b * x - a * y;
    near &= (size >= 40.0) & (abs(excess) < 0.5 * size);
    if (any(near)) {
      const Pack drop =
          a * log1pmx(excess / a, log1p(excess / a)) + b * log1pmx(-excess / b, log1p(-excess / b));
      const Pack eta = copy_sign(sqrt(abs(2.0 * drop / size)), excess);
      result.replace(near, {beta_near_peak(p, q, size, eta), drop, excess >= 0.0});
    }
  }
  const Mask arcsine = (a == 0.5) & (b == 0.5) & (inner >= kLeastPlain);
  if (any(arcsine)) result.replace(arcsine, {2 / kPi * atan(sqrt(inner / outer)), Pack{}, flipped});
  const Mask small = valid & (own < kSmallShape), fraction = valid & !(near | small | arcsine);
  if (any(fraction)) {
    result.factor =
        select(fraction, beta_fraction(own, other, inner, outer, fraction), result.factor);
  }
  if (any(small)) {
    result.replace(small, beta_of_small_shape(own, other, inner, log_term, small));
    result.is_upper ^= small & flipped;
  }
  return result.as(tail);
}

}  // namespace mixwell::inline MIXWELL_ISA
