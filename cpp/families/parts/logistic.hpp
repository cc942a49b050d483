#pragma once

#include "families/parts/power_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class T>
T logistic_log_pdf(const T& y) {
  return -y - 2.0 * log1pexp(-y);
}

// The moments of (exp(kY) - 1) / k for a standard logistic Y.
inline Moments logistic_power_moments(double k) {
  return power_moments(
      k, [](double t) { return special::log_gamma_1p(t) + special::log_gamma_1p(-t); },
      [](int j) { return j % 2 == 0 ? 2 * special::zeta(j) / j : 0; });
}

inline LinearMoments logistic_power_linear_moments(double k) {
  return {logistic_power_moments(k).mean, k == 0 ? 1 : k * kPi / sin(k * kPi), k,
          (1 + 5 * k * k) / 6};
}

}  // namespace mixwell::inline MIXWELL_ISA
