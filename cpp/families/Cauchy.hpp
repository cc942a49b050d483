#pragma once

#include "families/parts/heavy_tail.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Cauchy : LocationScale<P> {
  static constexpr About about{
      .law = "The Cauchy law: F(x) = 1 / 2 + atan((x - location) / scale) / pi. It has no mean.",
      .scipy = "cauchy(location, scale)",
      .r = "pcauchy(x, location, scale)",
      .derivatives = Derivatives::density,
      .parameters = {{"location", Role::location}, {"scale", Role::scale}},
  };

  using LocationScale<P>::LocationScale, LocationScale<P>::z, LocationScale<P>::location,
      LocationScale<P>::scale;

  Pack pdf(Pack x) const {
    const Pack size = max(abs(z(x)), 1.0);  // divided out twice, since z^2 may overflow
    return (scale.inverse / kPi) / size / (size + square(min(abs(z(x)), 1.0)) / size);
  }
  auto log_pdf(Pack x) const { return -log1p_square(*this, x, 1.0) - (scale.log + log(kPi)); }
  Pack tail(Pack x, Tail which) const {
    const Pack distance = abs(x - location), small = atan(scale.value / distance) / kPi;
    const Pack log_small =
        which.log ? select(small < 1e-100, -scale.log_ratio(distance) - log(kPi), log(small))
                  : small;
    return from_smaller_tail(small, log_small, which.upper ? x > location : x < location, which);
  }
  Pack quantile(Level level) const {
    // tan(pi (p - 1/2)), from whichever angle is at most pi / 4.
    const Pack small = min(level.value, 1.0 - level.value);
    const Mask far = small < 0.25;
    const Pack r = kPi * select(far, small, 0.5 - small), s = sin_of_small(r), c = cos_of_small(r);
    const Pack size = scale.value * select(far, c, s) / select(far, s, c);
    return location + copy_sign(size, level.upper ? 0.5 - level.value : level.value - 0.5);
  }

  TailOrders tail_orders() const { return {1, 1}; }
  Modes modes() const { return {location}; }
  double entropy() const { return scale.log + log(4 * kPi); }

  static void start(const Sample& sample, double* p) { start_from_quartiles(sample, 1, p); }
};

}  // namespace mixwell::inline MIXWELL_ISA
