#pragma once

#include "families/parts/power_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Rayleigh {
  static constexpr About about{
      .law = "The length of a normal vector in the plane: F(x) = 1 - exp(-x^2 / (2 scale^2)).",
      .scipy = "rayleigh(scale=scale)",
      .r = "pweibull(x, 2, scale * sqrt(2))",
      .values = Values::positive,
      .parameters = {{"scale", Role::scale}},
  };

  Scale<P> scale;

  explicit Rayleigh(const P& scale) : scale(scale) {}

  auto hazard(Pack x) const { return 0.5 * square(x * scale.inverse); }
  auto log_pdf(Pack x, Pack log_x) const {
    return scale.log_ratio(x, log_x) - hazard(x) - scale.log;
  }
  auto tail(Pack x, Tail which) const {
    return hazard_tail(hazard(x), [&] { return 2.0 * scale.log_ratio(x) - kLn2; }, which);
  }
  Pack quantile(Level level) const { return scale.value * sqrt(-2.0 * level.log_q()); }
  Pack draw(const Source& source) const { return scale.value * sqrt(2.0 * source.exponential()); }

  Moments moments() const {
    return affine(exponential_power_moments(0.5), kSqrt2 * scale.value, scale.value / kSqrt2);
  }
  Modes modes() const { return {scale.value}; }
  double entropy() const { return 1 + scale.log + (kEuler - kLn2) / 2; }

  static void start(const Sample& sample, double* p) {
    const auto [mean, sd] = sample.spread();
    p[0] = mean * sqrt((1 + square(sd / mean)) / 2);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
