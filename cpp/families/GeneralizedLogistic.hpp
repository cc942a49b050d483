#pragma once

#include "families/parts/hosking.hpp"
#include "families/parts/logistic.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct GeneralizedLogistic : Hosking<P> {
  static constexpr About about{
      .law =
          "Hosking's generalized logistic: F(x) = 1 / (1 + (1 - kappa z)^(1 / kappa)) with "
          "z = (x - location) / scale. It is not SciPy's genlogistic.",
      .scipy = "fisk(-1 / kappa, location + scale / kappa, -scale / kappa)  # if kappa < 0",
      .r = "lmom::cdfglo(x, c(location, scale, kappa))",
      .parameters = {{"location", Role::location},
                     {"scale", Role::scale},
                     {"kappa", Role::tilt, kNaN, {-0.999, 0.999}, nullptr, 2}},
  };

  using Hosking<P>::Hosking, Hosking<P>::y, Hosking<P>::kappa, Hosking<P>::location,
      Hosking<P>::scale;

  auto log_pdf(Pack x) const {
    return this->at_y(x, [](auto t, auto k) { return k * t + logistic_log_pdf(t); }) - scale.log;
  }
  Interval log_pdf_at_ends() const {
    const double height = log_density_at_end(1 / abs(kappa), -scale.log);
    return {height, height};
  }
  auto tail(Pack x, Tail which) const { return logistic_tail(y(x), which); }
  Pack quantile(Level level) const { return this->from_y(level.logit()); }
  Pack draw(const Source& source) const { return this->from_y(source.logistic()); }

  Moments moments() const { return this->rescaled(logistic_power_moments(-kappa)); }
  LinearMoments linear_moments() const {
    return this->rescaled(logistic_power_linear_moments(0 - kappa));
  }
  TailOrders tail_orders() const {
    return {kappa > 0 ? 1 / kappa : kInf, kappa < 0 ? -1 / kappa : kInf};
  }
  Modes modes() const {
    return {abs(kappa) < 1 ? this->from_y(log1p(kappa) - log1p(-kappa))
                           : location + scale.value / kappa};
  }
  double entropy() const { return scale.log + 2; }

  static void start(const Sample& sample, double* p) {
    const LinearMoments l = sample.linear_moments();
    p[2] = min(max(is_nan(p[2]) ? (is_nan(l.t3) ? 0 : -l.t3) : p[2], -0.8), 0.8);
    const LinearMoments standard = logistic_power_linear_moments(-p[2]);
    p[1] = l.l2 / standard.l2, p[0] = l.l1 - p[1] * standard.l1;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
