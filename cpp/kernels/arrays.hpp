// Whole-array forms of the functions that composites need.
#pragma once

#include "kernels/kernels.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <Pack (*F)(Pack)>
[[gnu::flatten]] void each(const double* x, double* out, size_t n) {
  transform(x, out, n, [](Pack value) { return F(value); });
}

[[gnu::flatten]] inline void normal_tails(Tail tail, const double* z, double* out, size_t n) {
  transform(z, out, n, [&](Pack value) { return normal_tail(value, tail); });
}

inline double sum(const double* x, size_t n) {
  LaneSum lanes;
  const auto add = [&](const double* from) {
    for (size_t h = 0; h < LaneSum::kPacks; ++h) lanes.parts[h] += load(from + h * kWidth);
  };
  size_t i = 0;
  for (; i + kLanes <= n; i += kLanes) add(x + i);
  double last[kLanes] = {};
  for (size_t j = 0; i + j < n; ++j) last[j] = x[i + j];
  add(last);
  return lanes.total();
}

[[gnu::flatten]] inline bool normalise(double* x, size_t n) {
  Mask found{};
  transform(x, x, n, [&](Pack value) {
    found |= is_nan(value);
    return select(is_nan(value), kNaN, value + 0.0);
  });
  return any(found);
}

[[gnu::flatten]] inline Interval whole_range(const double* x, size_t n) {
  Pack least = spread<Pack>(kInf), most = -least;
  Mask whole = least > most;
  for (size_t i = 0; i < n; i += kWidth) {
    const Pack value = load(x + i, n - i);
    whole &= (abs(value) + 0x1p52) - 0x1p52 == abs(value);
    least = min(least, value), most = max(most, value);
  }
  Interval range{kInf, -kInf};
  for (size_t i = 0; i < kWidth; ++i)
    range = {min(range.lower, least[i]), max(range.upper, most[i])};
  return all(whole) && max(-range.lower, range.upper) < 0x1p52 ? range : Interval{};
}

[[gnu::flatten]] inline void log_sum_exp(const double* rows, size_t stride, const double* offsets,
                                         size_t count, double* out, size_t n) {
  for (size_t i = 0; i < n; i += kWidth) {
    const auto term = [&](size_t k) { return load(rows + k * stride + i, n - i) + offsets[k]; };
    Pack top = term(0);
    for (size_t k = 1; k < count; ++k) top = max(top, term(k));
    // The loser of each comparison visits every term but the largest, whose exp is just 1.
    Pack leader = term(0), rest{};
    for (size_t k = 1; k < count; ++k) {
      const Pack gap = min(leader, term(k)) - top;
      rest += select(gap > -700.0, exp_of_moderate(max(gap, -700.0)), 0.0);
      leader = max(leader, term(k));
    }
    store(out + i, top + log_of_moderate(1.0 + rest), n - i);
  }
}

// One Philox call serves two draws that are kLanes apart.
[[gnu::flatten]] inline void uniforms(Stream stream, double* out, size_t n) {
  for (size_t group = 0; group < n; group += 2 * kLanes) {
    for (size_t i = group; i < group + kLanes && i < n; i += kWidth) {
      const uint64_t index = (stream.first + group) / 2 + (i - group);
      const auto [first, second] = uniforms_of(stream.key, lane_numbers() + index, 0);
      store(out + i, first, n - i);
      if (i + kLanes < n) store(out + i + kLanes, second, n - i - kLanes);
    }
  }
}

}  // namespace mixwell::inline MIXWELL_ISA
