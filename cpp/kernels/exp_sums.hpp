// The sums in a mixture. Those of exponentials, each relative to the largest, need only absolute
// accuracy, which is cheaper than that of exp and log. Each step has a loop of its own: in one long
// loop, a step would wait for the one before.
#pragma once

#include "kernels/kernels.hpp"

namespace mixwell::inline MIXWELL_ISA {

inline void each_pack(size_t n, auto step) {
  for (size_t i = 0; i < n; i += kWidth) step(i);
}

[[gnu::flatten]] inline void add_multiple(double factor, const double* x, double* to, size_t n) {
  size_t i = 0;
  for (; i + kWidth <= n; i += kWidth) store(to + i, load(to + i) + factor * load(x + i));
  for (; i < n; ++i) to[i] += factor * x[i];
}

// Calls use(i, exp(gap(i))) on at most kBlock gaps that are not positive. A gap below -690, or a
// NaN, counts as -690. The relative error is about 1 + |gap| ulp.
inline void for_each_exp(size_t n, auto gap, auto use) {
  double fractions[kBlock], exponents[kBlock];
  each_pack(n, [&](size_t i) {
    const Pack power = max(spread<Pack>(-995), gap(i) * (1 / kLn2));
    const Pack whole = power + detail::kRounder;
    store(fractions + i, power - (whole - detail::kRounder));
    store(exponents + i, from_bits(to_bits(whole) << 52));
  });
  each_pack(n, [&](size_t i) {  // 2^f by the Pade approximant of degree 6, good to 2e-19
    constexpr double a = 1 / kLn2, b = a * a;
    const Pack f = load(fractions + i), f2 = f * f, f4 = f2 * f2;
    const Pack even = (665280 * b * b * b + 75600 * b * b * f2) + f4 * (840 * b + f2);
    const Pack odd = f * ((332640 * a * b * b + 10080 * a * b * f2) + 42 * a * f4);
    use(i, from_bits(to_bits((even + odd) / (even - odd)) + to_bits(load(exponents + i))));
  });
}

// Adds log(sums) to `to`, for sums of at least 1. Overwrites the sums.
inline void add_logs(double* sums, double* to, size_t n) {
  each_pack(n, [&](size_t i) {
    const Bits sum = to_bits(load(sums + i)), exponent = (sum - to_bits(1 / kSqrt2)) >> 52;
    const Pack near_one = from_bits(sum - (exponent << 52));
    store(sums + i, (near_one - 1.0) / (near_one + 1.0));
    store(to + i, load(to + i) + (from_bits(exponent | to_bits(0x1p52)) - 0x1p52) * kLn2);
  });
  each_pack(n, [&](size_t i) {
    const Pack s = load(sums + i);
    store(to + i, load(to + i) + s * (2.0 + detail::ReducedLog<Pack>::series(s)));
  });
}

[[gnu::flatten]] inline void log_of_exp_sums(const double* rows, size_t stride,
                                             const double* offsets, size_t count, double* out,
                                             size_t n) {
  double top[kBlock], leader[kBlock], sums[kBlock];
  const auto term = [&](size_t k) {
    return [row = rows + k * stride, offset = offsets[k], n](size_t i) {
      return load(row + i, n - i) + offset;
    };
  };
  each_pack(n, [&, first = term(0)](size_t i) {
    const Pack value = first(i);
    store(top + i, value), store(leader + i, value), store(sums + i, spread<Pack>(1));
  });
  for (size_t k = 1; k < count; ++k)
    each_pack(n, [&, next = term(k)](size_t i) { store(top + i, max(load(top + i), next(i))); });
  // The loser of each comparison visits every term but the largest, whose exp is just 1.
  for (size_t k = 1; k < count; ++k) {
    const auto gap = [&, next = term(k)](size_t i) {
      const Pack held = load(leader + i), value = next(i);
      store(leader + i, max(held, value));
      return min(held, value) - load(top + i);
    };
    for_each_exp(n, gap, [&](size_t i, Pack value) { store(sums + i, load(sums + i) + value); });
  }
  add_logs(sums, top, n);
  each_pack(n, [&](size_t i) { store(out + i, load(top + i), n - i); });
}

}  // namespace mixwell::inline MIXWELL_ISA
