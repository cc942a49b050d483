#pragma once

#include "families/parts/count_draw.hpp"
#include "kernels/family.hpp"
#include "math/gamma.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Binomial {
  static constexpr About about{
      .law = "Successes in n trials: P(X = shift + k) = C(n, k) p^k (1 - p)^(n - k).",
      .scipy = "binom(n, p, shift)",
      .r = "pbinom(x - shift, n, p)",
      .alias = "B",
      .values = Values::counts,
      .derivatives = Derivatives::density,
      .parameters = {{"p", Role::probability},
                     {"n", Role::count, kNaN, {0, kCap}, "Poisson"},
                     {"shift", Role::shift, 0}},
  };

  P p, q, log_none, log_all;
  double n, shift;

  Binomial(const P& p, double n, double shift)
      : p(p),
        q(1.0 - p),
        log_none(n > 0 ? n * log1p(-p) : P{}),
        log_all(n * log(p)),
        n(n),
        shift(shift) {}

  // log(p^a q^b / B(a, b))
  auto log_term(Pack a, Pack b) const { return beta_peak(a, b) + beta_deviance(a, b, p, q); }

  Interval support() const { return {p < 1 ? shift : shift + n, p > 0 ? shift + n : shift}; }
  auto log_pdf(Pack x) const {
    const Pack k = x - shift, a = max(k, 1.0), b = max(n - k, 1.0);
    return select(k == 0.0, log_none, select(k == n, log_all, log_term(a, b) + log(n / (a * b))));
  }
  Pack tail(Pack x, Tail which) const {
    const Pack a = x - shift + 1.0, b = n - (x - shift);
    return beta_tail(a, b, spread<Pack>(p), spread<Pack>(q), log_term(a, b), opposite(which));
  }

  bool has_sampler() const { return n * p * q > kNarrowCounts && n < kLargestSampledMean; }
  Pack draw(const Source& source) const {
    const double chance = min(p, q);
    const Pack rarer = draw_count(source, n * chance, chance, n, [chance, trials = n](Pack k) {
      return binomial_log_mass(trials, spread<Pack>(chance), k);
    });
    return shift + (p <= q ? rarer : n - rarer);
  }

  Moments moments() const {
    const double v = n * p * q;
    return {shift + n * p, v, (q - p) / sqrt(v), 3 + (1 - 6 * p * q) / v};
  }
  Modes modes() const { return count_mode((n + 1) * p, support()); }

  static void start(const Sample& sample, double* p) {
    const auto [least, most] = sample.range();
    const auto [centre, sd] = sample.spread();
    if (is_nan(p[2])) p[2] = least;
    const double mean = centre - p[2];
    if (is_nan(p[1]))
      p[1] =
          max(max(most - p[2], 1.0), floor(mean / max(1 - sd * sd / max(mean, kTiny), 0.05) + 0.5));
    p[0] = mean / max(p[1], 1.0);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
