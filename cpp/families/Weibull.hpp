#pragma once

#include "families/parts/power_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Weibull {
  static constexpr About about{
      .law = "Lifetimes with a power-law hazard: F(x) = 1 - exp(-(x / scale)^shape).",
      .scipy = "weibull_min(shape, scale=scale)",
      .r = "pweibull(x, shape, scale)",
      .values = Values::positive,
      .parameters = {{"scale", Role::scale}, {"shape", Role::shape}},
  };

  Scale<P> scale, shape;

  Weibull(const P& scale, const P& shape) : scale(scale), shape(shape) {}

  auto log_pdf(Pack x, Pack log_x) const {
    const auto log_ratio = scale.log_ratio(x, log_x);
    const auto y = shape.value * log_ratio;
    return (y - log_ratio) - exp(y) + (shape.log - scale.log);
  }
  Interval log_pdf_at_ends() const { return {log_density_at_end(shape.value, -scale.log)}; }
  auto tail(Pack x, Tail which) const {
    return log_hazard_tail(shape.value * scale.log_ratio(x), which);
  }
  Pack quantile(Level level) const { return scale.times_exp(log(-level.log_q()) * shape.inverse); }
  Pack draw(const Source& source) const {
    return scale.times_exp(log_of_moderate(source.exponential()) * shape.inverse);
  }

  Moments moments() const {
    return affine(exponential_power_moments(shape.inverse), scale.value, scale.value / shape.value);
  }
  LinearMoments linear_moments() const {
    return affine(exponential_power_linear_moments(shape.inverse), scale.value,
                  scale.value / shape.value);
  }
  Modes modes() const {
    return {shape.value > 1 ? scale.times_exp(log1p(-shape.inverse) * shape.inverse) : 0};
  }
  double entropy() const { return kEuler * (1 - shape.inverse) + scale.log - shape.log + 1; }

  static void start(const Sample& sample, double* p) {
    const auto [mean, sd] = sample.logs().spread();
    if (is_nan(p[1])) p[1] = kPi / (sqrt(6.0) * sd);
    p[0] = exp(mean + kEuler / p[1]);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
