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

Two<double> normal_tail_pair(double x) {
  const double bell = exp(-0.5 * x * x);  // a node's square is exact
  return {bell * scaled_normal_tail(x), bell / kSqrt2Pi};
}

Two<double> log_sum_pair(double x) {
  const double odds = exp(-x);
  return {log1p(odds), odds / (1 + odds)};
}

}  // namespace

const Nodes kNormalTailNodes = tabulate(normal_tail_pair), kLogSumNodes = tabulate(log_sum_pair);

}  // namespace mixwell
