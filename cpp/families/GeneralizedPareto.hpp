#pragma once

#include "families/parts/hosking.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct GeneralizedPareto : Hosking<P> {
  static constexpr About about{
      .law =
          "Excesses over a threshold: F(x) = 1 - (1 - kappa z)^(1 / kappa) with "
          "z = (x - location) / scale. A positive kappa = -xi gives an upper bound.",
      .scipy = "genpareto(-kappa, location, scale)",
      .r = "evd::pgpd(x, location, scale, -kappa)",
      .alias = "GPD",
      .parameters = {{"location", Role::lower_end}, {"scale", Role::scale}, kKappa},
      .alternatives = {kXi},
  };

  using Hosking<P>::Hosking, Hosking<P>::y, Hosking<P>::kappa, Hosking<P>::location,
      Hosking<P>::scale;

  Interval support() const { return {location, Hosking<P>::support().upper}; }
  auto log_pdf(Pack x) const { return (kappa - 1.0) * y(x) - scale.log; }
  Interval log_pdf_at_ends() const {
    return {-scale.log, log_density_at_end(1 / kappa, -scale.log)};
  }
  auto tail(Pack x, Tail which) const {
    return hazard_tail(y(x), [&] { return log(x - location) - scale.log; }, which);
  }
  Pack quantile(Level level) const { return this->from_y(-level.log_q()); }
  Pack draw(const Source& source) const { return this->from_y(source.exponential()); }

  Moments moments() const {
    const double k = kappa;
    return this->rescaled(Moments{
        1 / (1 + k), 1 / (square(1 + k) * (1 + 2 * k)), 2 * (1 - k) * sqrt(1 + 2 * k) / (1 + 3 * k),
        3 * (1 + 2 * k) * (3 - k + 2 * k * k) / ((1 + 3 * k) * (1 + 4 * k))});
  }
  LinearMoments linear_moments() const {
    const double k = kappa, t3 = (1 - k) / (3 + k);
    return this->rescaled(
        LinearMoments{1 / (1 + k), 1 / ((1 + k) * (2 + k)), t3, t3 * (2 - k) / (4 + k)});
  }
  TailOrders tail_orders() const { return {kInf, kappa < 0 ? -1 / kappa : kInf}; }
  Modes modes() const {
    return {kappa < 1 ? location : this->from_z(kappa == 1 ? 0.5 : 1 / kappa)};
  }
  double entropy() const { return scale.log + 1 - kappa; }

  static void start(const Sample& sample, double* p) {
    const LinearMoments l = sample.linear_moments();
    if (is_nan(p[0])) p[0] = sample.range().lower;
    if (is_nan(p[2])) p[2] = l.l2 > 0 ? (l.l1 - p[0]) / l.l2 - 2 : 0;
    p[2] = min(max(p[2], -0.8), 0.8);
    p[1] = (1 + p[2]) * (l.l1 - p[0]);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
