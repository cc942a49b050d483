#pragma once

#include "families/parts/location_scale.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Laplace : LocationScale<P> {
  static constexpr About about{
      .law = "The double exponential: f(x) = exp(-|x - location| / scale) / (2 scale).",
      .scipy = "laplace(location, scale)",
      .r = "extraDistr::plaplace(x, location, scale)",
      .parameters = {{"location", Role::knot}, {"scale", Role::scale}},
  };

  using LocationScale<P>::LocationScale, LocationScale<P>::z, LocationScale<P>::scale;

  auto log_pdf(Pack x) const { return -abs(z(x)) - (scale.log + kLn2); }
  auto tail(Pack x, Tail which) const {
    const auto distance = abs(z(x));
    const Mask above = value_of(z(x)) >= 0.0;
    return from_smaller_tail(0.5 * exp(-distance), -distance - kLn2, which.upper ? above : !above,
                             which);
  }
  Pack quantile(Level level) const {
    const Pack size = log(2.0 * min(level.value, 1.0 - level.value));
    return this->from_z(copy_sign(size, level.upper ? 0.5 - level.value : level.value - 0.5));
  }

  Moments moments() const { return this->rescaled(Moments{0, 2, 0, 6}); }
  LinearMoments linear_moments() const {
    return this->rescaled(LinearMoments{0, 0.75, 0, 17. / 72});
  }
  Modes modes() const { return {this->location}; }
  double entropy() const { return scale.log + kLn2 + 1; }

  static void start(const Sample& sample, double* p) {
    if (is_nan(p[0])) p[0] = sample.quantile(0.5);
    double sum = 0;
    for (size_t i = 0; i < sample.n; ++i) sum += sample.weights[i] * abs(sample.x[i] - p[0]);
    p[1] = sum / sample.total();
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
