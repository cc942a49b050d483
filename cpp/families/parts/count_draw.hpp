#pragma once

#include "kernels/family.hpp"
#include "math/gamma.hpp"

namespace mixwell::inline MIXWELL_ISA {

// Hoermann's (1993) transformed rejection for a binomial count with a mean of 10 or more and a
// chance p <= 1/2. At p = 0 it serves the Poisson law.
template <Lanes V>
struct CountHat {
  V mean, mode, precision, sd, b, a, squeeze;

  CountHat(V mean, V p)
      : mean(mean),
        mode(floor(mean + p)),
        precision(1.0 / (mean * (1.0 - p))),
        sd(sqrt(mean * (1.0 - p))),
        b(1.15 + 2.53 * sd),
        a(0.0248 * b + 0.01 * p - 0.0873),
        squeeze(0.92 - 4.2 / b) {}

  // log_height(k) is the log mass relative to that at the mode, for k from 0 to `most`.
  [[nodiscard]] Source::Proposal propose(Pack u, Pack v, double most, Mask wanted,
                                         auto log_height) const {
    const Pack edge = min(u, 1.0 - u), k = floor((2.0 * a / edge + b) * (u - 0.5) + (mean + 0.5));
    Mask accepted = (edge >= 0.07) & (v <= squeeze);
    if (const Mask doubtful = wanted & (k >= 0.0) & (k <= most) & !accepted; any(doubtful)) {
      const Pack height = log(v * (2.83 + 5.1 / b) * sd / (a / (edge * edge) + b));
      // Near the mode the log height is normal to within Kachitvichyanukul and Schmeiser's bound.
      const Pack d = abs(k - mode), share = d * precision, miss = height + 0.5 * d * share;
      const Pack bound = share * ((d * (d * (1. / 3) + 0.625) + 1. / 6) * precision + 0.5);
      const Mask clear = (share + precision < 0.5) & (abs(miss) > bound);
      accepted |= doubtful & clear & (miss < 0.0);
      if (const Mask close = doubtful & !clear; any(close)) {
        accepted |= close & (height <= log_height(select(close, k, mode)));
      }
    }
    return {k, accepted};
  }
};

// Where the variance is below this, a table of the cdf is short, and faster than a sampler.
inline constexpr double kNarrowCounts = 1000;
// Past this mean a sampler's candidates are no longer exact, and its test could fail for ever.
inline constexpr double kLargestSampledMean = 1e15;

// Counts with one mean, given their log mass up to a constant.
inline Pack draw_count(const Source& source, double mean, double p, double most, auto log_mass) {
  return source.accepted([=] {
    const CountHat hat(mean, p);
    const Pack log_top = log_mass(spread<Pack>(hat.mode));
    return [=](Pack u, Pack v) {
      return hat.propose(u, v, most, u > 0.0, [&](Pack k) { return log_mass(k) - log_top; });
    };
  });
}

// Counts with a mean and a chance of their own in each lane. Below a mean of 10 they come from
// walking up the masses, which start at exp(log_none()) and grow by ratio(k).
inline Pack draw_counts(const Source& source, Pack mean, Pack p, double most, auto log_none,
                        auto ratio, auto log_mass) {
  Pack count{};
  if (Mask walking = mean < 10.0; any(walking)) {
    Pack mass = exp(log_none()), left = source.attempt(0).first;
    for (double k = 1; any(walking &= (left > mass) & (mass > 0.0)); ++k) {
      count = select(walking, k, count);
      left -= mass, mass *= ratio(k);
    }
  }
  const CountHat hat(mean, p);
  Pack log_top{};
  bool has_top = false;
  uint64_t number = 0;
  for (Mask waiting = mean >= 10.0; any(waiting);) {
    const auto [u, v] = source.attempt(++number);
    const auto [k, accepted] = hat.propose(u, v, most, waiting, [&](Pack x) {
      if (!has_top) log_top = log_mass(hat.mode), has_top = true;
      return log_mass(x) - log_top;
    });
    count = select(waiting, k, count);
    waiting &= !accepted;
  }
  return count;
}

// The log masses up to a constant, for a chance p <= 1/2.
inline Pack binomial_log_mass(double n, Pack p, Pack k) {
  const Pack wins = k + 1.0, losses = n - k + 1.0;
  return beta_deviance(wins, losses, p, 1.0 - p) + gamma_peak(wins) + gamma_peak(losses);
}
inline Pack poisson_log_mass(Pack mean, Pack k) {
  return deviance(k + 1.0, mean) + gamma_peak(k + 1.0);
}

inline Pack draw_binomial(const Source& source, double n, Pack p) {
  const Pack odds = p / (1.0 - p);
  return draw_counts(
      source, n * p, p, n, [&] { return n * log1p(-p); },
      [&](double k) { return odds * ((n - k + 1) / k); },
      [&](Pack k) { return binomial_log_mass(n, p, k); });
}

inline Pack draw_poisson(const Source& source, Pack mean) {
  const Mask vast = mean > kLargestSampledMean;  // normal to within the spacing of doubles
  const Pack count = draw_counts(
      source, select(vast, 0.0, mean), Pack{}, kInf, [&] { return -mean; },
      [&](double k) { return mean * (1 / k); }, [&](Pack k) { return poisson_log_mass(mean, k); });
  if (!any(vast)) return count;
  return select(vast, floor(mean * (1.0 + probit(source.attempt(0).first) / sqrt(mean))), count);
}

}  // namespace mixwell::inline MIXWELL_ISA
