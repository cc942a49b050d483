#include "math/moments.hpp"

#include "math/pack.hpp"

namespace mixwell {

double sd_of(const Moments& moments) { return moments.unit * sqrt(moments.variance); }

Moments affine(const Moments& moments, double shift, double scale) {
  return {shift + scale * moments.mean, moments.variance,
          scale < 0 ? 0 - moments.skewness : moments.skewness, moments.kurtosis,
          abs(scale) * moments.unit};
}

LinearMoments affine(const LinearMoments& moments, double shift, double scale) {
  return {shift + scale * moments.l1, abs(scale) * moments.l2,
          scale < 0 ? 0 - moments.t3 : moments.t3, moments.t4};
}

Interval affine(const Interval& interval, double shift, double scale) {
  const double a = shift + scale * interval.lower, b = shift + scale * interval.upper;
  return {min(a, b), max(a, b)};
}

}  // namespace mixwell
