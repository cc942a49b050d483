#pragma once

#include "families/parts/heavy_tail.hpp"
#include "math/gamma.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct StudentT : LocationScale<P> {
  static constexpr About about{
      .law =
          "Student's t: f(x) is proportional to (1 + z^2 / df)^(-(df + 1) / 2) with "
          "z = (x - location) / scale.",
      .scipy = "t(df, location, scale)",
      .r = "pt((x - location) / scale, df)",
      .derivatives = Derivatives::density,
      .parameters = {{"location", Role::location},
                     {"scale", Role::scale},
                     {"df", Role::shape, kNaN, {0, kCap}, "Normal"}},
  };

  using LocationScale<P>::z, LocationScale<P>::location, LocationScale<P>::scale;
  P df, peak;

  StudentT(const P& location, const P& scale, const P& df)
      : LocationScale<P>(location, scale),
        df(df),
        peak(stirling_remainder(0.5 * df + 0.5) - stirling_remainder(0.5 * df) +
             0.5 * df * log1pmx(1.0 / df, log1p(1.0 / df)) - kLogSqrt2Pi) {}

  auto log_pdf(Pack x) const {
    return (peak - scale.log) - (0.5 * df + 0.5) * log1p_square(*this, x, df);
  }
  Pack tail(Pack x, Tail which) const {
    if (df == 1) return cauchy_tail(*this, x, which);
    const Pack ratio = min(square(z(x)) / df, 1e300), near = 1.0 / (1.0 + ratio);
    const Pack log_term = peak + 0.5 * (log(df * ratio * near) - df * log1p_square(*this, x, df));
    const auto both_tails = [&](bool in_logs) {
      return beta_tail(spread<Pack>(df / 2), spread<Pack>(0.5), near, ratio * near, log_term,
                       {false, in_logs});
    };
    const Pack small = 0.5 * both_tails(false);
    const Mask smaller = which.upper ? x > location : x < location,
               far = smaller & (small < 1e-290);
    const Pack y = from_smaller_tail(small, smaller, which);
    return which.log && any(far) ? select(far, both_tails(true) - kLn2, y) : y;
  }
  bool has_quantile() const { return df == 1 || df == 2; }
  Pack quantile(Level level) const {
    if (df == 1) return cauchy_quantile(*this, level);
    const Pack p = level.value;
    return this->from_z((level.upper ? 1.0 - 2.0 * p : 2.0 * p - 1.0) / sqrt(2.0 * p * (1.0 - p)));
  }
  Pack draw(const Source& source) const {
    const auto [value, log_factor] = source.gamma(df / 2);
    const Pack t = source.normal() * sqrt(0.5 * df / value);
    return this->from_z(df < 2 ? t * exp(-0.5 * log_factor) : t);
  }

  Moments moments() const { return this->rescaled(Moments{0, df / (df - 2), 0, 3 + 6 / (df - 4)}); }
  TailOrders tail_orders() const { return {df, df}; }
  Modes modes() const { return {location}; }
  double entropy() const {
    const double step = digamma_minus_log(df / 2 + 0.5) - digamma_minus_log(df / 2) + log1p(1 / df);
    return scale.log - peak + (df + 1) / 2 * step;
  }

  static void start(const Sample& sample, double* p) {
    start_from_quartiles(sample, 0.73, p);
    p[2] = 5;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
