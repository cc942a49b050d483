#pragma once

#include "kernels/family.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Triangular {
  static constexpr About about{
      .law = "A density that rises in a line from min to mode, and falls in a line to max.",
      .scipy = "triang((mode - min) / (max - min), min, max - min)",
      .r = "extraDistr::ptriang(x, min, max, mode)",
      .derivatives = Derivatives::density,
      .parameters = {{"min", Role::location}, {"mode", Role::knot}, {"max", Role::location}},
  };
  static const char* fault(const double* p) {
    const bool ordered = p[0] <= p[1] && p[1] <= p[2] && p[2] - p[0] >= kTiny && p[2] - p[0] < kInf;
    return ordered ? nullptr : "it needs min <= mode <= max, and min below max";
  }

  P low, mode, high;
  Scale<P> width;

  Triangular(const P& low, const P& mode, const P& high)
      : low(low), mode(mode), high(high), width(high - low) {}

  Mask rising(Pack x) const {
    return value_of(mode) == value_of(high) ? x <= value_of(mode) : x < value_of(mode);
  }
  // The density relative to that at the mode.
  auto height(Pack x) const {
    return select(rising(x), x - low, high - x) / select(rising(x), mode - low, high - mode);
  }

  Interval support() const { return {low, high}; }
  Pack pdf(Pack x) const { return 2 * width.inverse * height(x); }
  auto log_pdf(Pack x) const { return log(height(x)) + (kLn2 - width.log); }

  // The triangle between x and the nearer end, and the rest, each summed without cancellation.
  Pack tail(Pack x, Tail which) const {
    const Mask left = rising(x);
    const Pack h = height(x), base = select(left, x - low, high - x),
               corner = h * base * width.inverse;
    const Pack rest =
        (select(left, high - mode, mode - low) + abs(x - mode) * (1.0 + h)) * width.inverse;
    const Mask in_corner = corner < 0.5;
    const Pack log_small =
        which.log ? select(in_corner, log(h) + width.log_ratio(base), log(rest)) : rest;
    return from_smaller_tail(select(in_corner, corner, rest), log_small,
                             which.upper ? in_corner != left : in_corner == left, which);
  }
  Pack quantile(Level level) const {
    const double before = (mode - low) * width.inverse, after = (high - mode) * width.inverse;
    const Pack beyond = select(level.p() < 0.5, level.p() - before, after - level.q());
    const Mask left = beyond < 0.0;
    const Pack h = sqrt(select(left, level.p(), level.q()) / select(left, before, after));
    return select(h < 0.5, select(left, low + (mode - low) * h, high - (high - mode) * h),
                  mode + select(beyond == 0.0, 0.0, width.value * beyond / (1.0 + h)));
  }
  Pack draw(const Source& source) const {
    const double before = (mode - low) * width.inverse, after = (high - mode) * width.inverse;
    const Pack u = source.uniform();
    const Mask left = u < before;
    const Pack step = width.value * sqrt(select(left, u * before, (1.0 - u) * after));
    return select(left, low + step, high - step);
  }

  Moments moments() const {
    const double c = (mode - low) / width.value, v = 1 - c * (1 - c);
    return {low + width.value * (1 + c) / 3, v / 18,
            kSqrt2 * (1 - 2 * c) * (1 + c) * (2 - c) / (5 * v * sqrt(v)), 2.4, width.value};
  }
  Modes modes() const { return {mode}; }
  double entropy() const { return 0.5 + width.log - kLn2; }

  static void start(const Sample& sample, double* p) {
    const auto [least, most] = sample.range();
    const double margin = 0.5 * (most - least) / sqrt(sample.total());
    if (is_nan(p[0])) p[0] = min(least, p[1]) - margin;
    if (is_nan(p[2])) p[2] = max(most, p[1]) + margin;
    if (is_nan(p[1]))
      p[1] =
          min(max(3 * sample.mean() - p[0] - p[2], sample.quantile(0.05)), sample.quantile(0.95));
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
