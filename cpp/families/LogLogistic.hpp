#pragma once

#include "families/parts/logistic.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct LogLogistic {
  static constexpr About about{
      .law = "log X is logistic: F(x) = 1 / (1 + (x / scale)^-shape).",
      .scipy = "fisk(shape, scale=scale)",
      .r = "plogis(log(x), log(scale), 1 / shape)",
      .values = Values::positive,
      .parameters = {{"scale", Role::scale}, {"shape", Role::shape}},
  };

  Scale<P> scale, shape;

  LogLogistic(const P& scale, const P& shape) : scale(scale), shape(shape) {}

  auto log_pdf(Pack x, Pack log_x) const {
    const auto log_ratio = scale.log_ratio(x, log_x);
    return logistic_log_pdf(shape.value * log_ratio) - log_ratio + (shape.log - scale.log);
  }
  Interval log_pdf_at_ends() const { return {log_density_at_end(shape.value, -scale.log)}; }
  auto tail(Pack x, Tail which) const {
    return logistic_tail(shape.value * scale.log_ratio(x), which);
  }
  Pack quantile(Level level) const { return scale.times_exp(level.logit() * shape.inverse); }
  Pack draw(const Source& source) const {
    return scale.times_exp(source.logistic() * shape.inverse);
  }

  Moments moments() const {
    return affine(logistic_power_moments(shape.inverse), scale.value, scale.value / shape.value);
  }
  LinearMoments linear_moments() const {
    return affine(logistic_power_linear_moments(shape.inverse), scale.value,
                  scale.value / shape.value);
  }
  TailOrders tail_orders() const { return {kInf, shape.value}; }
  Modes modes() const {
    return {shape.value > 1 ? scale.times_exp(log1p(-2 / (shape.value + 1)) * shape.inverse) : 0};
  }
  double entropy() const { return scale.log - shape.log + 2; }

  static void start(const Sample& sample, double* p) {
    const auto [mean, sd] = sample.logs().spread();
    p[0] = exp(mean), p[1] = kPi / (sqrt(3.0) * sd);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
