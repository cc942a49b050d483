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

// A centre and a scale that outliers cannot sway.
inline void start_from_quartiles(const Sample& sample, double quartile, double* p) {
  const double width = sample.quantile(0.75) - sample.quantile(0.25);
  p[0] = sample.quantile(0.5), p[1] = width > 0 ? width / (2 * quartile) : sample.spread().sd;
}

}  // namespace mixwell::inline MIXWELL_ISA
