// The moments of laws that differ from each other only in their place or their parameters.
#pragma once

#include "kernels/family.hpp"

namespace mixwell::inline MIXWELL_ISA {

// Of a power law with the exponent a.
inline Moments pareto_moments(double mean, double scale, double a) {
  return {mean, a / (a - 2), 2 * (1 + a) / (a - 3) * sqrt((a - 2) / a),
          3 + 6 * (a + 1 - (6 + 2 / a) / a) * (a / (a - 3)) / (a - 4), scale / (a - 1)};
}

// `cv` is the sd over the mean.
inline Moments lognormal_moments(double mean, double variance, double unit, double cv) {
  const double c2 = cv * cv;
  return {mean, variance, (c2 + 3) * cv, 3 + c2 * (16 + c2 * (15 + c2 * (6 + c2))), unit};
}

}  // namespace mixwell::inline MIXWELL_ISA
