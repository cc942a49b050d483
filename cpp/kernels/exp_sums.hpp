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

// Replaces each of at most kBlock sums by log(exp(sum) + exp(term(i))). That is the larger of the
// two plus f(gap) = log(1 + exp(-gap)), whose derivatives are polynomials in its slope.
inline void add_in_logs(double* sums, size_t n, auto term) {
  double offsets[kBlock];
  uint64_t places[kBlock];
  each_pack(n, [&](size_t i) {
    const Pack a = load(sums + i), b = term(i);
    const Pack gap = min(spread<Pack>(Nodes::kLast), abs(a - b));  // the limit for a NaN too
    const NearestNode<Pack> node(gap);
    store(sums + i, max(a, b)), store(offsets + i, gap - node.x);
    __builtin_memcpy(places + i, &node.place, sizeof node.place);
  });
  each_pack(n, [&](size_t i) {
    const auto [value, fall] = pair_at(kLogSumNodes, places + i);
    const Pack h = load(offsets + i), bend = fall - fall * fall, v = h * h;
    const Pack rest = (0.5 - h * (1. / 6 - fall * (1. / 3))) + v * (1. / 24 - 0.25 * bend);
    store(sums + i, load(sums + i) + ((value - fall * h) + (bend * v) * rest));
  });
}

[[gnu::flatten]] inline void log_of_exp_sums(const double* rows, size_t stride,
                                             const double* offsets, size_t count, double* out,
                                             size_t n) {
  double sums[kBlock];
  const auto term = [&](size_t k) {
    return [row = rows + k * stride, offset = offsets[k], n](size_t i) {
      return load(row + i, n - i) + offset;
    };
  };
  each_pack(n, [&, first = term(0)](size_t i) { store(sums + i, first(i)); });
  for (size_t k = 1; k < count; ++k) add_in_logs(sums, n, term(k));
  __builtin_memcpy(out, sums, n * sizeof(double));
}

}  // namespace mixwell::inline MIXWELL_ISA
