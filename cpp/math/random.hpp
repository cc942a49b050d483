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

inline Two<Pack> uniforms_of(uint64_t key, Bits index, uint64_t slot) {
  const auto unit = [](Bits x) { return from_bits((x >> 12) | to_bits(1.0)) - (1 - 0x1p-53); };
  const auto [first, second] = philox(key, index, slot);
  return {unit(first), unit(second)};
}

// An independent stream over the same indices, for a part or a further attempt.
inline Stream branch(Stream stream, uint64_t number) {
  return {philox(stream.key, number, ~uint64_t{0}).first, stream.first};
}

// The variates available to a block of draws, seen one pack at a time. A sampler numbers its uses
// of them with slots.
class Source {
 public:
  // A unit-scale gamma variate as value * exp(log_factor): small shapes would underflow.
  struct Gamma {
    Pack value, log_factor;
  };

  Source(Stream stream, size_t size) : stream_(stream), size_(size) {}

  void move_to(size_t offset) { offset_ = offset; }

  // Two uniforms, strictly inside (0, 1) and symmetric about 1/2.
  [[nodiscard]] Two<Pack> uniforms(uint64_t slot) const { return uniforms_at(offset_, slot); }

  // Uses 0 and 1 are independent, and each must keep to one shape.
  [[nodiscard]] Gamma gamma(double shape, uint64_t use = 0) const {
    if (offset_ == 0) fill_gammas(shape, use);
    const Pack log_factor = shape < 1 ? log(uniforms((use + 1) << 32).first) / shape : Pack{};
    return {load(gammas_[use] + offset_, size_ - offset_), log_factor};
  }

 private:
  [[nodiscard]] Two<Pack> uniforms_at(size_t offset, uint64_t slot) const {
    return uniforms_of(stream_.key, lane_numbers() + (stream_.first + offset), slot);
  }

  // Marsaglia and Tsang (2000), a step at a time over the whole block: in one loop each step
  // would wait for the last. The few draws that the squeeze leaves open are then packed together.
  [[gnu::noinline, gnu::flatten]] void fill_gammas(double shape, uint64_t use) const {
    const double d = (shape < 1 ? shape + 1 : shape) - 1. / 3, c = 1 / sqrt(9 * d);
    double z[kBlock + kLanes], v[kBlock + kLanes], value[kBlock + kLanes];
    uint64_t open[kBlock + kLanes];
    size_t count = size_;
    for (size_t i = 0; i < count + kWidth; ++i) open[i] = stream_.first + i;
    for (uint64_t slot = ((use + 1) << 32) + 1; count > 0; ++slot) {
      for (size_t i = 0; i < count; i += kWidth) {
        Bits index;
        __builtin_memcpy(&index, open + i, sizeof index);
        const auto [first, second] = uniforms_of(stream_.key, index, slot);
        store(z + i, first), store(v + i, second);
      }
      for (size_t i = 0; i < count; i += kWidth) store(z + i, probit(load(z + i)));
      size_t doubtful = 0;
      for (size_t i = 0; i < count; ++i) {
        const double root = 1 + c * z[i];
        gammas_[use][open[i] - stream_.first] = d * (root * root * root);
        const bool certain = v[i] < 1 - 0.0331 * square(z[i] * z[i]);
        open[doubtful] = open[i], z[doubtful] = z[i], v[doubtful] = v[i];
        doubtful += certain ? 0 : 1;
      }
      for (size_t i = 0; i < doubtful; i += kWidth) {
        const Pack x = load(z + i, doubtful - i), t = c * x,
                   cube = (1.0 + t) * (1.0 + t) * (1.0 + t);
        const Pack bound =
            0.5 * x * x + d * log1pmx(t * (3.0 + t * (3.0 + t)), log(max(cube, kTiny)));
        store(value + i, select(cube > 0.0, bound - log(load(v + i, doubtful - i)), -1.0));
      }
      count = 0;
      for (size_t i = 0; i < doubtful; ++i) open[count] = open[i], count += value[i] > 0 ? 0 : 1;
    }
  }

  Stream stream_;
  size_t size_, offset_ = 0;
  mutable double gammas_[2][kBlock];
};

}  // namespace MIXWELL_ISA
}  // namespace mixwell
