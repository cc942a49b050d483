#pragma once

#include "families/parts/shape_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Pareto {
  static constexpr About about{
      .law = "A power law from scale upward: F(x) = 1 - (scale / x)^shape.",
      .scipy = "pareto(shape, scale=scale)",
      .r = "pexp(log(x / scale), shape)",
      .values = Values::positive,
      .parameters = {{"scale", Role::lower_end}, {"shape", Role::shape}},
  };
  static const char* fault(const double* p) {
    return p[0] >= kTiny ? nullptr : "scale must be positive";
  }

  Scale<P> scale, shape;

  Pareto(const P& scale, const P& shape) : scale(scale), shape(shape) {}

  // log(x / scale), to full relative accuracy near the lower end.
  auto excess(Pack x) const {
    const Pack u = (x - value_of(scale.value)) * value_of(scale.inverse);
    return with_value(-scale.log, any(u > 1e300)
                                      ? select(u > 1e300, value_of(scale.log_ratio(x)), log1p(u))
                                      : log1p(u));
  }

  Interval support() const { return {scale.value, kInf}; }
  auto log_pdf(Pack x) const { return (shape.log - scale.log) - (shape.value + 1.0) * excess(x); }
  auto tail(Pack x, Tail which) const {
    return hazard_tail(shape.value * excess(x), [&] { return shape.log + log(excess(x)); }, which);
  }
  Pack quantile(Level level) const { return scale.times_exp(-level.log_q() * shape.inverse); }
  Pack draw(const Source& source) const {
    return scale.times_exp(source.exponential() * shape.inverse);
  }

  Moments moments() const {
    const double a = shape.value;
    return pareto_moments(scale.value * (a / (a - 1)), scale.value, a);
  }
  TailOrders tail_orders() const { return {kInf, shape.value}; }
  Modes modes() const { return {scale.value}; }
  double entropy() const { return scale.log - shape.log + shape.inverse + 1; }

  static void start(const Sample& sample, double* p) {
    if (is_nan(p[0])) p[0] = sample.range().lower;
    p[1] = 1 / (sample.logs().mean() - log(p[0]));
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
