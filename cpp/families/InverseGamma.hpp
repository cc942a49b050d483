#pragma once

#include "kernels/family.hpp"
#include "math/gamma.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct InverseGamma {
  static constexpr About about{
      .law =
          "scale / X is gamma: f(x) = scale^shape x^(-shape - 1) exp(-scale / x) / Gamma(shape).",
      .scipy = "invgamma(shape, scale=scale)",
      .r = "pgamma(scale / x, shape, lower.tail = FALSE)",
      .values = Values::positive,
      .derivatives = Derivatives::density,
      .parameters = {{"scale", Role::scale}, {"shape", Role::shape}},
  };

  P scale, shape, peak;
  Scale<P> centre;  // the harmonic mean

  InverseGamma(const P& scale, const P& shape)
      : scale(scale), shape(shape), peak(gamma_peak(shape)), centre(scale / shape) {}

  // log(x f(x)), given log(x / centre)
  auto log_term(Pack x, const auto& log_ratio) const {
    const auto excess = (centre.value - x) / x;
    if constexpr (Lanes<P>) {
      if (shape <= kModerateShape) return peak - shape * (log_ratio + excess);
    }
    return peak + shape * log1pmx(excess, -log_ratio);
  }
  auto log_pdf(Pack x, Pack log_x) const {
    const auto log_ratio = centre.log_ratio(x, log_x);
    return log_term(x, log_ratio) - (value_of(log_ratio) + value_of(centre.log));
  }
  Pack tail(Pack x, Tail which) const {
    return gamma_tail(spread<Pack>(shape), scale / x, log_term(x, centre.log_ratio(x)),
                      opposite(which));
  }
  Pack draw(const Source& source) const {
    const auto [value, log_factor] = source.gamma(shape);
    return scale / value * (shape < 1 ? exp(-log_factor) : spread<Pack>(1));
  }

  Moments moments() const {
    const double a = shape;
    return {scale / (a - 1), square((a + 1) / (a - 1)) / (a - 2), 4 * sqrt(a - 2) / (a - 3),
            3 + (30 * a - 66) / (a - 3) / (a - 4), scale / (a + 1)};
  }
  TailOrders tail_orders() const { return {kInf, shape}; }
  Modes modes() const { return {scale / (shape + 1)}; }
  double entropy() const { return centre.log - peak - (1 + shape) * digamma_minus_log(shape); }

  static void start(const Sample& sample, double* p) {
    const auto [mean_log, sd_log] = sample.logs().spread();
    double sum = 0;
    for (size_t i = 0; i < sample.n; ++i) sum += sample.weights[i] / sample.x[i];
    const double harmonic = sample.total() / sum, gap = mean_log - log(harmonic);
    if (is_nan(p[1])) p[1] = gap > 1e-6 ? gamma_shape_near(gap) : 1 / square(sd_log);
    p[0] = harmonic * p[1];
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
