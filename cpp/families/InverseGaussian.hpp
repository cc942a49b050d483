#pragma once

#include "families/parts/normal_area.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct InverseGaussian {
  static constexpr About about{
      .law =
          "First passage times of drifting Brownian motion: "
          "f(x) = sqrt(shape / (2 pi x^3)) exp(-shape (x - mean)^2 / (2 mean^2 x)).",
      .scipy = "invgauss(mean / shape, scale=shape)",
      .r = "statmod::pinvgauss(x, mean, shape)",
      .values = Values::positive,
      .derivatives = Derivatives::density,
      .parameters = {{"mean", Role::scale}, {"shape", Role::scale}},
  };

  Scale<P> mean, shape;

  InverseGaussian(const P& mean, const P& shape) : mean(mean), shape(shape) {}

  auto log_pdf(Pack x, Pack log_x) const {
    const auto u = (x - mean.value) * mean.inverse;
    return (shape.value * (-0.5 / x) * u) * u + (0.5 * shape.log - kLogSqrt2Pi) - 1.5 * log_x;
  }

  // With M(z) = Phi(-z) exp(z^2 / 2), the tails are exp(-a^2 / 2) times M(-a) + M(b) and
  // M(a) - M(b). That takes out the factor exp(2 shape / mean), which overflows.
  Pack tail(Pack x, Tail which) const {
    const Pack root = sqrt(shape.value) / sqrt(x), a = root * ((x - mean.value) * mean.inverse);
    const Mask upper = (a > 0.0) | (root < 0.02);
    Pack factor{};
    if (any(upper)) factor = scaled_tail_drop(a, 2.0 * root);
    if (!all(upper)) {
      factor = select(upper, factor, scaled_normal_tail(-a) + scaled_normal_tail(a + 2.0 * root));
    }
    const Pack exponent = -0.5 * a * a, small = factor * exp(exponent);
    return from_smaller_tail(small, which.log ? exponent + log(factor) : small,
                             which.upper ? upper : !upper, which);
  }

  // M(a) - M(a + gap)
  static Pack scaled_tail_drop(Pack a, Pack gap) {
    const Pack b = a + gap, drop = scaled_tail_and_drop(a, gap).second;
    return select(b < 1e20, drop, select(a > 1e10, gap / b, 1.0) * scaled_normal_tail(a));
  }

  // Michael, Schucany and Haas (1976), with the smaller root taken as a reciprocal.
  Pack draw(const Source& source) const {
    const Pack y = square(source.normal()) * (0.5 * mean.value * shape.inverse);
    const Pack larger = 1.0 + y + sqrt(y * (y + 2.0));
    return mean.value * select(source.uniform() * (1.0 + larger) < larger, 1.0 / larger, larger);
  }

  Moments moments() const {
    const double ratio = mean.value / shape.value;
    return {mean.value, ratio, 3 * sqrt(ratio), 3 + 15 * ratio, mean.value};
  }
  Modes modes() const {
    const double t = 1.5 * mean.value / shape.value;
    return {mean.value / (sqrt(1 + t * t) + t)};
  }

  static void start(const Sample& sample, double* p) {
    p[0] = sample.mean();
    double sum = 0;
    for (size_t i = 0; i < sample.n; ++i) {
      sum += sample.weights[i] * square(sample.x[i] / p[0] - 1) / sample.x[i];
    }
    p[1] = sample.total() / sum;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
