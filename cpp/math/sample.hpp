#pragma once

#include "math/moments.hpp"

namespace mixwell {

// A view of ascending values with frequency weights, which may be fractions or zero.
struct Sample {
  const double* x;
  const double* weights;
  size_t n;
  const double* log_x = nullptr;

  [[nodiscard]] Sample logs() const;
  [[nodiscard]] double total() const;
  [[nodiscard]] double mean() const;
  [[nodiscard]] double quantile(double p) const;
  [[nodiscard]] Interval range() const;  // of the values with weight

  struct Spread {
    double mean, sd;  // with divisor n
  };
  [[nodiscard]] Spread spread() const;
  [[nodiscard]] Moments moments() const;               // with divisor n
  [[nodiscard]] LinearMoments linear_moments() const;  // unbiased
};

}  // namespace mixwell
