#pragma once

#include "families/parts/beta.hpp"

namespace mixwell::inline MIXWELL_ISA {

// The 5%, 50% and 95% points of a law.
template <class P = double>
struct Percentiles {
  P low, middle, high;

  [[nodiscard]] P balance() const { return (middle - low) / (high - low); }
};

// Those of the Pert on [0, 1]. Newton's method from the mode cannot overshoot, since the cdf is
// convex before it and concave after.
[[gnu::noinline]] inline Percentiles<> pert_percentiles(double mode) {
  const BetaLaw<double> law(1 + 4 * mode, 5 - 4 * mode, 0, 1);
  const auto quantile = [&](double p) {
    Pack x = spread<Pack>(min(max(mode, 0.005), 0.995));
    for (double step = 1; abs(step) > 1e-10; x += step) {
      step = ((p - law.tail(x, {})) * exp(-law.log_pdf(x)))[0];
    }
    return x[0];
  };
  return {quantile(0.05), quantile(0.5), quantile(0.95)};
}

// A Pert on [0, 1] with its percentiles.
template <class P>
struct UnitPert {
  P mode;
  Percentiles<P> points;
};

// The one with this balance, by the secant method, or with the mode at an end if there is none.
[[gnu::noinline]] inline UnitPert<double> pert_with_balance(double balance) {
  double mode = balance < 0.5 ? 0 : 1, previous = 0.5, previous_miss = 0.5 - balance;
  Percentiles<> points = pert_percentiles(mode);
  double miss = points.balance() - balance;
  const bool reachable = mode == 0 ? miss < 0 : miss > 0;
  for (int i = 0; reachable && i < 20 && abs(miss) > kEpsilon && miss != previous_miss; ++i) {
    const double step = miss * (previous - mode) / (miss - previous_miss);
    previous = mode, previous_miss = miss;
    mode = min(max(mode + step, 0.0), 1.0);
    points = pert_percentiles(mode), miss = points.balance() - balance;
    if (abs(step) < 1e-11) break;
  }
  return {mode, points};
}

// Quantiles have no closed-form derivatives in the mode, so those come from central differences.
template <int N>
UnitPert<Dual<double, N>> pert_with_balance(const Dual<double, N>& balance) {
  constexpr double kStep = 2e-5;
  const UnitPert<double> at = pert_with_balance(balance.value);
  const Percentiles<> before = pert_percentiles(at.mode - kStep),
                      after = pert_percentiles(at.mode + kStep);
  const auto derivatives = [](double a, double b, double c) {
    return Two<double>{(c - a) / (2 * kStep), ((c - b) + (a - b)) / (kStep * kStep)};
  };
  const auto [slope, curvature] =
      derivatives(before.balance(), at.points.balance(), after.balance());
  const double rate = at.mode > 0 && at.mode < 1 ? 1 / slope : 0;
  const auto mode = chain(balance, at.mode, rate, -curvature * rate * square(rate));
  const auto follow = [&](double Percentiles<>::* point) {
    const auto [first, second] = derivatives(before.*point, at.points.*point, after.*point);
    return chain(mode, at.points.*point, first, second);
  };
  return {
      mode,
      {follow(&Percentiles<>::low), follow(&Percentiles<>::middle), follow(&Percentiles<>::high)}};
}

// The Pert nearest to these points: their balance fixes its shape, and the least-squares line
// through the two sets of points its place and width.
template <class P>
[[gnu::noinline]] BetaLaw<P> pert_through(const Percentiles<P>& wanted) {
  const P balance = wanted.balance(), range = wanted.high - wanted.low;
  const auto [mode, unit] = pert_with_balance(balance);
  const P centre = (unit.low + unit.middle + unit.high) / 3.0;
  const P a = unit.low - centre, b = unit.middle - centre, c = unit.high - centre;
  const P width = (b * balance + c) / (a * a + b * b + c * c);
  const P low = (balance + 1.0) / 3.0 - width * centre;
  return {1.0 + 4.0 * mode, 5.0 - 4.0 * mode, wanted.low + range * low,
          wanted.low + range * (low + width)};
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
  const double balance = is_nan(sample.balance()) ? 0.5 : min(max(sample.balance(), 0.32), 0.68);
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
