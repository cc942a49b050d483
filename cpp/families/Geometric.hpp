#pragma once

#include "kernels/family.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Geometric {
  static constexpr About about{
      .law = "Failures before the first success, counted from 0: P(X = k) = p (1 - p)^k.",
      .scipy = "geom(p, -1)",
      .r = "pgeom(x, p)",
      .values = Values::counts,
      .parameters = {{"p", Role::probability}},
  };
  static const char* fault(const double* p) {
    return p[0] >= kTiny ? nullptr : "p must be above 0";
  }

  P p, log_p, decay;

  explicit Geometric(const P& p) : p(p), log_p(log(p)), decay(-log1p(-p)) {}

  Interval support() const { return {0, p < 1 ? kInf : 0}; }
  auto log_pdf(Pack x) const { return select(x == 0.0, log_p, log_p - decay * x); }
  auto tail(Pack x, Tail which) const {
    const auto hazard = decay * (x + 1.0);
    return hazard_tail(hazard, [&] { return log(hazard); }, which);
  }
  bool has_quantile() const { return p < 1e-3; }  // where a table of the cdf would be long
  Pack quantile(Level level) const {
    return settled_count(*this, level, ceil(-level.log_q() / decay) - 1.0);
  }
  Pack draw(const Source& source) const { return floor(source.exponential() / decay); }

  Moments moments() const {
    return {(1 - p) / p, 1 - p, (2 - p) / sqrt(1 - p), 9 + p * p / (1 - p), 1 / p};
  }
  Modes modes() const { return {0}; }
  double entropy() const { return p < 1 ? decay * (1 - p) / p - log_p : 0; }

  static void start(const Sample& sample, double* p) { p[0] = 1 / (1 + sample.mean()); }
};

}  // namespace mixwell::inline MIXWELL_ISA
