// Elementary functions on lanes. They use only +, -, *, / and sqrt, which IEEE 754 rounds the same
// way on every CPU; system libraries differ between CPUs in the last bit.
#pragma once

#include "math/coefficients.hpp"
#include "math/pack.hpp"

namespace mixwell::inline MIXWELL_ISA {

namespace detail {

template <size_t From, size_t Count, size_t N, class T>
auto estrin(const double (&c)[N], const T* powers) {
  if constexpr (Count == 1) {
    return c[From];
  } else {
    constexpr size_t level = 63 - __builtin_clzll(Count - 1);
    constexpr size_t half = size_t{1} << level;
    return estrin<From, half>(c, powers) +
           powers[level] * estrin<From + half, Count - half>(c, powers);
  }
}

inline constexpr double kRounder = 0x1.8p52;         // adding it leaves an integer in the low bits
inline constexpr double kLn2High = 0x1.62e42feep-1;  // 32 bits, so that multiples are exact
inline constexpr double kLn2Low = 0x1.a39ef35793c76p-33;

}  // namespace detail

// Estrin's scheme: its short chains keep a CPU without FMA busy where Horner's would stall.
template <size_t N, class T>
T polynomial(const double (&c)[N], const T& x) {
  static_assert(N > 1 && N <= 32);
  T powers[5] = {x};
  for (size_t i = 1; (size_t{1} << i) < N; ++i) powers[i] = powers[i - 1] * powers[i - 1];
  return detail::estrin<0, N>(c, powers);
}

template <class T>
T square(const T& x) {
  return x * x;
}

namespace detail {

// exp(x) = 2^k (1 + rest)
template <Lanes V>
struct ReducedExp {
  V k, rest;

  explicit ReducedExp(V x, V low = V{}) : k((x * (1 / kLn2) + kRounder) - kRounder) {
    const V r = (x - k * kLn2High) - (k * kLn2Low - low);
    rest = r + (r * r) * polynomial(coefficients::exp, r);
  }

  static V two_to(V power) { return from_bits(to_bits(power + (kRounder + 1023)) << 52); }

  [[nodiscard]] V moderate() const { return (1.0 + rest) * two_to(k); }

  // In two factors, since 2^k itself may overflow or be subnormal.
  [[nodiscard]] V extreme() const {
    const V half = (0.5 * k + kRounder) - kRounder;
    return (1.0 + rest) * two_to(half) * two_to(k - half);
  }
};

// x = 2^e (1 + f) with 1 + f in [sqrt(1/2), sqrt(2)), for a normal x > 0.
template <Lanes V>
struct ReducedLog {
  V e, f;

  explicit ReducedLog(V x) {
    const uint64_t lowest = to_bits(1 / kSqrt2);
    const auto shifted = to_bits(x) + (to_bits(1.0) - lowest);
    e = from_bits((shifted >> 52) | to_bits(0x1p52)) - (0x1p52 + 1023);
    f = from_bits((shifted & ((uint64_t{1} << 52) - 1)) + lowest) - 1.0;
  }

  // With s = f / (2 + f), log(1 + f) = 2s + s * series(s).
  static V series(V s) { return (s * s) * polynomial(coefficients::atanh, s * s); }

  [[nodiscard]] V log() const {
    const V s = f / (2.0 + f), half_square = 0.5 * f * f;
    return e * kLn2High + (f - (half_square - (s * (half_square + series(s)) + e * kLn2Low)));
  }
};

template <Lanes V>
[[gnu::noinline, gnu::const]] V exp_of_extreme(V x) {
  const auto vanishes = x < -746.0;  // a product that underflows is slow on Intel's CPUs
  return select(vanishes, 0.0, ReducedExp<V>(select(vanishes, 0.0, min(x, 710.0))).extreme());
}

template <Lanes V>
[[gnu::noinline, gnu::const]] V log_of_extreme(V x) {
  const auto subnormal = x < kTiny;
  ReducedLog<V> reduced(select(subnormal, x * 0x1p54, x));
  reduced.e -= select(subnormal, 54.0, 0.0);
  const V special = select(x == 0.0, -kInf, select(x > 0.0, x, kNaN));
  return select((x > 0.0) & (x < kInf), reduced.log(), special);
}

}  // namespace detail

// exp(x) for |x| <= 700.
template <Lanes V>
V exp_of_moderate(V x) {
  return detail::ReducedExp<V>(x).moderate();
}

template <Lanes V>
V exp(V x) {
  if (any(abs(x) > 700.0)) [[unlikely]] {
    return detail::exp_of_extreme(x);
  }
  return exp_of_moderate(x);
}

template <Lanes V>
V expm1(V x) {
  const detail::ReducedExp<V> reduced(max(x, -50.0));
  const V power = reduced.two_to(reduced.k);
  const V y = power * reduced.rest + (power - 1.0);
  if (any(x > 700.0)) [[unlikely]] {
    return select(x > 700.0, detail::exp_of_extreme(x), y);
  }
  return y;
}

// log(x) for a finite, normal x > 0.
template <Lanes V>
V log_of_moderate(V x) {
  return detail::ReducedLog<V>(x).log();
}

template <Lanes V>
V log(V x) {
  if (any(!((x >= kTiny) & (x < kInf)))) [[unlikely]] {
    return detail::log_of_extreme(x);
  }
  return log_of_moderate(x);
}

template <Lanes V>
V log1p(V u) {
  const V w = 1.0 + u;
  const V lost = (u - (w - 1.0)) / w;  // what rounding 1 + u dropped
  return log(w) + select(abs(lost) < 1.0, lost, 0.0);
}

// log(1 + u) - u. Far from zero it needs log(1 + u), which the caller may know better than u does.
template <Lanes V>
V log1pmx(V u, V log_1pu) {
  const V s = u / (2.0 + u);
  return select(abs(s) < 0.1715, s * (detail::ReducedLog<V>::series(s) - u), log_1pu - u);
}

// log(x) where `direct` holds and log(1 - small) elsewhere, for the price of one logarithm.
template <Lanes V>
V log_or_log1m(auto direct, V x, V small) {
  const V rest = 1.0 - small, lost = ((1.0 - rest) - small) / rest;
  return log(select(direct, x, rest)) + select(direct, 0.0, select(rest > 0.0, lost, 0.0));
}

// log(1 - exp(x)) for x <= 0.
template <Lanes V>
[[gnu::noinline, gnu::const]] V log1mexp(V x) {
  const detail::ReducedExp<V> reduced(max(x, -700.0));
  const V power = reduced.two_to(reduced.k);
  const V y = log_or_log1m(x > -kLn2, (1.0 - power) - power * reduced.rest, reduced.moderate());
  if (any(x < -700.0)) [[unlikely]] {
    return select(x < -700.0, -detail::exp_of_extreme(x), y);
  }
  return y;
}

// log(1 + exp(x))
template <Lanes V>
V log1pexp(V x) {
  return max(x, 0.0) + log1p(exp(-abs(x)));
}

template <Lanes V>
V log_add_exp(V a, V b) {
  const V top = max(a, b);
  return select(a == b, a + kLn2, top + log1p(exp(-abs(a - b))));
}

// log(1 + u) / u and (exp(u) - 1) / u: shapes near zero enter formulas only through these.
template <Lanes V>
V log1p_ratio(V u) {
  return select(u == 0.0, 1.0, log1p(u) / u);
}
template <Lanes V>
V expm1_ratio(V u) {
  return select(u == 0.0, 1.0, expm1(u) / u);
}

// A double with the rounding error that it leaves out.
template <Lanes V>
struct Exact {
  V high, low;
};

template <Lanes V>
Exact<V> exact_sum(V a, V b) {
  const V sum = a + b, from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

// Dekker's product, which needs no FMA.
template <Lanes V>
Exact<V> exact_product(V a, V b) {
  const auto leading = [](V x) { return from_bits((to_bits(x) + (1U << 26)) >> 27 << 27); };
  const V a1 = leading(a), a2 = a - a1, b1 = leading(b), b2 = b - b1, product = a * b;
  return {product, (((a1 * b1 - product) + a1 * b2) + a2 * b1) + a2 * b2};
}

// For |r| <= pi / 4.
template <Lanes V>
V sin_of_small(V r) {
  return r + r * (r * r) * polynomial(coefficients::sin, r * r);
}
template <Lanes V>
V cos_of_small(V r) {
  const V z = r * r;
  return 1.0 - (0.5 * z - z * z * polynomial(coefficients::cos, z));
}

// sin(x + turns * pi / 2), to full accuracy for |x| up to about 1e6.
template <Lanes V>
[[gnu::noinline, gnu::const]] V shifted_sin(V x, double turns) {
  const V k = (x * (2 / kPi) + detail::kRounder) - detail::kRounder;
  const V r = ((x - k * 0x1.921fb544p0) - k * 0x1.0b4611a6p-34) - k * 0x1.3198a2e037073p-69;
  const V quadrant = (k + turns) - 4.0 * floor(0.25 * (k + turns));
  const V y = select((quadrant == 1.0) | (quadrant == 3.0), cos_of_small(r), sin_of_small(r));
  return select(quadrant >= 2.0, -y, y);
}
template <Lanes V>
V sin(V x) {
  return shifted_sin(x, 0);
}
template <Lanes V>
V cos(V x) {
  return shifted_sin(x, 1);
}

template <Lanes V>
V atan(V x) {
  const V a = abs(x);
  const auto large = a > kSqrt2 + 1, middling = a > kSqrt2 - 1;
  const V t = select(large, -1.0, select(middling, a - 1.0, a)) /
              select(large, a, select(middling, a + 1.0, 1.0));
  const V eighths = select(large, 2.0, select(middling, 1.0, 0.0));
  const V small_part = t * (t * t) * polynomial(coefficients::atan, t * t);
  constexpr double kQuarterPiLow = 3.061616997868383e-17;
  return copy_sign(eighths * (kPi / 4) + (t + (small_part + eighths * kQuarterPiLow)), x);
}

// The greatest power of two that is at most x, or the least normal one. Scaling by it is exact.
inline double power_of_two_below(double x) { return from_bits(to_bits(max(x, kTiny)) >> 52 << 52); }

// The neighbouring doubles.
inline double next_up(double x) {
  if (x == 0) return from_bits(uint64_t{1});
  return x < kInf ? from_bits(x > 0 ? to_bits(x) + 1 : to_bits(x) - 1) : x;
}
inline double next_down(double x) { return -next_up(-x); }

}  // namespace mixwell::inline MIXWELL_ISA
