#pragma once

#include "kernels/family.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Bernoulli {
  static constexpr About about{
      .law = "One trial: X is 1 with probability p, and otherwise 0.",
      .scipy = "bernoulli(p)",
      .r = "pbinom(x, 1, p)",
      .values = Values::counts,
      .bounds = {0, 1},
      .parameters = {{"p", Role::probability}},
  };

  P p, log_p, log_q;

  explicit Bernoulli(const P& p) : p(p), log_p(log(p)), log_q(log1p(-p)) {}

  Interval support() const { return {p < 1 ? 0. : 1., p > 0 ? 1. : 0.}; }
  Pack pdf(Pack x) const { return select(x == 1.0, p, 1 - p); }
  auto log_pdf(Pack x) const { return select(x == 1.0, log_p, log_q); }
  auto tail(Pack /*x*/, Tail which) const {
    return Pack{} + (which.upper ? (which.log ? log_p : p) : (which.log ? log_q : 1.0 - p));
  }
  Pack quantile(Level level) const {
    return select(level.upper ? level.value >= p : level.value <= 1 - p, 0.0, 1.0);
  }
  Pack draw(const Source& source) const { return select(source.uniform() < p, 1.0, 0.0); }

  Moments moments() const {
    const double v = p * (1 - p);
    return {p, v, (1 - 2 * p) / sqrt(v), 1 / v - 3};
  }
  Modes modes() const { return {p == 0.5 ? 0.5 : floor(p + 0.5)}; }
  double entropy() const { return p > 0 && p < 1 ? -p * log_p - (1 - p) * log_q : 0; }

  static void start(const Sample& sample, double* p) { p[0] = sample.mean(); }
};

}  // namespace mixwell::inline MIXWELL_ISA
