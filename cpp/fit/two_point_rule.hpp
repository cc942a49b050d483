#pragma once

#include "math/elementary.hpp"
#include "math/moments.hpp"

namespace mixwell {

// The Gauss rule of some weighted values: two nodes with the same three moments. A sum over the
// nodes errs only by the fourth power of the values' range.
class TwoPointRule {
 public:
  // From the sums of w t^m, where t runs from 0 to 1 over the range.
  TwoPointRule(Interval range, double weight, double first, double second, double third)
      : range_(range),
        weight_(weight),
        mean_(first / weight),
        variance_(max(second / weight - mean_ * mean_, 0.0)),
        third_(third / weight - mean_ * (3 * variance_ + mean_ * mean_)) {}

  [[nodiscard]] double mean() const { return at(0); }
  [[nodiscard]] double sd() const { return (range_.upper - range_.lower) * sqrt(variance_); }

  // Calls add(node, weight) for both nodes, or for the mean where rounding hides the spread.
  void for_each_node(auto add) const {
    if (!(variance_ > 1e-8)) return add(mean(), weight_);
    const double tilt = third_ / variance_ / 2, reach = sqrt(tilt * tilt + variance_);
    const double low = at(tilt - reach), high = at(tilt + reach), half = weight_ / (2 * reach);
    if (low == high) return add(mean(), weight_);
    add(low, half * (reach + tilt)), add(high, half * (reach - tilt));
  }

 private:
  [[nodiscard]] double at(double offset) const {
    const auto [low, high] = range_;
    return min(max(low + (high - low) * (mean_ + offset), low), high);
  }

  Interval range_;
  double weight_, mean_, variance_, third_;
};

}  // namespace mixwell
