// A pack is one vector register of doubles. Code written on packs is compiled once per instruction
// set, into a namespace of that name so that the linker cannot mix the copies. For the same reason
// it must not instantiate standard-library templates.
#pragma once

#include "math/constants.hpp"

#ifndef MIXWELL_ISA
#define MIXWELL_ISA baseline
#define MIXWELL_WIDTH 2
#endif

namespace mixwell::inline MIXWELL_ISA {

inline constexpr size_t kWidth = MIXWELL_WIDTH;
using Pack = double __attribute__((vector_size(8 * MIXWELL_WIDTH)));
using Bits = uint64_t __attribute__((vector_size(8 * MIXWELL_WIDTH)));
using Mask = decltype(Pack{} < Pack{});

template <class T>
struct Two {
  T first, second;
};

// Every function on lanes gives the same bits for a double and for each lane of a pack.
template <class V>
concept Lanes = __is_same(V, double) || __is_same(V, Pack);

template <Lanes V>
V spread(double x) {
  return x - V{};  // subtracting keeps the sign of a zero
}
template <Lanes V>
Pack spread(Pack x) {
  return x;
}

inline uint64_t to_bits(double x) { return __builtin_bit_cast(uint64_t, x); }
inline Bits to_bits(Pack x) { return __builtin_bit_cast(Bits, x); }
inline double from_bits(uint64_t bits) { return __builtin_bit_cast(double, bits); }
inline Pack from_bits(Bits bits) { return __builtin_bit_cast(Pack, bits); }

template <Lanes A, Lanes B>
auto select(bool condition, A yes, B no) {
  using V = decltype(yes + no);
  return condition ? spread<V>(yes) : spread<V>(no);
}
template <Lanes A, Lanes B>
Pack select(Mask condition, A yes, B no) {
#if defined(__SSE2__) && !defined(__SSE4_2__)  // no 64-bit comparison, which ?: would need
  const auto on = __builtin_bit_cast(Bits, condition);
  return from_bits((on & to_bits(spread<Pack>(yes))) | (~on & to_bits(spread<Pack>(no))));
#else
  return condition ? spread<Pack>(yes) : spread<Pack>(no);
#endif
}

inline bool any(bool condition) { return condition; }
inline bool any(Mask condition) {
#if defined(__AVX2__) && MIXWELL_WIDTH == 4
  return __builtin_ia32_movmskpd256(__builtin_bit_cast(Pack, condition)) != 0;
#elif defined(__SSE2__) && MIXWELL_WIDTH == 2
  return __builtin_ia32_movmskpd(__builtin_bit_cast(Pack, condition)) != 0;
#else
  using Bytes = char __attribute__((vector_size(MIXWELL_WIDTH)));
  const auto bytes = __builtin_convertvector(condition, Bytes);
  uint64_t word = 0;
  __builtin_memcpy(&word, &bytes, sizeof bytes);
  return word != 0;
#endif
}
inline bool all(auto condition) { return !any(!condition); }

// Both return their first argument if it is NaN.
template <Lanes A, Lanes B>
auto min(A x, B limit) {
#if defined(__AVX2__) && MIXWELL_WIDTH == 4
  if constexpr (__is_same(decltype(x + limit), Pack)) {
    return __builtin_ia32_minpd256(spread<Pack>(limit), spread<Pack>(x));
  }
#endif
  return select(limit < x, limit, x);
}
template <Lanes A, Lanes B>
auto max(A x, B limit) {
#if defined(__AVX2__) && MIXWELL_WIDTH == 4
  if constexpr (__is_same(decltype(x + limit), Pack)) {
    return __builtin_ia32_maxpd256(spread<Pack>(limit), spread<Pack>(x));
  }
#endif
  return select(limit > x, limit, x);
}

inline constexpr uint64_t kSignBit = uint64_t{1} << 63;

template <Lanes V>
V abs(V x) {
  return from_bits(to_bits(x) & ~kSignBit);
}
template <Lanes V>
V copy_sign(V magnitude, V sign) {
  return from_bits((to_bits(magnitude) & ~kSignBit) | (to_bits(sign) & kSignBit));
}
template <Lanes V>
auto is_nan(V x) {
  return x != x;  // NOLINT(misc-redundant-expression)
}
template <Lanes V>
auto is_finite(V x) {
  return abs(x) < kInf;
}

template <Lanes V>
V floor(V x) {
#if defined(__AVX2__) && MIXWELL_WIDTH == 4
  if constexpr (__is_same(V, Pack)) return __builtin_ia32_roundpd256(x, 9) + 0.0;  // never -0
#endif
  const V shift = copy_sign(spread<V>(0x1p52), x);
  const V nearest = select(abs(x) < 0x1p52, (x + shift) - shift, x);
  return select(nearest > x, nearest - 1.0, nearest);
}
template <Lanes V>
V ceil(V x) {
  return 0.0 - floor(-x);
}

inline double sqrt(double x) { return __builtin_sqrt(x); }
inline Pack sqrt(Pack x) {
#if defined(__AVX2__) && MIXWELL_WIDTH == 4 && !defined(__clang__)
  return __builtin_ia32_sqrtpd256(x);
#else
  for (size_t i = 0; i < kWidth; ++i) x[i] = __builtin_sqrt(x[i]);
  return x;
#endif
}

inline Pack load(const double* from) {
  Pack x;
  __builtin_memcpy(&x, from, sizeof x);
  return x;
}
inline void store(double* to, Pack x) { __builtin_memcpy(to, &x, sizeof x); }

// The forms for the end of an array, where only `left` values remain.
inline Pack load(const double* from, size_t left) {
  if (left >= kWidth) [[likely]] {
    return load(from);
  }
  Pack x;
  for (size_t i = 0; i < kWidth; ++i) x[i] = from[i < left ? i : 0];
  return x;
}
inline void store(double* to, Pack x, size_t left) {
  if (left >= kWidth) [[likely]] {
    store(to, x);
    return;
  }
  for (size_t i = 0; i < kWidth; ++i) {
    if (i < left) to[i] = x[i];
  }
}

// The two doubles at address(lane), for each lane. Plain loads beat the gather instructions.
inline Two<Pack> load_pairs(auto address) {
  using Pair = double __attribute__((vector_size(16)));
  const auto at = [&](size_t lane) {
    Pair pair;
    __builtin_memcpy(&pair, address(lane), sizeof pair);
    return pair;
  };
#if MIXWELL_WIDTH == 2
  const Pack a = at(0), b = at(1);
  return {__builtin_shufflevector(a, b, 0, 2), __builtin_shufflevector(a, b, 1, 3)};
#else
  const auto two = [&](size_t i) { return __builtin_shufflevector(at(i), at(i + 2), 0, 1, 2, 3); };
#if MIXWELL_WIDTH == 4
  const Pack a = two(0), b = two(1);
  return {__builtin_shufflevector(a, b, 0, 4, 2, 6), __builtin_shufflevector(a, b, 1, 5, 3, 7)};
#else
  const Pack a = __builtin_shufflevector(two(0), two(4), 0, 1, 2, 3, 4, 5, 6, 7),
             b = __builtin_shufflevector(two(1), two(5), 0, 1, 2, 3, 4, 5, 6, 7);
  return {__builtin_shufflevector(a, b, 0, 8, 2, 10, 4, 12, 6, 14),
          __builtin_shufflevector(a, b, 1, 9, 3, 11, 5, 13, 7, 15)};
#endif
#endif
}

inline void transform(const double* in, double* out, size_t n, auto f) {
  for (size_t i = 0; i < n; i += kWidth) store(out + i, f(load(in + i, n - i)), n - i);
}

// 0, 1, 2, ... across the lanes.
inline Bits lane_numbers() {
  Bits numbers;
  for (size_t i = 0; i < kWidth; ++i) numbers[i] = i;
  return numbers;
}

// A sum over kLanes logical lanes, whatever the native width.
struct LaneSum {
  static constexpr size_t kPacks = kLanes / kWidth;
  Pack parts[kPacks] = {};

  // Folds in halves: lane i meets i + 4, then i + 2, then i + 1.
  [[nodiscard]] double total() const {
#if MIXWELL_WIDTH == 8
    const Pack x = parts[0];
    return ((x[0] + x[4]) + (x[2] + x[6])) + ((x[1] + x[5]) + (x[3] + x[7]));
#elif MIXWELL_WIDTH == 4
    const Pack x = parts[0] + parts[1];
    return (x[0] + x[2]) + (x[1] + x[3]);
#else
    const Pack x = (parts[0] + parts[2]) + (parts[1] + parts[3]);
    return x[0] + x[1];
#endif
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
