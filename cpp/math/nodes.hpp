// Two functions on which mixtures spend their time, with their slopes, at the multiples of 1/256.
// The higher derivatives of both follow from those two numbers, so a few terms of Taylor's series
// about the nearest node replace an exponential and a division.
#pragma once

#include "math/pack.hpp"

namespace mixwell {

struct Nodes {
  static constexpr size_t kPerUnit = 256, kLast = 39;    // where both functions count as zero
  alignas(16) double pairs[2 * (kLast * kPerUnit + 1)];  // each value, and minus its slope
};

extern const Nodes kNormalTailNodes;  // of Phi(-x)
extern const Nodes kLogSumNodes;      // of log(1 + exp(-x))

inline namespace MIXWELL_ISA {

// The node nearest to an x from 0 to Nodes::kLast, and the place of its pair.
template <Lanes V>
struct NearestNode {
  static constexpr double kRounder = 0x1.8p52 / Nodes::kPerUnit;
  V x;
  decltype(to_bits(x)) place;

  explicit NearestNode(V near)
      : x((near + kRounder) - kRounder),
        place((to_bits(near + kRounder) - to_bits(kRounder)) * 2) {}
};

inline Two<double> pair_at(const Nodes& nodes, uint64_t place) {
  return {nodes.pairs[place], nodes.pairs[place + 1]};
}
inline Two<Pack> pair_at(const Nodes& nodes, const auto& places) {
  return load_pairs([&](size_t lane) { return nodes.pairs + places[lane]; });
}

}  // namespace MIXWELL_ISA
}  // namespace mixwell
