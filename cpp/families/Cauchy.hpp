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
  Pack tail(Pack x, Tail which) const { return cauchy_tail(*this, x, which); }
  Pack quantile(Level level) const { return cauchy_quantile(*this, level); }

  TailOrders tail_orders() const { return {1, 1}; }
  Modes modes() const { return {location}; }
  double entropy() const { return scale.log + log(4 * kPi); }

  static void start(const Sample& sample, double* p) { start_from_quartiles(sample, 1, p); }
};

}  // namespace mixwell::inline MIXWELL_ISA
