#pragma once

#include "families/parts/hosking.hpp"
#include "families/parts/power_moments.hpp"
#include "math/gamma.hpp"
#include "math/rising.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct KappaFour : Hosking<P> {
  static constexpr About about{
      .law =
          "Hosking's kappa law: F(x) = (1 - h (1 - kappa z)^(1 / kappa))^(1 / h) with "
          "z = (x - location) / scale. At h = -1, 0 and 1 it is the generalized logistic, extreme "
          "value and Pareto law.",
      .scipy = "kappa4(h, kappa, location, scale)",
      .r = "lmom::cdfkap(x, c(location, scale, kappa, h))",
      .derivatives = Derivatives::density,
      .parameters = {{"location", Role::location},
                     {"scale", Role::scale},
                     kKappa,
                     {"h", Role::tilt, kNaN, {-kInf, 0.999}, nullptr, 3}},
  };

  using Hosking<P>::y, Hosking<P>::kappa, Hosking<P>::scale;
  P h;

  KappaFour(const P& location, const P& scale, const P& kappa, const P& h)
      : Hosking<P>(location, scale, kappa), h(h) {}

  Interval support() const {
    Interval ends = Hosking<P>::support();
    if (h > 0) ends.lower = this->from_y(log(h));
    return ends;
  }

  // -log F
  auto exceedance_rate(const auto& reduced) const {
    const auto w = exp(-reduced), u = -h * w;  // rounding can carry u past -1 at the lower end
    const auto rate = w * log1p_ratio(with_value(u, max(value_of(u), -1 + kEpsilon / 2)));
    const Mask overflows = !(value_of(u) < 1e100);
    if (!any(overflows) || value_of(h) > 0) return rate;
    return value_of(h) == 0 ? select(overflows, kInf, rate)
                            : select(overflows, (reduced - log(-h)) / h, rate);
  }

  auto log_pdf(Pack x) const {
    const auto reduced = y(x);
    return (kappa - 1.0) * reduced + (h - 1.0) * exceedance_rate(reduced) - scale.log;
  }
  Interval log_pdf_at_ends() const {
    const double upper = log_density_at_end(1 / kappa, -scale.log);
    if (h == 0) return {-kInf, upper};
    if (h > 0) return {log_density_at_end(1 / h, -scale.log), upper};
    return {log_density_at_end(1 / (h * kappa), (1 / h - 1) * log(-h) - scale.log), upper};
  }
  Pack tail(Pack x, Tail which) const {
    const Pack reduced = y(x);
    return hazard_tail(exceedance_rate(reduced), [&] { return -reduced; }, opposite(which));
  }
  Pack quantile(Level level) const {
    const Pack log_p = level.log_p(), u = h * log_p;
    Pack reduced = -log(-log_p * expm1_ratio(u));
    if (any(u > 600.0)) reduced = select(u > 600.0, log(-h) - u, reduced);
    return this->from_y(reduced);
  }

  // E exp(-tY) is Gamma(1 + t) times a ratio of gamma functions at r = 1 / |h|, which tends to 1.
  bool is_gumbel() const { return abs(h) < 1e-18; }
  double log_mgf(double t) const {
    const double r = 1 / abs(h), gumbel = t > -1 ? special::log_gamma_1p(t) : kInf;
    if (is_gumbel()) return gumbel;
    return gumbel + (h > 0 ? -log_rising_ratio(r + 1, t) - t * log1p(h) : log_rising_ratio(r, -t));
  }
  double taylor_coefficient(int j) const {
    const double r = 1 / abs(h), sign = j % 2 == 0 ? 1 : -1;
    if (j == 1) return -kEuler - (is_gumbel() ? 0 : digamma_minus_log(r) + max(h, 0.0));
    double term = is_gumbel() ? 0
                  : h > 0     ? -special::polygamma(j - 1, r + 1)
                              : sign * special::polygamma(j - 1, r);
    for (int i = 2; i <= j; ++i) term /= i;
    return sign * special::zeta(j) / j + term;
  }

  Moments moments() const {
    const Moments standard = power_moments(
        kappa, [&](double t) { return log_mgf(t); }, [&](int j) { return taylor_coefficient(j); },
        h < -1 ? -1 / h : 1);
    return affine(standard, this->location, -scale.value);
  }
  TailOrders tail_orders() const {
    return {h * kappa < 0 && h < 0 ? -1 / (h * kappa) : kInf, kappa < 0 ? -1 / kappa : kInf};
  }
  // The slope of the log density in y is monotone, so its signs at the two ends decide.
  Modes modes() const {
    const double last = kappa - 1, first = h <= 0 ? 1 - h * kappa : h == 1 ? last : 1 - h;
    const auto [lower, upper] = support();
    if (first > 0 && last < 0) return {this->from_y(log1p(-h * kappa) - log1p(-kappa))};
    if (first < 0 && last > 0) return {lower, upper};
    if (first == 0 && last == 0) return {lower / 2 + upper / 2};
    return {first + last < 0 ? lower : upper};
  }
  double entropy() const { return scale.log + (kappa - 1) * taylor_coefficient(1) + 1 - h; }

  // Of a few shapes, the one whose quantiles are most nearly in line with the sample's.
  static void start(const Sample& sample, double* p) {
    constexpr int kCount = 7;
    constexpr double kLevels[kCount] = {0.02, 0.1, 0.25, 0.5, 0.75, 0.9, 0.98};
    constexpr double kKappas[] = {0, -0.2, 0.2, -0.4, 0.4}, kHs[] = {0, -0.5, 0.4, -1};
    const double held[] = {p[0], p[1], p[2], p[3]};
    const auto [centre, sd] = sample.spread();
    const auto [least, greatest] = sample.range();
    double x[kCount], best = kInf;
    for (int i = 0; i < kCount; ++i) x[i] = (sample.quantile(kLevels[i]) - centre) / sd;
    for (const double k : kKappas) {
      for (const double g : kHs) {
        const KappaFour standard(0, 1, is_nan(held[2]) ? k : held[2],
                                 is_nan(held[3]) ? g : held[3]);
        double z[kCount], misfit = 0;
        for (int i = 0; i < kCount; ++i)
          z[i] = standard.quantile({spread<Pack>(kLevels[i]), false})[0];
        // The line through the medians, made steep enough for the support to cover the sample.
        const double median = centre + sd * x[3];
        const auto [lower, upper] = standard.support();
        const double needed =
            max((least - median) / (lower - z[3]), (greatest - median) / (upper - z[3]));
        const double slope = max(sd * (x[5] - x[1]) / (z[5] - z[1]), max(1.05 * needed, 0.01 * sd));
        for (int i = 0; i < kCount; ++i) misfit += square(x[i] - x[3] - slope / sd * (z[i] - z[3]));
        if (!(misfit < best)) continue;
        best = misfit;
        p[0] = median - slope * z[3], p[1] = slope, p[2] = standard.kappa, p[3] = standard.h;
      }
    }
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
