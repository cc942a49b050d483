#pragma once

#include <functional>

#include "math/elementary.hpp"

namespace mixwell {

// The polynomial through a smooth function's values at the Chebyshev nodes of [-1, 1].
class Interpolant {
 public:
  static constexpr size_t kNodes = 16;

  explicit Interpolant(const std::function<double(double)>& f);

  double operator()(double t) const { return level_ + polynomial(coefficients_, t); }

 private:
  double level_ = 0;  // kept apart, so that rounding scales with the function's variation alone
  double coefficients_[kNodes] = {};
};

}  // namespace mixwell
