#pragma once

#include "families/parts/hosking.hpp"
#include "families/parts/power_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct GeneralizedExtremeValue : Hosking<P> {
  static constexpr About about{
      .law =
          "Block maxima: F(x) = exp(-(1 - kappa z)^(1 / kappa)) with z = (x - location) / scale. "
          "A positive kappa = -xi gives an upper bound.",
      .scipy = "genextreme(kappa, location, scale)",
      .r = "evd::pgev(x, location, scale, -kappa)",
      .alias = "GEV",
      .parameters = {{"location", Role::location}, {"scale", Role::scale}, kKappa},
      .alternatives = {kXi},
  };

  using Hosking<P>::Hosking, Hosking<P>::y, Hosking<P>::kappa, Hosking<P>::scale;

  auto log_pdf(Pack x) const {
    return this->at_y(x, [](auto t, auto k) { return (k - 1.0) * t - exp(-t); }) - scale.log;
  }
  Interval log_pdf_at_ends() const { return {-kInf, log_density_at_end(1 / kappa, -scale.log)}; }
  auto tail(Pack x, Tail which) const { return log_hazard_tail(-y(x), opposite(which)); }
  Pack quantile(Level level) const { return this->from_y(-log(-level.log_p())); }
  Pack draw(const Source& source) const {
    return this->from_y(-log_of_moderate(source.exponential()));
  }

  Moments moments() const {
    return affine(exponential_power_moments(kappa), this->location, -scale.value);
  }
  TailOrders tail_orders() const { return {kInf, kappa < 0 ? -1 / kappa : kInf}; }
  LinearMoments linear_moments() const {
    return affine(exponential_power_linear_moments(kappa), this->location, -scale.value);
  }
  Modes modes() const { return {kappa < 1 ? this->from_y(-log1p(-kappa)) : this->support().upper}; }
  double entropy() const { return scale.log + kEuler * (1 - kappa) + 1; }

  // Hosking, Wallis and Wood's (1985) estimates from L-moments.
  static void start(const Sample& sample, double* p) {
    const LinearMoments l = sample.linear_moments();
    const double c = 2 / (3 + l.t3) - kLn2 / log(3.0);
    const double guess = is_nan(p[2]) ? (is_nan(c) ? 0 : c * (7.859 + 2.9554 * c)) : p[2];
    const double k = min(max(guess, -0.8), 0.8), log_gamma = special::log_gamma_1p(k);
    p[2] = k;
    p[1] = l.l2 / (kLn2 * expm1_ratio(-k * kLn2) * exp(log_gamma));
    p[0] = l.l1 + p[1] * (k == 0 ? -kEuler : expm1(log_gamma) / k);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
