// The standard variates from which samplers build their draws.
#pragma once

#include "math/random.hpp"
#include "math/ziggurat.hpp"

namespace mixwell::inline MIXWELL_ISA {

// The variates of a block of draws, seen one pack at a time. Each kind is made for the whole block
// when the first pack asks for it, so the parameters alone must decide which kinds a sampler uses.
// Kinds are independent, and so are uses 0 and 1 of one kind.
class Source {
 public:
  // A unit-scale gamma variate as value * exp(log_factor): small shapes would underflow.
  struct Gamma {
    Pack value, log_factor;
  };

  struct Proposal {
    Pack value;
    Mask accepted;
  };

  // The stores belong to the caller, which leaves the rest of a source free to live in registers.
  struct Stores {
    alignas(Pack) double kinds[6][2][kBlock];
  };

  Source(Stream stream, size_t size, Stores& stores)
      : stream_(stream), size_(size), stores_(stores) {}

  void move_to(size_t offset) { offset_ = offset; }

  [[nodiscard]] Pack uniform(size_t use = 0) const { return next(kUniform, use, fill_uniforms); }
  [[nodiscard]] Pack normal(size_t use = 0) const { return next(kNormal, use, fill_layered<true>); }
  [[nodiscard]] Pack exponential(size_t use = 0) const {
    return next(kExponential, use, fill_layered<false>);
  }
  [[nodiscard]] Pack logistic() const {
    const Pack u = uniform();
    return log_of_moderate(u / (1.0 - u));
  }

  // Each use must keep to one shape.
  [[nodiscard]] Gamma gamma(double shape, size_t use = 0) const {
    if (shape == 1) return {next(kGamma, use, fill_layered<false>), Pack{}};
    const Pack value = next(kGamma, use, fill_gammas, shape < 1 ? shape + 1 : shape);
    return {value, shape < 1 ? next(kBoost, use, fill_layered<false>) * (-1 / shape) : Pack{}};
  }

  // (1 - X) / X for a beta variate X.
  [[nodiscard]] Pack beta_odds(double alpha, double beta) const {
    const Gamma a = gamma(alpha, 0), b = gamma(beta, 1);
    const Pack odds = b.value / a.value;
    return min(alpha, beta) < 1 ? odds * exp(b.log_factor - a.log_factor) : odds;
  }

  // A rejection method. set_up() gives the function that makes a Proposal from two uniforms.
  [[nodiscard]] Pack accepted(auto set_up) const {
    return next(kAccepted, 0, fill_accepted<decltype(set_up)>, set_up);
  }

  // Two fresh uniforms for each attempt of a rejection method whose law differs from lane to lane.
  [[nodiscard]] Two<Pack> attempt(uint64_t number) const {
    const auto [u, v] = philox(stream_.key, lane_numbers() + (stream_.first + offset_), number);
    return {unit(u), unit(v)};
  }

 private:
  enum Kind : std::uint8_t { kUniform, kNormal, kExponential, kGamma, kBoost, kAccepted };
  static constexpr uint64_t kRetries = uint64_t{1} << 20;  // the slots that one variate may take

  Pack next(Kind kind, size_t use, auto fill, auto... more) const {
    double* values = stores_.kinds[kind][use];
    if (offset_ == 0) [[unlikely]] {
      fill(stream_, (1 + use + size_t{2} * kind) << 32, size_, values, more...);
    }
    return load(values + offset_);
  }

  // Two uniforms for each of the draws at the places `open`, of which `left` remain.
  static Two<Pack> uniforms_at(Stream stream, uint64_t slot, const uint64_t* open, size_t left) {
    Bits index{};
    for (size_t lane = 0; lane < kWidth; ++lane) index[lane] = open[lane < left ? lane : 0];
    const auto [u, v] = philox(stream.key, index + stream.first, slot);
    return {unit(u), unit(v)};
  }

  // Judges the open draws by propose(j), a pack at a time, and packs the rejected together so that
  // no lane idles in the next round. Returns their number.
  static size_t sift(uint64_t* open, size_t count, double* out, auto propose) {
    size_t left = 0;
    for (size_t j = 0; j < count; j += kWidth) {
      const auto [value, accepted] = propose(j);
      for (size_t lane = 0; lane < kWidth && j + lane < count; ++lane) {
        out[open[j + lane]] = value[lane];
        open[left] = open[j + lane], left += 1 + accepted[lane];
      }
    }
    return left;
  }

  template <class SetUp>
  [[gnu::noinline, gnu::flatten]] static void fill_accepted(Stream stream, uint64_t slot, size_t n,
                                                            double* out, SetUp set_up) {
    const auto propose = set_up();
    uint64_t open[kBlock];
    alignas(Pack) double u[kBlock], v[kBlock];
    for (size_t i = 0; i < n; ++i) open[i] = i;
    if (n % kWidth != 0) store(out + n / kWidth * kWidth, Pack{});
    for (size_t count = n; count > 0; ++slot) {
      for (size_t j = 0; j < count; j += kWidth) {
        const auto [first, second] = uniforms_at(stream, slot, open + j, count - j);
        store(u + j, first), store(v + j, second);
      }
      count = sift(open, count, out, [&](size_t j) { return propose(load(u + j), load(v + j)); });
    }
  }

  // These fill whole packs, up to four past n.
  [[gnu::noinline, gnu::flatten]] static void fill_uniforms(Stream stream, uint64_t slot, size_t n,
                                                            double* out) {
    for_each_word(stream, slot, n, [&](size_t i, Bits word) { store(out + i, unit(word)); });
  }

  template <bool Normal>
  [[gnu::noinline, gnu::flatten]] static void fill_layered(Stream stream, uint64_t slot, size_t n,
                                                           double* out) {
    const Ziggurat& ziggurat = Normal ? Ziggurat::half_normal() : Ziggurat::exponential();
    const auto with_sign = [](auto x, auto word) {  // from a bit that neither layer nor point uses
      return Normal ? from_bits(to_bits(x) | (word >> 11 << 63)) : x;
    };
    alignas(Pack) uint64_t words[kBlock];
    for_each_word(stream, slot, n,
                  [&](size_t i, Bits word) { __builtin_memcpy(words + i, &word, sizeof word); });
    size_t open[kBlock / kWidth + 1], count = 0;
    for (size_t i = 0; i < n; i += kWidth) {
      Bits word;
      __builtin_memcpy(&word, words + i, sizeof word);
      const auto [outer, inner] = load_pairs(
          [&](size_t lane) { return ziggurat.edges + words[i + lane] % Ziggurat::kLayers; });
      const Pack x = unit(word) * outer;
      store(out + i, with_sign(x, word));
      open[count] = i, count += any(x >= inner) ? 1 : 0;
    }
    for (size_t j = 0; j < count; ++j) {
      for (size_t i = open[j]; i < open[j] + kWidth; ++i) {
        if (abs(out[i]) < ziggurat.edges[words[i] % Ziggurat::kLayers + 1]) continue;
        out[i] = with_sign(ziggurat.settle(words[i], stream.key, stream.first + i, slot), words[i]);
      }
    }
  }

  // Marsaglia and Tsang's (2000) d (1 + t)^3, with t normal of variance 1 / (9 d). The log of its
  // chance of acceptance is above -3 d t^4 / (4 min(1, 1 + t)), which settles nearly every draw.
  [[gnu::noinline, gnu::flatten]] static void fill_gammas(Stream stream, uint64_t slot, size_t n,
                                                          double* out, double shape) {
    const double d = shape - 1. / 3, c = 1 / sqrt(9 * d);
    alignas(Pack) double z[kBlock + kWidth], v[kBlock + kWidth];
    fill_layered<true>(stream, slot, n, z);
    fill_uniforms(stream, slot + kRetries, n, v);
    uint64_t open[kBlock + kWidth];
    size_t count = 0;
    for (size_t i = 0; i < n; i += kWidth) {
      const Pack t = c * load(z + i), root = 1.0 + t;
      store(out + i, d * (root * root * root));
      const Mask doubtful = (1.0 - load(v + i)) * min(root, 1.0) <= (0.75 * d) * square(t * t);
      for (size_t lane = 0; lane < kWidth; ++lane) open[count] = i + lane, count -= doubtful[lane];
    }
    for (size_t j = 0; j < count; ++j) z[j] = z[open[j]], v[j] = v[open[j]];
    for (slot += kRetries; count > 0;) {
      count = sift(open, count, out, [&](size_t j) {
        const Pack x = load(z + j, count - j), t = c * x, cube = square(1.0 + t) * (1.0 + t);
        const Pack drop = log1pmx(t * (3.0 + t * (3.0 + t)), log_of_moderate(max(cube, kTiny)));
        const Pack log_v = log_of_moderate(load(v + j, count - j));
        return Proposal{d * cube, (cube > 0.0) & (log_v < 0.5 * x * x + d * drop)};
      });
      ++slot;
      for (size_t j = 0; j < count; j += kWidth) {
        const auto [first, second] = uniforms_at(stream, slot, open + j, count - j);
        store(z + j, probit(first)), store(v + j, second);
      }
    }
  }

  Stream stream_;
  size_t size_, offset_ = 0;
  Stores& stores_;
};

}  // namespace mixwell::inline MIXWELL_ISA
