#pragma once

#include "kernels/family.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Uniform {
  static constexpr About about{
      .law = "Equal density from min to max.",
      .scipy = "uniform(min, max - min)",
      .r = "punif(x, min, max)",
      .derivatives = Derivatives::density,
      .parameters = {{"min", Role::lower_end}, {"max", Role::upper_end}},
  };
  static const char* fault(const double* p) {
    return p[1] - p[0] >= kTiny && p[1] - p[0] < kInf
               ? nullptr
               : "min must be below max, by a finite distance";
  }

  P low, high;
  Scale<P> width;

  Uniform(const P& low, const P& high) : low(low), high(high), width(high - low) {}

  Interval support() const { return {low, high}; }
  double pdf(Pack /*x*/) const { return width.inverse; }
  auto log_pdf(Pack /*x*/) const { return Pack{} - width.log; }
  Pack tail(Pack x, Tail which) const {
    const Pack part = which.upper ? high - x : x - low, rest = which.upper ? x - low : high - x;
    if (!which.log) return part / width.value;
    return select(part < rest, width.log_ratio(part), log1p(-rest / width.value));
  }
  Pack quantile(Level level) const {
    return select(level.p() <= 0.5, low + width.value * level.p(), high - width.value * level.q());
  }

  Moments moments() const { return {low / 2 + high / 2, 1. / 12, 0, 1.8, width.value}; }
  LinearMoments linear_moments() const { return {low / 2 + high / 2, width.value / 6, 0, 0}; }
  Modes modes() const { return {low / 2 + high / 2}; }
  double entropy() const { return width.log; }

  static void start(const Sample& sample, double* p) {
    p[0] = sample.range().lower, p[1] = sample.range().upper;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
