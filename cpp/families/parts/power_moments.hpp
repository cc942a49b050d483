#pragma once

#include "kernels/family.hpp"
#include "math/special.hpp"

namespace mixwell::inline MIXWELL_ISA {

// The moments of (exp(kY) - 1) / k, from K(t) = log E exp(tY) and its Taylor coefficients
// coefficient(j), whose series converges for |t| < radius.
Moments power_moments(double k, auto log_mgf, auto coefficient, double radius = 1) {
  if (abs(k) >= 0.05 * radius) {
    const double first = log_mgf(k);
    const auto excess = [&](double order) { return log_mgf(order * k) - order * first; };
    const double e2 = excess(2), e3 = excess(3), e4 = excess(4), sign = copy_sign(1.0, k);
    if (e2 > 40) {  // the lower terms no longer count, and would overflow before the results do
      return {expm1(first) / k, 1, sign * exp(e3 - 1.5 * e2), exp(e4 - 2 * e2),
              exp(first + e2 / 2) / abs(k)};
    }
    const double m2 = expm1(e2), m3 = expm1(e3), m4 = expm1(e4);
    return {expm1(first) / k, m2, sign * (m3 - 3 * m2) / (m2 * sqrt(m2)),
            (m4 - 4 * m3 + 6 * m2) / (m2 * m2), exp(first) / abs(k)};
  }
  // Those differences cancel as k -> 0. In the Taylor series of E exp(t (Y - EY)) they are exact:
  // the n-th difference of t^j at step k is k^j times the count of surjections from j onto n.
  constexpr int kTerms = 32;
  double cumulant[kTerms] = {}, mgf[kTerms] = {1}, onto[5] = {1}, raw[5] = {}, power[5] = {};
  for (int j = 1; j < kTerms; ++j) {
    if (j > 1) cumulant[j] = j * coefficient(j);
    for (int i = 2; i <= j; ++i) mgf[j] += cumulant[i] * mgf[j - i] / j;
    for (int n = 4; n >= 1; --n) {
      onto[n] = n * (onto[n] + onto[n - 1]);
      power[n] = j == n ? 1 : power[n] * k;
      raw[n] += mgf[j] * onto[n] * power[n];
    }
    onto[0] = 0;
  }
  const double m = raw[1], variance = raw[2] - m * m, centre = coefficient(1),
               unit = exp(k * centre);
  const double third = raw[3] - m * (3 * variance + m * m);
  const double fourth = raw[4] - m * (4 * third + m * (6 * variance + m * m));
  return {centre * expm1_ratio(k * centre) + unit * m, variance,
          third / (variance * sqrt(variance)), fourth / square(variance), unit};
}

// The same where exp(Y) is a standard exponential.
inline Moments exponential_power_moments(double k) {
  return power_moments(k, special::log_gamma_1p, [](int j) {
    return j == 1 ? -kEuler : (j % 2 == 0 ? 1 : -1) * special::zeta(j) / j;
  });
}

inline LinearMoments exponential_power_linear_moments(double k) {
  const auto drop = [&](double base) { return log(base) * expm1_ratio(-k * log(base)); };
  const double log_gamma = special::log_gamma_1p(k), two = drop(2), three = drop(3);
  return {k == 0 ? -kEuler : expm1(log_gamma) / k, two * exp(log_gamma), 3 - 2 * three / two,
          6 + (5 * drop(4) - 10 * three) / two};
}

}  // namespace mixwell::inline MIXWELL_ISA
