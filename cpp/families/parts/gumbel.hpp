#pragma once

#include "families/parts/location_scale.hpp"
#include "families/parts/power_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

// Gumbel's law of maxima, or with Minima its mirror image.
template <class P, bool Minima>
struct GumbelLaw : LocationScale<P> {
  static constexpr double kSign = Minima ? -1 : 1;

  using LocationScale<P>::LocationScale, LocationScale<P>::at, LocationScale<P>::scale;

  auto log_pdf(Pack x) const {
    return at(x, [](auto z) { return -kSign * z - exp(-kSign * z); }) - scale.log;
  }
  auto tail(Pack x, Tail which) const {
    return at(x, [&](auto z) { return log_hazard_tail(-kSign * z, opposite(which, !Minima)); });
  }
  Pack quantile(Level level) const {
    return this->from_z(-kSign * log(-(Minima ? level.log_q() : level.log_p())));
  }
  Pack draw(const Source& source) const {
    return this->from_z(-kSign * log_of_moderate(source.exponential()));
  }

  Moments moments() const {
    const double variance = kPi * kPi / 6, skewness = 2 * kZeta3 / (variance * sqrt(variance));
    return this->rescaled(Moments{kSign * kEuler, variance, kSign * skewness, 5.4});
  }
  LinearMoments linear_moments() const {
    return affine(exponential_power_linear_moments(0), this->location, -kSign * scale.value);
  }
  Modes modes() const { return {this->location}; }
  double entropy() const { return scale.log + kEuler + 1; }

  static void start(const Sample& sample, double* p) {
    const auto [mean, sd] = sample.spread();
    p[1] = sd * sqrt(6.0) / kPi;
    p[0] = mean - kSign * kEuler * p[1];
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
