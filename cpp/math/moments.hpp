// Plain records that families and laws share. They have no member functions, because kernels for
// every instruction set include them.
#pragma once

#include "math/constants.hpp"

namespace mixwell {

struct Interval {
  double lower = -kInf, upper = kInf;
};

// The variance is in units of `unit` squared, so that the sd survives where the variance would
// overflow. The kurtosis of a normal is 3.
struct Moments {
  double mean = kNaN, variance = kNaN, skewness = kNaN, kurtosis = kNaN, unit = 1;
};

// The first two L-moments, then L-skewness and L-kurtosis.
struct LinearMoments {
  double l1 = kNaN, l2 = kNaN, t3 = kNaN, t4 = kNaN;
};

// Moments below these orders are finite as far as each tail is concerned.
struct TailOrders {
  double lower = kInf, upper = kInf;
};

double sd_of(const Moments& moments);

// The moments of shift + scale * X.
Moments affine(const Moments& moments, double shift, double scale);
LinearMoments affine(const LinearMoments& moments, double shift, double scale);
Interval affine(const Interval& interval, double shift, double scale);

}  // namespace mixwell
