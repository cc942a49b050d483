#pragma once

#include "math/moments.hpp"
#include "math/pack.hpp"

namespace mixwell::inline MIXWELL_ISA {

// The least and the greatest of some finite values.
[[gnu::flatten]] inline Interval range_of(const double* x, size_t n) {
  Pack low[2] = {load(x, n), load(x, n)}, high[2] = {low[0], low[0]};
  size_t i = 0;
  const auto add = [&](size_t h, Pack value) {
    low[h] = min(low[h], value), high[h] = max(high[h], value);
  };
  for (; i + 2 * kWidth <= n; i += 2 * kWidth) add(0, load(x + i)), add(1, load(x + i + kWidth));
  for (; i < n; i += kWidth) add(0, load(x + i, n - i));
  const Pack least = min(low[0], low[1]), most = max(high[0], high[1]);
  Interval range{least[0], most[0]};
  for (size_t j = 1; j < kWidth; ++j)
    range = {min(range.lower, least[j]), max(range.upper, most[j])};
  return {range.lower + 0.0, range.upper + 0.0};
}

}  // namespace mixwell::inline MIXWELL_ISA
