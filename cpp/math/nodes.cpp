#include "math/nodes.hpp"

#include "base/arithmetic.hpp"
#include "math/tail.hpp"

namespace mixwell {
namespace {

// Runs as the library loads, so that no loop has to ask whether the nodes are ready.
Nodes tabulate(Two<double> (*pair)(double)) noexcept {
  const StandardArithmetic arithmetic;
  Nodes nodes{};
  for (size_t i = 0; i < Nodes::kLast * Nodes::kPerUnit; ++i) {
    const auto [value, fall] = pair(static_cast<double>(i) / Nodes::kPerUnit);
    nodes.pairs[2 * i] = value, nodes.pairs[2 * i + 1] = fall;
  }
  return nodes;
}

}  // namespace

const Nodes kNormalTailNodes = tabulate([](double x) {
  const double bell = exp(-0.5 * x * x);  // a node's square is exact
  return Two{bell * scaled_normal_tail(x), bell / kSqrt2Pi};
});

const Nodes kLogSumNodes = tabulate([](double x) {
  const double odds = exp(-x);
  return Two{log1p(odds), odds / (1 + odds)};
});

}  // namespace mixwell
