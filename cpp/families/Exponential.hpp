#pragma once

#include "families/parts/location_scale.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Exponential : LocationScale<P> {
  static constexpr About about{
      .law = "Waiting times at a constant rate: F(x) = 1 - exp(-(x - location) / scale).",
      .scipy = "expon(location, scale)",
      .r = "pexp(x - location, 1 / scale)",
      .parameters = {{"location", Role::lower_end, 0}, {"scale", Role::scale}},
      .alternatives = {{{"rate", Role::scale}, 1, [](double x, const double*) { return 1 / x; }}},
  };

  using LocationScale<P>::LocationScale, LocationScale<P>::z, LocationScale<P>::scale;

  Interval support() const { return {this->location, kInf}; }
  auto log_pdf(Pack x) const { return -z(x) - scale.log; }
  auto tail(Pack x, Tail which) const {
    return hazard_tail(z(x), [&] { return log(x - this->location) - scale.log; }, which);
  }
  Pack quantile(Level level) const { return this->from_z(-level.log_q()); }
  Pack draw(const Source& source) const { return this->from_z(source.exponential()); }

  Moments moments() const { return this->rescaled(Moments{1, 1, 2, 9}); }
  LinearMoments linear_moments() const {
    return this->rescaled(LinearMoments{1, 0.5, 1. / 3, 1. / 6});
  }
  Modes modes() const { return {this->location}; }
  double entropy() const { return 1 + scale.log; }

  static void start(const Sample& sample, double* p) {
    if (is_nan(p[0])) p[0] = sample.range().lower;
    p[1] = sample.mean() - p[0];
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
