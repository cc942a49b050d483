#pragma once

#include "kernels/family.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct UniformDiscrete {
  static constexpr About about{
      .law = "Equal mass on the whole numbers from min to max, both included.",
      .scipy = "randint(min, max + 1)",
      .r = "extraDistr::pdunif(x, min, max)",
      .values = Values::counts,
      .derivatives = Derivatives::none,
      .parameters = {{"min", Role::lower_end}, {"max", Role::upper_end}},
  };
  static const char* fault(const double* p) {
    const bool whole =
        floor(p[0]) == p[0] && floor(p[1]) == p[1] && max(-p[0], p[1]) <= kLastInteger;
    return whole && p[0] <= p[1] ? nullptr
                                 : "min and max must be whole numbers within 2^53, with min <= max";
  }

  double low, high, count;

  UniformDiscrete(double low, double high) : low(low), high(high), count(high - low + 1) {}

  Interval support() const { return {low, high}; }
  double pdf(Pack /*x*/) const { return 1 / count; }
  Pack log_pdf(Pack /*x*/) const { return spread<Pack>(-log(count)); }
  Pack tail(Pack x, Tail which) const {
    const Pack part = which.upper ? high - x : x - low + 1.0;
    if (!which.log) return part / count;
    return log_or_log1m(part < count / 2, part / count, (count - part) / count);
  }
  Pack quantile(Level level) const {
    const Pack x =
        level.upper ? high - floor(level.value * count) : low + ceil(level.value * count) - 1.0;
    const Pack steps = level.value * count;
    if (all(abs(steps - floor(steps) - 0.5) < 0.5 - 4 * kEpsilon * count)) return x;
    return settled_count(*this, level, x);
  }
  Pack draw(const Source& source) const { return low + floor(count * source.uniform()); }

  Moments moments() const {
    const double v = (count - 1) * (count + 1);
    return {low / 2 + high / 2, v / 12, 0, 1.8 - 2.4 / v};
  }
  Modes modes() const { return {low / 2 + high / 2}; }
  double entropy() const { return log(count); }

  static void start(const Sample& sample, double* p) {
    p[0] = sample.range().lower, p[1] = sample.range().upper;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
