#pragma once

#include "families/parts/hosking.hpp"
#include "families/parts/power_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct GeneralizedNormal : Hosking<P> {
  static constexpr About about{
      .law =
          "Hosking's form of the three-parameter lognormal: F(x) = Phi(-log(1 - kappa z) / kappa) "
          "with z = (x - location) / scale. It is not SciPy's gennorm.",
      .scipy = "lognorm(-kappa, location + scale / kappa, -scale / kappa)  # if kappa < 0",
      .r = "lmom::cdfgno(x, c(location, scale, kappa))",
      .parameters = {{"location", Role::location}, {"scale", Role::scale}, {"kappa", Role::tilt}},
  };

  using Hosking<P>::Hosking, Hosking<P>::y, Hosking<P>::kappa, Hosking<P>::scale;

  auto log_pdf(Pack x) const {
    return this->at_y(x, [](auto t, auto k) { return t * (k - 0.5 * t); }) -
           (scale.log + kLogSqrt2Pi);
  }
  Interval log_pdf_at_ends() const { return {-kInf, -kInf}; }
  auto tail(Pack x, Tail which) const { return normal_tail(y(x), which); }
  Pack quantile(Level level) const { return this->from_y(level.normal()); }
  Pack draw(const Source& source) const { return this->from_y(source.normal()); }

  Moments moments() const { return this->rescaled(standard_moments(kappa)); }
  Modes modes() const { return {this->from_y(kappa)}; }
  double entropy() const { return scale.log + kLogSqrt2Pi + 0.5; }

  static Moments standard_moments(double k) {
    return power_moments(
        -k, [](double t) { return t * t / 2; }, [](int j) { return j == 2 ? 0.5 : 0; });
  }

  static void start(const Sample& sample, double* p) {
    const LinearMoments l = sample.linear_moments();
    if (is_nan(p[2])) p[2] = is_nan(l.t3) ? 0 : -l.t3 * (2.05 + 0.6 * square(l.t3));
    const double v = square(p[2]);
    p[1] = l.l2 * sqrt(kPi) * exp(-v / 2) * (1 + v / 12);
    p[0] = l.l1 + p[1] * p[2] / 2 * expm1_ratio(v / 2);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
