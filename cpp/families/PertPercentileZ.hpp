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
      .derivatives = Derivatives::density,
      .parameters = {{"q05", Role::probability},
                     {"q50", Role::probability},
                     {"q95", Role::probability}},
  };

  BetaLaw<P> pert;

  PertPercentileZ(const P& q05, const P& q50, const P& q95)
      : pert(pert_through<P>({score_of(q05), score_of(q50), score_of(q95)})) {}

  static P score_of(const P& q) {
    const double score = probit(value_of(q)), slope = exp(log_jacobian(score));
    if constexpr (Lanes<P>) {
      return score;
    } else {
      return chain(q, score, slope, score * slope * slope);
    }
  }

  static const char* fault(const double* p) {
    if (min(min(p[0], p[1]), p[2]) == 0 || max(max(p[0], p[1]), p[2]) == 1) {
      return "q05, q50 and q95 must lie strictly between 0 and 1";
    }
    return fault_of_percentiles({probit(p[0]), probit(p[1]), probit(p[2])});
  }

  template <Lanes V>
  static V log_jacobian(V y) {
    return 0.5 * y * y + kLogSqrt2Pi;
  }
  // Rounding can carry a probit past an end.
  Pack y(Pack x) const { return min(max(probit(x), value_of(pert.low)), value_of(pert.high)); }

  Interval support() const { return {normal_tail(pert.low, {}), normal_tail(pert.high, {})}; }
  auto log_pdf(Pack x) const {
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
