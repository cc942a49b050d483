#pragma once

#include "families/parts/location_scale.hpp"
#include "families/parts/logistic.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Logistic : LocationScale<P> {
  static constexpr About about{
      .law = "The logistic law: F(x) = 1 / (1 + exp(-(x - location) / scale)).",
      .scipy = "logistic(location, scale)",
      .r = "plogis(x, location, scale)",
      .parameters = {{"location", Role::location}, {"scale", Role::scale}},
  };

  using LocationScale<P>::LocationScale, LocationScale<P>::z, LocationScale<P>::scale;

  Pack pdf(Pack x) const {
    const Pack small = exp(-abs(z(x)));
    return small * scale.inverse / square(1.0 + small);
  }
  auto log_pdf(Pack x) const {
    return this->at(x, [](auto t) { return logistic_log_pdf(t); }) - scale.log;
  }
  auto tail(Pack x, Tail which) const {
    return this->at(x, [&](auto t) { return logistic_tail(t, which); });
  }
  Pack quantile(Level level) const { return this->from_z(level.logit()); }
  Pack draw(const Source& source) const { return this->from_z(source.logistic()); }

  Moments moments() const { return this->rescaled(Moments{0, kPi * kPi / 3, 0, 4.2}); }
  LinearMoments linear_moments() const { return this->rescaled(LinearMoments{0, 1, 0, 1. / 6}); }
  Modes modes() const { return {this->location}; }
  double entropy() const { return scale.log + 2; }

  static void start(const Sample& sample, double* p) {
    const auto [mean, sd] = sample.spread();
    p[0] = mean, p[1] = sd * sqrt(3.0) / kPi;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
