#pragma once

#include <array>
#include <functional>

#include "math/elementary.hpp"

namespace mixwell {

// The coefficients of the first Chebyshev polynomials T_k.
inline constexpr auto kChebyshev = [] {
  std::array<std::array<double, 16>, 16> t{{{1}, {0, 1}}};
  for (size_t k = 2; k < t.size(); ++k) {
    for (size_t j = 0; j <= k; ++j) t[k][j] = (j > 0 ? 2 * t[k - 1][j - 1] : 0) - t[k - 2][j];
  }
  return t;
}();

// The polynomial through a smooth function's values at the Chebyshev nodes of [-1, 1].
class Interpolant {
 public:
  static constexpr size_t kNodes = kChebyshev.size();

  explicit Interpolant(const std::function<double(double)>& f);

  double operator()(double t) const { return level_ + polynomial(coefficients_, t); }

 private:
  double level_ = 0;  // kept apart, so that rounding scales with the function's variation alone
  double coefficients_[kNodes] = {};
};

}  // namespace mixwell
