#pragma once

#include "families/parts/beta.hpp"

namespace mixwell::inline MIXWELL_ISA {

// The 5%, 50% and 95% points of a law.
template <class P = double>
struct Percentiles {
  P low, middle, high;
};

// The Pert nearest to these points. With the outer two at -1 and 1, it depends only on the middle.
template <class P>
BetaLaw<P> pert_through(const Percentiles<P>& wanted) {
  using namespace coefficients;
  const P half = 0.5 * (wanted.high - wanted.low);
  const P middle = 0.5 * ((wanted.middle - wanted.low) - (wanted.high - wanted.middle)) / half;
  const bool reachable = abs(value_of(middle)) < pert_limit[1];
  const double side = copy_sign(1.0, value_of(middle));
  const P t = select(reachable, middle, side * pert_limit[1]);
  const P exact_lean = t * polynomial(pert_lean_top, t * t) / polynomial(pert_lean_bottom, t * t);
  const P lean = select(reachable && abs(value_of(exact_lean)) < 2, exact_lean, 2 * side);
  const auto reach = [](const P& u) {
    return polynomial(pert_reach_top, u) / polynomial(pert_reach_bottom, u);
  };
  // A middle out of reach moves and stretches the law by the least-squares line through the points.
  const P miss = middle - t, stretch = miss * t / (3.0 + t * t), shift = (miss - stretch * t) / 3.0;
  const P centre = wanted.low + half * (1.0 + shift), unit = half * (1.0 + stretch);
  return {3.0 + lean, 3.0 - lean, centre - unit * reach(t), centre + unit * reach(-t)};
}

inline const char* fault_of_percentiles(Percentiles<> q) {
  if (!(q.low <= q.middle && q.middle <= q.high && q.low < q.high)) {
    return "q05, q50 and q95 must ascend, with q05 less than q95";
  }
  return is_finite(3 * (q.high - q.low) + max(-q.low, q.high)) ? nullptr
                                                               : "the range must be finite";
}

// Sets the points that are NaN so that their Pert covers `range`, if the others allow that.
inline void start_percentiles(Percentiles<> sample, Interval range, double* p) {
  const bool free_low = is_nan(p[0]), free_middle = is_nan(p[1]), free_high = is_nan(p[2]);
  const double share = (sample.middle - sample.low) / (sample.high - sample.low);
  const double balance = is_nan(share) ? 0.5 : min(max(share, 0.32), 0.68);
  double low = sample.low, high = sample.high, stride = 0.02 * (range.upper - range.lower);
  for (int attempt = 0; attempt < 30; ++attempt, stride *= 1.5) {
    if (free_low) p[0] = low;
    if (free_high) p[2] = high;
    if (free_middle) p[1] = p[0] + balance * (p[2] - p[0]);
    if (!fault_of_percentiles({p[0], p[1], p[2]})) {
      const Interval support = pert_through<double>({p[0], p[1], p[2]}).support();
      if (support.lower < range.lower && support.upper > range.upper) return;
    }
    low -= stride, high += stride;
  }
}

}  // namespace mixwell::inline MIXWELL_ISA
