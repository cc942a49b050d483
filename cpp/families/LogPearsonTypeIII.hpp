#pragma once

#include "families/PearsonTypeIII.hpp"
#include "families/parts/power_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct LogPearsonTypeIII {
  static constexpr About about{
      .law = "log10 X is PearsonTypeIII: the usual law of flood frequency in the United States.",
      .scipy = "",
      .r = "lmom::cdfpe3(log10(x), c(mean_log10, sd_log10, skew_log10))",
      .alias = "LP3",
      .values = Values::positive,
      .derivatives = Derivatives::density,
      .parameters = {{"mean_log10", Role::log_location},
                     {"sd_log10", Role::scale},
                     {"skew_log10", Role::tilt, kNaN, PearsonTypeIII<double>::kSkew.caps, nullptr,
                      2}},
  };

  PearsonTypeIII<P> logs;

  LogPearsonTypeIII(const P& mean, const P& sd, const P& skew)
      : logs(mean * kLn10, sd * kLn10, skew) {}

  // X has power-law tails: moments exist up to the order 1 / slope(), or down to it if negative.
  [[nodiscard]] double slope() const { return logs.half_skew * logs.scale.value; }

  Interval support() const { return {exp(logs.support().lower), exp(logs.support().upper)}; }
  auto log_pdf(Pack /*x*/, Pack log_x) const { return logs.log_pdf(log_x) - log_x; }
  Interval log_pdf_at_ends() const {
    const auto [lower, upper] = logs.support();
    const double height = logs.log_pdf_at_ends().lower;
    return {support().lower > 0 ? height - lower : slope() < -1 ? kInf : -kInf, height - upper};
  }
  Pack tail(Pack x, Tail which) const { return logs.tail(log(x), which); }
  Pack draw(const Source& source) const { return exp(logs.draw(source)); }

  Moments moments() const {
    const double g = logs.half_skew, median = exp(logs.location);
    const auto log_mgf = [&](double t) {
      const Pack u = spread<Pack>(-g * t);
      return g * t < 1 ? -t * t * logs.bend(u, log1p(u))[0] : kInf;
    };
    const auto coefficient = [&](int j) {
      double power = j == 1 ? 0 : 1;
      for (int i = 2; i < j; ++i) power *= g;
      return power / j;
    };
    return affine(power_moments(logs.scale.value, log_mgf, coefficient, min(1.0, 1 / abs(g))),
                  median, median * logs.scale.value);
  }
  TailOrders tail_orders() const { return {kInf, slope() > 0 ? 1 / slope() : kInf}; }
  Modes modes() const {
    const bool pole = abs(logs.half_skew) >= 1;
    if (slope() <= -1) return {0, pole ? support().upper : kNaN};
    if (pole) return {logs.half_skew > 0 ? support().lower : support().upper};
    return {exp(logs.from_z(-(logs.scale.value + logs.half_skew) / (1 + slope())))};
  }
  double entropy() const { return logs.entropy() + logs.location; }

  static void start(const Sample& sample, double* p) {
    PearsonTypeIII<P>::start(sample.logs(), p);
    p[0] /= kLn10, p[1] /= kLn10;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
