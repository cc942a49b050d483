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
  size_t i = 0;
  const auto add_zero = [&](Pack value) { return found |= is_nan(value), value + 0.0; };
  for (; i + kLanes <= n; i += kLanes) {
    for (size_t h = 0; h < kLanes; h += kWidth) store(x + i + h, add_zero(load(x + i + h)));
  }
  transform(x + i, x + i, n - i, add_zero);
  if (!any(found)) return false;
  transform(x, x, n, [](Pack value) { return select(is_nan(value), kNaN, value); });
  return true;
}

[[gnu::flatten]] inline bool any_outside(Interval range, const double* x, size_t n) {
  Mask found{};
  for (size_t i = 0; i < n; i += kWidth) {
    const Pack value = load(x + i, n - i);
    found |= (value < range.lower) | (value > range.upper);
  }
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

[[gnu::flatten]] inline void uniforms(Stream stream, double* out, size_t n) {
  for_each_word(stream, 0, n, [&](size_t i, Bits word) {
    if (i < n) store(out + i, unit(word), n - i);
  });
}

}  // namespace mixwell::inline MIXWELL_ISA
