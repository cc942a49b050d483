// Counter-based random numbers: Philox4x32 with the seven rounds at which Salmon, Moraes, Dror and
// Shaw (2011) found it to pass BigCrush. A draw is a function of its stream and index alone, so no
// thread count or vector width can change it.
#pragma once

#include "math/tail.hpp"

namespace mixwell {

// The draws first, first + 1, ... of one key, where `first` is a multiple of kBlock.
struct Stream {
  uint64_t key = 0;
  uint64_t first = 0;
};

inline namespace MIXWELL_ISA {

namespace detail {

inline uint64_t widening_product(uint64_t x, uint64_t factor) { return (x & 0xffffffff) * factor; }
inline Bits widening_product(Bits x, uint64_t factor) {
  using Words [[maybe_unused]] = int __attribute__((vector_size(8 * MIXWELL_WIDTH)));
#if defined(__AVX512F__) && MIXWELL_WIDTH == 8 && !defined(__clang__)
  using Longs = long long __attribute__((vector_size(64)));
  return (Bits)__builtin_ia32_pmuludq512_mask((Words)x, (Words)(Bits{} + factor), Longs{}, 0xff);
#elif defined(__AVX2__) && MIXWELL_WIDTH == 4
  return (Bits)__builtin_ia32_pmuludq256((Words)x, (Words)(Bits{} + factor));
#elif defined(__SSE2__) && MIXWELL_WIDTH == 2
  return (Bits)__builtin_ia32_pmuludq128((Words)x, (Words)(Bits{} + factor));
#else
  return (x & 0xffffffff) * factor;
#endif
}

}  // namespace detail

// Each 32-bit word sits in the low half of a 64-bit lane; the high halves carry unused debris.
template <class U>
struct Philox {
  static constexpr uint64_t kRounds = 7;
  U c0, c1, c2, c3;

  Philox(U index, uint64_t slot) : c0(index), c1(index >> 32), c2(U{} + slot), c3(c2 >> 32) {}

  void mix(uint64_t key, uint64_t round) {
    const U p0 = detail::widening_product(c0, 0xD2511F53);
    const U p1 = detail::widening_product(c2, 0xCD9E8D57);
    c0 = (p1 >> 32) ^ (c1 ^ (key + round * 0x9E3779B9));
    c2 = (p0 >> 32) ^ (c3 ^ ((key >> 32) + round * 0xBB67AE85));
    c1 = p1, c3 = p0;
  }

  [[nodiscard]] Two<U> words() const {
    return {(c0 & 0xffffffff) | (c1 << 32), (c2 & 0xffffffff) | (c3 << 32)};
  }
};

template <class U>
Two<U> philox(uint64_t key, U index, uint64_t slot) {
  Philox<U> state(index, slot);
#pragma GCC unroll 7
  for (uint64_t round = 0; round < state.kRounds; ++round) state.mix(key, round);
  return state.words();
}

// A uniform from the top 52 bits of a word: strictly inside (0, 1), and symmetric about 1/2.
inline auto unit(auto word) { return from_bits((word >> 12) | to_bits(1.0)) - (1 - 0x1p-53); }

// Gives use(i, words) one word for each of the draws from i on, until n are covered. A Philox call
// serves two draws that are kLanes apart, and two calls run side by side to hide their latency.
inline void for_each_word(Stream stream, uint64_t slot, size_t n, auto use) {
  const auto place = [](size_t call) { return call + call / kLanes * kLanes; };
  for (size_t call = 0; place(call) < n; call += 2 * kWidth) {
    const Bits index = lane_numbers() + (stream.first / 2 + call);
    Philox<Bits> a(index, slot), b(index + kWidth, slot);
    a.c1 = b.c1 = Bits{} + (stream.first / 2 >> 32);  // as it was, but plainly the same throughout
#pragma GCC unroll 7
    for (uint64_t round = 0; round < a.kRounds; ++round) {
      a.mix(stream.key, round), b.mix(stream.key, round);
    }
    use(place(call), a.words().first), use(place(call) + kLanes, a.words().second);
    use(place(call + kWidth), b.words().first),
        use(place(call + kWidth) + kLanes, b.words().second);
  }
}

// An independent stream over the same indices, for a part or a further attempt.
inline Stream branch(Stream stream, uint64_t number) {
  return {philox(stream.key, number, ~uint64_t{0}).first, stream.first};
}

}  // namespace MIXWELL_ISA
}  // namespace mixwell
