#pragma once

#include "kernels/family.hpp"
#include "math/gamma.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Gamma {
  static constexpr About about{
      .law = "The gamma law: f(x) = x^(shape - 1) exp(-x / scale) / (Gamma(shape) scale^shape).",
      .scipy = "gamma(shape, scale=scale)",
      .r = "pgamma(x, shape, scale = scale)",
      .alias = "GammaDistribution",
      .values = Values::positive,
      .derivatives = Derivatives::density,
      .parameters = {{"scale", Role::scale}, {"shape", Role::shape}},
      .alternatives = {{{"rate", Role::scale}, 0, [](double x, const double*) { return 1 / x; }}},
  };

  P scale, shape, peak;
  Scale<P> mean;

  Gamma(const P& scale, const P& shape)
      : scale(scale), shape(shape), peak(gamma_peak(shape)), mean(shape * scale) {}

  // log(x f(x)), given log(x / mean)
  auto log_term(Pack x, const auto& log_ratio) const {
    if constexpr (Lanes<P>) {
      if (shape <= kModerateShape) return peak + shape * mean.log_ratio_below_tangent(x, log_ratio);
    }
    return peak + shape * log1pmx((x - mean.value) * mean.inverse, log_ratio);
  }
  auto log_pdf(Pack x, Pack log_x) const {
    const auto log_ratio = mean.log_ratio(x, log_x);
    return log_term(x, log_ratio) - (value_of(log_ratio) + value_of(mean.log));
  }
  Interval log_pdf_at_ends() const { return {log_density_at_end(shape, -mean.log)}; }
  Pack tail(Pack x, Tail which) const {
    return gamma_tail(spread<Pack>(shape), x / scale, log_term(x, mean.log_ratio(x)), which);
  }
  Pack draw(const Source& source) const {
    const auto [value, log_factor] = source.gamma(shape);
    return scale * value * (shape < 1 ? exp(log_factor) : spread<Pack>(1));
  }

  Moments moments() const { return {mean.value, shape, 2 / sqrt(shape), 3 + 6 / shape, scale}; }
  Modes modes() const { return {max(shape - 1, 0.0) * scale}; }
  double entropy() const { return mean.log - peak + (1 - shape) * digamma_minus_log(shape); }

  static void start(const Sample& sample, double* p) {
    const auto [mean, sd] = sample.spread();
    const double gap = log(mean) - sample.logs().mean();  // lost to rounding for narrow samples
    if (is_nan(p[1])) p[1] = gap > 1e-6 ? gamma_shape_near(gap) : square(mean / sd);
    p[0] = mean / p[1];
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
