#pragma once

#include "families/parts/location_scale.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Normal : LocationScale<P> {
  static constexpr About about{
      .law = "The normal law: F(x) = Phi((x - mean) / sd).",
      .scipy = "norm(mean, sd)",
      .r = "pnorm(x, mean, sd)",
      .parameters = {{"mean", Role::location}, {"sd", Role::scale}},
  };

  using LocationScale<P>::LocationScale, LocationScale<P>::at, LocationScale<P>::scale;

  auto log_pdf(Pack x) const {
    return at(x, [](auto z) { return -0.5 * square(z); }) - (scale.log + kLogSqrt2Pi);
  }
  auto tail(Pack x, Tail which) const {
    return at(x, [&](auto z) { return normal_tail(z, which); });
  }
  Pack quantile(Level level) const { return this->from_z(level.normal()); }
  Pack draw(const Source& source) const { return this->from_z(source.normal()); }

  Moments moments() const { return this->rescaled(Moments{0, 1, 0, 3}); }
  LinearMoments linear_moments() const {
    return this->rescaled(LinearMoments{0, 1 / sqrt(kPi), 0, 30 / kPi * atan(kSqrt2) - 9});
  }
  Modes modes() const { return {this->location}; }
  double entropy() const { return scale.log + kLogSqrt2Pi + 0.5; }

  static void start(const Sample& sample, double* p) {
    const auto [mean, sd] = sample.spread();
    p[0] = mean, p[1] = sd;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
