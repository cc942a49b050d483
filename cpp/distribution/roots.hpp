// Safeguarded searches for the least x at which a tail reaches p. Each point's search is
// independent of the others; they only share the calls that evaluate the law.
#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// The root lies in (low, high]. A NaN `x` asks for a guess from the law's bulk.
struct Root {
  double p;
  double low = -kInf, high = kInf, x = kNaN;
};

// Newton's method on the log tail, falling back on bisection. Leaves each root in its `x`.
void find_roots(const Distribution& law, Bulk bulk, bool upper, std::span<Root> roots);

// Bisection over atoms. Leaves in `x` the first atom at which the tail has reached p, or infinity.
void find_atoms(const Distribution& law, Bulk bulk, bool upper, std::span<Root> roots);

// Halves the count of doubles between low and high, so that 64 steps reach neighbours.
double middle_double(double low, double high);

// The least x in (low, high] from which on reached(x) holds, or else `high`.
double first_where(double low, double high, auto reached) {
  for (double x = middle_double(low, high); x > low && x < high; x = middle_double(low, high))
    (reached(x) ? high : low) = x;
  return high;
}

}  // namespace mixwell
