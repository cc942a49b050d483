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
    const Pack share = part / width.value, y = log_or_log1m(part < rest, share, rest / width.value);
    return any(share < kTiny) ? select(share < kTiny, width.log_ratio(part), y) : y;
  }
  Pack quantile(Level level) const {
    const Pack step = width.value * min(level.value, 1.0 - level.value);  // from the nearer end
    return select(level.upper ? level.value >= 0.5 : level.value <= 0.5, low + step, high - step);
  }
  Pack draw(const Source& source) const { return low + width.value * source.uniform(); }

  Moments moments() const { return {low / 2 + high / 2, 1. / 12, 0, 1.8, width.value}; }
  LinearMoments linear_moments() const { return {low / 2 + high / 2, width.value / 6, 0, 0}; }
  Modes modes() const { return {low / 2 + high / 2}; }
  double entropy() const { return width.log; }

  static void start(const Sample& sample, double* p) {
    p[0] = sample.range().lower, p[1] = sample.range().upper;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
