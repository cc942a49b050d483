#pragma once

#include "families/parts/count_draw.hpp"
#include "math/gamma.hpp"
#include "math/gauss_rules.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct BetaBinomial {
  static constexpr About about{
      .law =
          "Successes in n trials that share a Beta(alpha, beta) chance: "
          "P(X = k) = C(n, k) B(alpha + k, beta + n - k) / B(alpha, beta).",
      .scipy = "betabinom(n, alpha, beta)",
      .r = "extraDistr::pbbinom(x, n, alpha, beta)",
      .values = Values::counts,
      .derivatives = Derivatives::density,
      .parameters =
          {{"alpha", Role::shape, kNaN, {1 / kCap, kCap}, "a binomial law or its two ends"},
           {"beta", Role::shape, kNaN, {1 / kCap, kCap}, "a binomial law or its two ends"},
           {"n", Role::count}},
  };

  P alpha, beta;
  double n;
  P constant = beta_peak(alpha, beta) + gamma_peak(alpha + beta + n);
  double trials_peak = gamma_peak(n) - log(n);

  BetaBinomial(const P& alpha, const P& beta, double n) : alpha(alpha), beta(beta), n(n) {}

  static const char* fault(const double* p) {
    return p[0] + p[1] < 1e290 ? nullptr : "alpha + beta must be below 1e290";
  }

  Interval support() const { return {0, n}; }

  // By Bayes' rule the mass is likelihood * prior / posterior at any chance. At the posterior mean
  // all three are in saddle-point form, where large terms do not cancel.
  [[gnu::noinline, gnu::flatten]] auto log_mass(Pack k, Pack rest) const {
    const P total = alpha + beta, inverse = 1.0 / (total + n);
    const auto p = (alpha + k) * inverse, q = (beta + rest) * inverse;
    const auto excess = (alpha * rest - beta * k) * inverse;  // n p - k
    const auto drop = [](const auto& count, const auto& change, const auto& expected) {
      return count * log1pmx(change / count, log_ratio(expected, count));
    };
    const auto trials = [&](Pack count, const auto& change, const auto& chance) {
      const Pack some = max(count, 1.0);
      return select(count == 0.0, -change, drop(some, change, n * chance));
    };
    const Pack k1 = max(k, 1.0), rest1 = max(rest, 1.0);
    const Pack ways = gamma_peak(k1) + gamma_peak(rest1) - log(k1 * rest1) - trials_peak;
    return (constant - gamma_peak(alpha + k) - gamma_peak(beta + rest)) +
           (drop(alpha, -excess, total * p) + drop(beta, excess, total * q)) +
           (trials(k, excess, p) + trials(rest, -excess, q)) + select(k * rest == 0.0, 0.0, ways);
  }
  auto log_pdf(Pack x) const { return select(n == 0, 0.0, log_mass(x, n - x)); }

  // P(X = k - 1) / P(X = k)
  Pack ratio_below(Pack k) const {
    return k * (beta + (n - k)) / ((n - k + 1.0) * (alpha + (k - 1.0)));
  }

  // The masses of `count` values from k down, over exp(log_unit), by the 16-point Gauss rule for
  // sums. Its nodes are the zeros of a Gram polynomial, which lie close to Legendre's.
  Pack long_sum(Pack k, Pack count, Pack log_unit) const {
    const Pack half = 0.5 * count, inverse_square = 1.0 / (count * count);
    Pack sum{};
    for (const gauss::Node& node : gauss::legendre16) {
      Pack x = spread<Pack>(node.x), inverse_weight{};
      for (int round = 0; round < 3; ++round) {
        Pack before{}, value = spread<Pack>(1), slope_before{}, slope{}, norm = value;
        inverse_weight = Pack{};
        for (double j = 0; j < 16; ++j) {
          const Pack link = j * j / (4 * j * j - 1) * (1.0 - j * j * inverse_square);
          if (j > 0) norm *= link;
          inverse_weight += value * value / norm;
          const Pack next = x * value - link * before,
                     next_slope = value + x * slope - link * slope_before;
          before = value, value = next, slope_before = slope, slope = next_slope;
        }
        x -= value / slope;
      }
      for (int side = -1; side <= 1; side += 2) {
        const Pack down = half * (1.0 + side * x) - 0.5;
        sum += exp(log_mass(k - down, (n - k) + down) - log_unit) / inverse_weight;
      }
    }
    return sum * count;
  }

  // Sums from k down in stretches: term by term where the mass changes quickly, and otherwise by a
  // Gauss rule, so that the cost grows only as log n.
  [[gnu::noinline]] Pack log_cdf(Pack k, Mask active) const {
    constexpr double kShort = 256, kLong = 1024;
    const Pack log_unit = log_pdf(k);
    Pack sum{}, term = spread<Pack>(1);
    while (any(active)) {
      Pack count{};
      if (n > 2 * kLong) {
        const Pack rest = n - k, slope = abs(log(ratio_below(k)));
        const Pack bend =
            abs(alpha - 1) / (k * (k + alpha)) + abs(beta - 1) / (rest * (rest + beta));
        count = floor(min(min(0.5 * k, rest), min(12.0 / slope, 3.0 / sqrt(bend))));
      }
      const Mask smooth = active & (count >= kLong);
      if (any(smooth)) sum += select(smooth, long_sum(k, count, log_unit), 0.0);
      Mask adding = active & !smooth;
      for (double i = 0; i < kShort && any(adding); adding &= (k >= i) & matters(term, k, sum)) {
        for (const double stop = i + 8; i < stop; ++i) {
          sum += select(adding & (k >= i), term, 0.0);
          term *= ratio_below(k - i);
        }
      }
      k -= select(smooth, count, kShort);
      active = smooth | adding;
      if (any(active)) term = exp(log_pdf(k) - log_unit), active &= matters(term, k, sum);
    }
    return min(log_unit + log(sum), 0.0);
  }

  // Whether up to k more terms could change the sum. For alpha < 1 they rise again towards 0.
  Mask matters(Pack term, Pack k, Pack sum) const {
    return (term * k > 0.01 * kEpsilon * min(alpha, 1.0) * sum) & (sum < kInf);
  }

  Pack tail(Pack x, Tail which) const {
    BetaBinomial mirrored = *this;
    mirrored.alpha = beta, mirrored.beta = alpha;
    Mask is_upper = x + 0.5 > n * (alpha / (alpha + beta));
    Pack log_small = x;
    const auto fill = [&](Mask lanes) {
      const Mask lower = lanes & !is_upper, upper = lanes & is_upper;
      if (any(lower)) log_small = select(lower, log_cdf(x, lower), log_small);
      if (any(upper)) log_small = select(upper, mirrored.log_cdf(n - 1 - x, upper), log_small);
    };
    fill(!is_nan(x));
    const Mask cancels = log_small > -0.1;  // a skewed law has most of its mass on one side
    is_upper ^= cancels;
    fill(cancels);
    return from_smaller_tail(exp(log_small), log_small, which.upper ? is_upper : !is_upper, which);
  }

  bool has_sampler() const { return n > 1024; }  // a short table of atoms is faster
  Pack draw(const Source& source) const {
    const Pack odds = source.beta_odds(alpha, beta);
    const Pack rarer = draw_binomial(source, n, 1.0 / (1.0 + max(odds, 1.0 / odds)));
    return select(odds > 1.0, rarer, n - rarer);
  }

  Moments moments() const {
    const double s = alpha + beta, p = alpha / s, q = beta / s;
    const double variance = n * p * q * ((s + n) / (s + 1));
    const double skewness = (beta - alpha) / s * ((s + 2 * n) / (s + 2)) / sqrt(variance);
    const double wide = 6 * n / (s + 2) * ((s + n) / (s + 3));
    const double flat = s / (s + 2) * ((s - 1) / (s + 3)) + wide;
    const double tied = 6 * (s / (s + 2)) * (s / (s + 3)) + wide * ((5 * s + 6) / (s + 1));
    return {n * p, variance, skewness, 3 + (flat - p * q * tied) / variance};
  }
  // The mass rises up to `turn` if alpha + beta > 2, and otherwise falls up to there.
  Modes modes() const {
    const double slack = (alpha - 1) + (beta - 1), turn = (n + 1) * ((alpha - 1) / slack);
    if (slack > 0) return count_mode(turn, support());
    if (alpha == beta && (slack == 0 || n == 1)) return {n / 2};
    if (slack < 0 && turn > 1 && turn < n) return {0, n};
    return {alpha < beta ? 0 : n};
  }

  // By moments: the variance is that of a binomial times 1 + (n - 1) / (alpha + beta + 1).
  static void start(const Sample& sample, double* p) {
    if (is_nan(p[2])) p[2] = max(sample.range().upper, 1.0);
    const auto [mean, sd] = sample.spread();
    const double n = p[2], chance = min(max(mean / n, 1e-9), 1 - 1e-9);
    const double inflation = max(sd * sd / (n * chance * (1 - chance)) - 1, 0.02);
    double total = max((n - 1) / inflation - 1, 0.05);
    if (!is_nan(p[0])) total = p[0] / chance;
    if (!is_nan(p[1])) total = p[1] / (1 - chance);
    p[0] = chance * total, p[1] = (1 - chance) * total;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
