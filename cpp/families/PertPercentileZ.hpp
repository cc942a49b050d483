#pragma once

#include "families/parts/pert_percentiles.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct PertPercentileZ {
  static constexpr About about{
      .law =
          "An uncertain probability: X = Phi(Y), where Y is the PertPercentile of the probits of "
          "q05, q50 and q95.",
      .scipy = "",
      .r = "",
      .values = Values::unit,
      .derivatives = Derivatives::none,
      .parameters = {{"q05", Role::probability},
                     {"q50", Role::probability},
                     {"q95", Role::probability}},
  };

  BetaLaw<double> pert;

  PertPercentileZ(double q05, double q50, double q95)
      : pert(pert_through({probit(q05), probit(q50), probit(q95)})) {}

  static const char* fault(const double* p) {
    if (min(min(p[0], p[1]), p[2]) == 0 || max(max(p[0], p[1]), p[2]) == 1) {
      return "q05, q50 and q95 must lie strictly between 0 and 1";
    }
    return fault_of_percentiles({probit(p[0]), probit(p[1]), probit(p[2])});
  }

  static auto log_jacobian(auto y) { return 0.5 * y * y + kLogSqrt2Pi; }
  // Rounding can carry a probit past an end.
  Pack y(Pack x) const { return min(max(probit(x), pert.low), pert.high); }

  Interval support() const { return {normal_tail(pert.low, {}), normal_tail(pert.high, {})}; }
  Pack log_pdf(Pack x) const {
    const Pack score = y(x);
    return pert.log_pdf(score) + log_jacobian(score);
  }
  Interval log_pdf_at_ends() const {
    const auto [lower, upper] = pert.log_pdf_at_ends();
    return {lower + log_jacobian(pert.low), upper + log_jacobian(pert.high)};
  }
  Pack tail(Pack x, Tail which) const { return pert.tail(y(x), which); }
  Pack draw(const Source& source) const { return normal_tail(pert.draw(source), {}); }

  static void start(const Sample& sample, double* p) {
    const auto score = [&](double level) { return probit(sample.quantile(level)); };
    const auto [least, greatest] = sample.range();
    for (int i = 0; i < 3; ++i) p[i] = probit(p[i]);
    start_percentiles({score(0.05), score(0.5), score(0.95)}, {probit(least), probit(greatest)}, p);
    for (int i = 0; i < 3; ++i) p[i] = normal_tail(p[i], {});
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
