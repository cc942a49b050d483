#pragma once

#include "families/parts/shape_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Lomax {
  static constexpr About about{
      .law = "A power law that starts at zero: F(x) = 1 - (1 + x / scale)^-shape.",
      .scipy = "lomax(shape, scale=scale)",
      .r = "pexp(log1p(x / scale), shape)",
      .values = Values::positive,
      .parameters = {{"scale", Role::scale},
                     {"shape", Role::shape, kNaN, {0, kCap}, "Exponential"}},
  };

  Scale<P> scale, shape;

  Lomax(const P& scale, const P& shape) : scale(scale), shape(shape) {}

  // log(1 + x / scale), where the ratio itself may overflow.
  auto excess(Pack x) const {
    const auto ratio = x * scale.inverse;
    const Mask far = value_of(ratio) > 1e100;
    return any(far) ? select(far, scale.log_ratio(x), log1p(ratio)) : log1p(ratio);
  }

  auto log_pdf(Pack x) const { return (shape.log - scale.log) - (shape.value + 1.0) * excess(x); }
  auto tail(Pack x, Tail which) const {
    const auto log_hazard = [&] {
      return shape.log +
             select(x < 1e-20 * value_of(scale.value), scale.log_ratio(x), log(excess(x)));
    };
    return hazard_tail(shape.value * excess(x), log_hazard, which);
  }
  Pack from_hazard(Pack hazard) const {
    const Pack y = hazard * shape.inverse, x = scale.value * expm1(y);
    return any(y > 700.0) ? select(y > 700.0, scale.times_exp(y), x) : x;
  }
  Pack quantile(Level level) const { return from_hazard(-level.log_q()); }
  Pack draw(const Source& source) const { return from_hazard(source.exponential()); }

  Moments moments() const {
    return pareto_moments(scale.value / (shape.value - 1), scale.value, shape.value);
  }
  TailOrders tail_orders() const { return {kInf, shape.value}; }
  Modes modes() const { return {0}; }
  double entropy() const { return scale.log - shape.log + shape.inverse + 1; }

  // From l2 / l1 = shape / (2 shape - 1), and the median, which outliers cannot sway.
  static void start(const Sample& sample, double* p) {
    const LinearMoments l = sample.linear_moments();
    if (is_nan(p[1])) p[1] = l.l2 > 0.505 * l.l1 ? l.l2 / (2 * l.l2 - l.l1) : 50;
    const double median = sample.quantile(0.5);
    p[0] = (median > 0 ? median : l.l1) / expm1(kLn2 / p[1]);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
