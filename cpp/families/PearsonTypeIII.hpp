#pragma once

#include "families/parts/location_scale.hpp"
#include "math/gamma.hpp"

namespace mixwell::inline MIXWELL_ISA {

// Written in u = skew z / 2, the gamma variate's relative distance from its mean, so that nothing
// cancels as the skew passes through zero and the law through the normal.
template <class P>
struct PearsonTypeIII : LocationScale<P> {
  static constexpr Parameter kSkew{"skew", Role::tilt, kNaN, {-1.999, 1.999}, nullptr, 2};
  static constexpr About about{
      .law =
          "A shifted gamma law, mirrored for negative skew: (4 / skew^2) (1 + skew z / 2) is gamma "
          "with shape 4 / skew^2, where z = (x - mean) / sd.",
      .scipy = "pearson3(skew, mean, sd)",
      .r = "lmom::cdfpe3(x, c(mean, sd, skew))",
      .derivatives = Derivatives::density,
      .parameters = {{"mean", Role::location}, {"sd", Role::scale}, kSkew},
  };

  using LocationScale<P>::z, LocationScale<P>::location, LocationScale<P>::scale;
  P half_skew, peak;

  PearsonTypeIII(const P& mean, const P& sd, const P& skew)
      : LocationScale<P>(mean, sd),
        half_skew(0.5 * skew),
        peak(-kLogSqrt2Pi - remainder(square(half_skew))) {}

  // Stirling's remainder at the shape 1 / t.
  static P remainder(const P& t) {
    return value_of(t) < 0.1 ? t * polynomial(coefficients::stirling, t * t)
                             : stirling_remainder(1.0 / t);
  }

  // (log(1 + u) - u) / u^2, given log(1 + u).
  static Pack bend(Pack u, Pack log_1pu) {
    return select(abs(u) < 1e-20, -0.5, log1pmx(u, log_1pu) / u / u);
  }
  template <int N>
  static Dual<Pack, N> bend(const Dual<Pack, N>& u, const Dual<Pack, N>& log_1pu) {
    constexpr double kFirst[] = {1. / 3, -2. / 4, 3. / 5, -4. / 6, 5. / 7, -6. / 8, 7. / 9};
    constexpr double kSecond[] = {-2. / 4, 6. / 5, -12. / 6, 20. / 7, -30. / 8, 42. / 9};
    const Pack y = bend(u.value, log_1pu.value), inverse = 1.0 / u.value,
               share = 1.0 / (1.0 + u.value);
    const Pack slope = -(share + 2.0 * y) * inverse;
    const Mask near = abs(u.value) < 0.01;
    return chain(
        u, y, select(near, polynomial(kFirst, u.value), slope),
        select(near, polynomial(kSecond, u.value), (share * share - 3.0 * slope) * inverse));
  }

  [[nodiscard]] double shape() const { return 1 / square(half_skew); }
  [[nodiscard]] bool is_normal() const { return abs(half_skew) < 1e-100; }

  Interval support() const {
    if (is_normal()) return {};
    const double end = location - scale.value / half_skew;
    return half_skew > 0 ? Interval{end, kInf} : Interval{-kInf, end};
  }
  auto u(Pack x) const {
    const auto exact = half_skew * z(x);  // rounding can carry it past -1 at the end of the support
    return with_value(exact, max(value_of(exact), -1 + kEpsilon / 2));
  }
  auto log_pdf(Pack x) const {
    const auto distance = u(x), log_1pu = log1p(distance);
    return z(x) * (z(x) * bend(distance, log_1pu)) - log_1pu + (peak - scale.log);
  }
  Interval log_pdf_at_ends() const {
    const double height = log_density_at_end(shape(), -scale.log);
    return {height, height};
  }
  Pack tail(Pack x, Tail which) const {
    if (is_normal()) return normal_tail(z(x), which);
    const Pack a = spread<Pack>(shape()), distance = u(x);
    const Tail side = opposite(which, half_skew < 0);
    const Mask near = (a >= 20.0) & (abs(distance) < 0.5);
    const Pack central = any(near) ? gamma_tail_near_peak(a, distance, side) : Pack{};
    if (!any((abs(distance) >= 0.0) & !near)) return central;
    const Pack log_term = a * log1pmx(distance, log1p(distance)) + (peak - log(abs(half_skew)));
    return select(near, central,
                  gamma_tail(a, select(near, kNaN, a * (1.0 + distance)), log_term, side));
  }
  Pack draw(const Source& source) const {
    if (abs(half_skew) < 1e-6) {  // a gamma variate would lose more to rounding than this expansion
      const Pack w = source.normal();
      return this->from_z(w + half_skew * (w * w - 1.0) / 3.0);
    }
    const auto [value, log_factor] = source.gamma(shape());
    return this->from_z(((shape() < 1 ? value * exp(log_factor) : value) - shape()) * half_skew);
  }

  Moments moments() const {
    return this->rescaled(Moments{0, 1, 2 * half_skew, 3 + 6 * square(half_skew)});
  }
  Modes modes() const {
    return {abs(half_skew) < 1 ? this->from_z(-half_skew) : location - scale.value / half_skew};
  }
  double entropy() const {
    return scale.log - peak + (is_normal() ? 0.5 : (1 - shape()) * digamma_minus_log(shape()));
  }

  static void start(const Sample& sample, double* p) {
    const Moments m = sample.moments();
    p[0] = m.mean, p[1] = m.unit;
    if (is_nan(p[2])) p[2] = min(max(m.skewness, -1.7), 1.7);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
