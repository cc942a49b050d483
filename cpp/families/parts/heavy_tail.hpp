#pragma once

#include "families/parts/location_scale.hpp"

namespace mixwell::inline MIXWELL_ISA {

// log(1 + z^2 / df), where z^2 itself may overflow.
template <class P>
auto log1p_square(const LocationScale<P>& law, Pack x, const auto& df) {
  const auto ratio = square(law.z(x)) * (1.0 / df);
  const Mask far = value_of(ratio) > 1e100;
  if (!any(far)) return log1p(ratio);
  return select(far, 2.0 * law.scale.log_ratio(abs(x - law.location)) - log(df), log1p(ratio));
}

inline Pack cauchy_tail(const LocationScale<double>& law, Pack x, Tail which) {
  const Pack distance = abs(x - law.location), small = atan(law.scale.value / distance) / kPi;
  const Mask smaller = which.upper ? x > law.location : x < law.location;
  const Pack y = from_smaller_tail(small, smaller, which);
  const Mask far = smaller & (small < 1e-100);
  return which.log && any(far) ? select(far, -law.scale.log_ratio(distance) - log(kPi), y) : y;
}

// tan(pi (p - 1/2)), from whichever angle is at most pi / 4.
inline Pack cauchy_quantile(const LocationScale<double>& law, Level level) {
  const Pack small = min(level.value, 1.0 - level.value);
  const Mask far = small < 0.25;
  const Pack r = kPi * select(far, small, 0.5 - small), s = sin_of_small(r), c = cos_of_small(r);
  const Pack size = law.scale.value * select(far, c, s) / select(far, s, c);
  return law.location + copy_sign(size, level.upper ? 0.5 - level.value : level.value - 0.5);
}

// A centre and a scale that outliers cannot sway.
inline void start_from_quartiles(const Sample& sample, double quartile, double* p) {
  const double width = sample.quantile(0.75) - sample.quantile(0.25);
  p[0] = sample.quantile(0.5), p[1] = width > 0 ? width / (2 * quartile) : sample.spread().sd;
}

}  // namespace mixwell::inline MIXWELL_ISA
