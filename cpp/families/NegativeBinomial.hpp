#pragma once

#include "families/parts/count_draw.hpp"
#include "kernels/family.hpp"
#include "math/gamma.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct NegativeBinomial {
  static constexpr About about{
      .law =
          "Failures before success number size, which need not be whole: "
          "P(X = shift + k) = Gamma(size + k) / (Gamma(size) k!) p^size (1 - p)^k.",
      .scipy = "nbinom(size, p, shift)",
      .r = "pnbinom(x - shift, size, p)",
      .alias = "NB",
      .values = Values::counts,
      .derivatives = Derivatives::density,
      .parameters = {{"size", Role::shape, kNaN, {1 / kCap, kCap}, "Poisson"},
                     {"p", Role::probability},
                     {"shift", Role::shift, 0}},
      .alternatives = {{{"mean", Role::rate},
                        1,
                        [](double mean, const double* p) { return p[0] / (p[0] + mean); }}},
  };
  static const char* fault(const double* p) {
    return p[1] >= kTiny ? nullptr : "p must be above 0";
  }

  P size, p, q, log_none;
  double shift;

  NegativeBinomial(const P& size, const P& p, double shift)
      : size(size), p(p), q(1.0 - p), log_none(size * log(p)), shift(shift) {}

  // log(p^size q^k / B(size, k))
  auto log_term(Pack k) const { return beta_peak(size, k) + beta_deviance(size, k, p, q); }

  Interval support() const { return {shift, p < 1 ? kInf : shift}; }
  auto log_pdf(Pack x) const {
    const Pack k = max(x - shift, 1.0);
    return select(x == shift, log_none, log_term(k) - log(k));
  }
  Pack tail(Pack x, Tail which) const {
    const Pack b = x - shift + 1.0;
    return beta_tail(spread<Pack>(size), b, spread<Pack>(p), spread<Pack>(q), log_term(b), which);
  }

  // A Poisson count with a gamma mean, which is slow enough that longer tables still pay.
  bool has_sampler() const { return size * q > 1000 * kNarrowCounts * p * p || p < 1e-3; }
  Pack draw(const Source& source) const {
    const auto [value, log_factor] = source.gamma(size);
    return shift + draw_poisson(source, (q / p) * (size < 1 ? value * exp(log_factor) : value));
  }

  Moments moments() const {
    const double v = size * q;
    return {shift + v / p, v / p / p, (2 - p) / sqrt(v), 3 + 6 / size + p * p / v};
  }
  Modes modes() const { return count_mode((size - 1) * q / p, support()); }

  static void start(const Sample& sample, double* p) {
    const auto [centre, sd] = sample.spread();
    if (is_nan(p[2])) p[2] = sample.range().lower;
    const double mean = max(centre - p[2], 1e-3);
    if (is_nan(p[0]))
      p[0] =
          is_nan(p[1]) ? mean / max(sd * sd / mean - 1, 0.05) : mean * p[1] / max(1 - p[1], 1e-12);
    p[1] = p[0] / (p[0] + mean);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
