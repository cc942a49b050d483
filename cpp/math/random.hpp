// Counter-based random numbers (Philox4x32-10; Salmon, Moraes, Dror and Shaw 2011). A draw is a
// function of its stream and index alone, so no thread count or vector width can change it.
#pragma once

#include "math/tail.hpp"

namespace mixwell {

// The draws first, first + 1, ... of one key.
struct Stream {
  uint64_t key = 0;
  uint64_t first = 0;
};

inline namespace MIXWELL_ISA {

namespace detail {

inline uint64_t widening_product(uint64_t x, uint64_t factor) { return (x & 0xffffffff) * factor; }
inline Bits widening_product(Bits x, uint64_t factor) {
  using Words [[maybe_unused]] = int __attribute__((vector_size(8 * MIXWELL_WIDTH)));
#if defined(__AVX2__) && MIXWELL_WIDTH == 4
  return (Bits)__builtin_ia32_pmuludq256((Words)x, (Words)(Bits{} + factor));
#elif defined(__SSE2__) && MIXWELL_WIDTH == 2
  return (Bits)__builtin_ia32_pmuludq128((Words)x, (Words)(Bits{} + factor));
#else
  return (x & 0xffffffff) * factor;
#endif
}

}  // namespace detail

template <class U>
struct Two {
  U first, second;
};

// Each 32-bit word sits in the low half of a 64-bit lane; the high halves carry unused debris.
template <class U>
Two<U> philox(uint64_t key, U index, uint64_t purpose) {
  U c0 = index, c1 = index >> 32, c2 = U{} + purpose, c3 = U{} + (purpose >> 32);
  uint64_t k0 = key, k1 = key >> 32;
#pragma GCC unroll 10
  for (int round = 0; round < 10; ++round, k0 += 0x9E3779B9, k1 += 0xBB67AE85) {
    const U p0 = detail::widening_product(c0, 0xD2511F53);
    const U p1 = detail::widening_product(c2, 0xCD9E8D57);
    c0 = (p1 >> 32) ^ (c1 ^ k0);
    c2 = (p0 >> 32) ^ (c3 ^ k1);
    c1 = p1;
    c3 = p0;
  }
  return {(c0 & 0xffffffff) | (c1 << 32), (c2 & 0xffffffff) | (c3 << 32)};
}

// An independent stream over the same indices, for a part or a further attempt.
inline Stream branch(Stream stream, uint64_t number) {
  return {philox(stream.key, number, ~uint64_t{0}).first, stream.first};
}

// The variates available to one pack of draws. A sampler numbers its uses of them with slots.
struct Source {
  uint64_t key;
  Bits index;

  // Two uniforms, strictly inside (0, 1) and symmetric about 1/2.
  [[nodiscard]] Two<Pack> uniforms(uint64_t slot) const {
    const auto unit = [](Bits x) { return from_bits((x >> 12) | to_bits(1.0)) - (1 - 0x1p-53); };
    const auto [first, second] = philox(key, index, slot);
    return {unit(first), unit(second)};
  }

  // A unit-scale gamma variate as value * exp(log_factor): small shapes would underflow.
  struct Gamma {
    Pack value, log_factor;
  };

  // Marsaglia and Tsang (2000). Different `use` numbers give independent variates.
  [[nodiscard, gnu::noinline, gnu::flatten]] Gamma gamma(double shape, uint64_t use = 0) const {
    const double d = (shape < 1 ? shape + 1 : shape) - 1. / 3, c = 1 / sqrt(9 * d);
    uint64_t slot = (use + 1) << 32;
    Gamma result{Pack{}, shape < 1 ? log(uniforms(slot).first) / shape : Pack{}};
    for (Mask waiting = Pack{} == 0.0; any(waiting);) {
      const auto [u, v] = uniforms(++slot);
      const Pack z = probit(u), t = c * z, excess = t * (3.0 + t * (3.0 + t));
      const Pack cube = (1.0 + t) * (1.0 + t) * (1.0 + t);
      Mask accepted = v < 1.0 - 0.0331 * square(z * z);
      if (any(waiting & !accepted)) {
        const Pack bound = 0.5 * z * z + d * log1pmx(excess, log(max(cube, kTiny)));
        accepted |= (cube > 0.0) & (log(v) < bound);
      }
      result.value = select(waiting, d * cube, result.value);
      waiting &= !accepted;
    }
    return result;
  }
};

}  // namespace MIXWELL_ISA
}  // namespace mixwell
