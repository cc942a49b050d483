#include "composites/interpolant.hpp"

namespace mixwell {
namespace {

constexpr size_t kNodes = Interpolant::kNodes;
using Square = std::array<std::array<double, kNodes>, kNodes>;

// For each node j, every T_k there: cos(pi k (2 j + 1) / (2 kNodes)), from the first quadrant.
const Square& at_nodes() {
  static const Square values = [] {
    Square t{};
    for (size_t j = 0; j < kNodes; ++j) {
      for (size_t k = 0; k < kNodes; ++k) {
        const auto steps = static_cast<double>(k * (2 * j + 1) % (4 * kNodes));
        t[j][k] = sin((abs(steps - 2 * kNodes) - kNodes) * (kPi / (2 * kNodes)));
      }
    }
    return t;
  }();
  return values;
}

}  // namespace

// Through the Chebyshev series, whose terms fall too fast for the powers to cancel.
Interpolant::Interpolant(const std::function<double(double)>& f) {
  const Square& t = at_nodes();
  std::array<double, kNodes> values{}, series{};
  for (size_t j = 0; j < kNodes; ++j) values[j] = f(t[j][1]);
  level_ = values[kNodes / 2];
  for (size_t j = 0; j < kNodes; ++j) {
    for (size_t k = 0; k < kNodes; ++k)
      series[k] += (values[j] - level_) * (2.0 / kNodes) * t[j][k];
  }
  series[0] /= 2;
  for (size_t k = kNodes; k-- > 0;) {
    for (size_t j = 0; j < kNodes; ++j) coefficients_[j] += series[k] * kChebyshev[k][j];
  }
}

}  // namespace mixwell
