// Incomplete gamma and beta functions on packs. A lane stops changing once it has converged, so its
// value does not depend on how long its neighbours take.
#include "math/gamma.hpp"

namespace mixwell::inline MIXWELL_ISA {
namespace {

// Tails come as factor * exp(exponent), so that the logarithm survives underflow.
Pack finish(Pack factor, Pack exponent, Mask wanted, Tail tail) {
  const Pack value = min(factor * exp(exponent), 1.0);
  return from_smaller_tail(value, tail.log ? min(exponent + log(factor), 0.0) : value, wanted,
                           tail);
}

// 1 + x / (a + 1) + x^2 / ((a + 1)(a + 2)) + ..., four terms to a division.
Pack lower_gamma_series(Pack a, Pack x, Mask active) {
  const Pack x2 = x * x;
  Pack sum = spread<Pack>(1), term = select(active, 1.0, 0.0);
  for (double n = 0; any(term > 0.0); n += 4) {
    const Pack d4 = a + (n + 4), d34 = (a + (n + 3)) * d4, d234 = (a + (n + 2)) * d34;
    const Pack step = x / ((a + (n + 1)) * d234);
    sum += select(term > 0.0, term * (step * ((d234 + x * d34) + x2 * (d4 + x))), 0.0);
    term *= step * x * x2;
    term = select(term > 0.1 * kEpsilon * sum, term, 0.0);
  }
  return sum;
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

// Temme's uniform expansion of the smaller tail over exp(deviance), for a >= 20 at x = a (1 + u),
// in the form of Gil, Segura and Temme (2012).
Pack gamma_near_peak(Pack a, Pack u) {
  const Pack half_square = -log1pmx(u, log1p(u)), inverse = 1.0 / a;
  const Pack eta = copy_sign(sqrt(2.0 * half_square), u);
  constexpr int kLast = sizeof coefficients::temme / sizeof(double) - 1;
  Pack next{}, after_next{}, sum{};
  for (int m = kLast; m >= 1; --m) {
    const Pack current = coefficients::temme[m] + ((m + 1) * inverse) * after_next;
    sum = sum * eta + current;
    after_next = next, next = current;
  }
  const Pack root = sqrt(a);
  const Pack correction = sum * root / ((a + after_next) * kSqrt2Pi);
  return scaled_normal_tail(abs(eta) * root) + select(u < 0.0, -correction, correction);
}

// Q(a, x) for a small shape and x < 2, where 1 - P would cancel.
Pack upper_gamma_of_small_shape(Pack a, Pack x, Pack log_term) {
  Pack log_leading = log_term + x - log(a);  // of x^a / Gamma(1 + a)
  for (size_t i = 0; i < kWidth; ++i) {
    if (x[i] > 1e-290) log_leading[i] = a[i] * log(x[i]) - special::log_gamma_1p(a[i]);
  }
  Pack term = spread<Pack>(1), sum{};
  for (double n = 1; n < 26; ++n) {
    term *= x * (-1 / n);
    sum += term / (a + n);
  }
  return -expm1(log_leading) - a * exp(log_leading) * sum;
}

// The fraction of DiDonato and Morris (1992) for I_x(a, b) / (x^a y^b / B(a, b)).
Pack beta_fraction(Pack a, Pack b, Pack x, Pack y, Mask active) {
  const Pack c = (a * y - b * x) + 1.0, b0 = a * c / (a + 1.0);
  const Pack scale = 1.0 / (abs(c) + 1.0), scaled_x = x * scale;
  return scale * continued_fraction(b0 * scale, active, 400, [&](double n) {
           const Pack below = a + (2 * n - 1), above = a + (2 * n + 1);
           const Pack inverse = 1.0 / below, w = n * (b - n) * inverse * scaled_x;
           return Terms{((a + (n - 1)) * inverse) * (((a + (n - 1)) + b) * scaled_x) * w,
                        w + (n + (a + n) / above * (c + n * (1.0 + y))) * scale};
         });
}

}  // namespace

[[gnu::flatten]] Pack gamma_tail(Pack a, Pack x, Pack log_term, Tail tail) {
  const Mask near = (a >= 20.0) & (x > 0.4 * a) & (x < 2.0 * a);
  // The series runs on past the mean, until the fraction converges quickly.
  const Pack turn = select(a < 1.0, 1.0 + 2.0 * a, a + 1.5 + 1.2 * sqrt(a));
  const Mask series = (x < turn) & !near, fraction = (x >= turn) & !near;
  Pack factor = spread<Pack>(kNaN), exponent = log_term;
  if (any(series)) factor = lower_gamma_series(a, x, series) / a;
  if (any(fraction)) factor = select(fraction, upper_gamma_fraction(a, x, fraction), factor);
  if (any(near)) {
    factor = select(near, gamma_near_peak(a, (x - a) / a), factor);
    exponent = select(near, deviance(a, x), exponent);
  }
  Mask is_upper = fraction | (near & (x >= a));
  if (Mask cancels = series & (a < 0.5); any(cancels)) {
    cancels &= factor * exp(exponent) > 0.97;
    if (any(cancels)) {
      factor = select(cancels, upper_gamma_of_small_shape(a, x, log_term), factor);
      exponent = select(cancels, 0.0, exponent);
      is_upper |= cancels;
    }
  }
  const Mask overflowed = x == kInf;
  return finish(select(overflowed, 1.0, factor), select(overflowed, -kInf, exponent),
                tail.upper ? is_upper : !is_upper, tail);
}

[[gnu::flatten]] Pack gamma_tail_near_peak(Pack a, Pack u, Tail tail) {
  return finish(gamma_near_peak(a, u), a * log1pmx(u, log1p(u)), tail.upper ? u >= 0.0 : u < 0.0,
                tail);
}

[[gnu::flatten]] Pack beta_tail(Pack a, Pack b, Pack x, Pack y, Pack log_term, Tail tail) {
  Mask is_upper = (b + 1.0) * x > (a + 1.0) * y;
  const Mask valid = !is_nan(x + y + a + b);
  Pack factor = beta_fraction(select(is_upper, b, a), select(is_upper, a, b),
                              select(is_upper, y, x), select(is_upper, x, y), valid);
  Pack exponent = log_term;
  // Boost takes the hard lanes: huge shapes near the mean, and tiny ones whose complement cancels.
  Mask hard = valid & is_nan(factor);
  if (const Mask small = min(a, b) < 0.5; any(small)) {
    hard |= small & (factor * exp(exponent) > 0.97) & (min(x, y) > 1e-290);
  }
  for (size_t i = 0; any(hard) && i < kWidth; ++i) {
    if (hard[i] == 0) continue;
    const bool upper = is_upper[i] == 0;
    factor[i] = x[i] < y[i] ? special::incomplete_beta(a[i], b[i], x[i], upper)
                            : special::incomplete_beta(b[i], a[i], y[i], !upper);
    exponent[i] = 0;
  }
  is_upper ^= hard;
  return finish(factor, exponent, tail.upper ? is_upper : !is_upper, tail);
}

}  // namespace mixwell::inline MIXWELL_ISA
