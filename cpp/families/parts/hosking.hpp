#pragma once

#include "families/parts/location_scale.hpp"

namespace mixwell::inline MIXWELL_ISA {

// Hosking's bend of a standard law: y = -log(1 - kappa z) / kappa follows it. A positive kappa
// gives an upper bound, a negative one a lower bound and a heavier upper tail.
template <class P>
struct Hosking : LocationScale<P> {
  P kappa;

  Hosking(const P& location, const P& scale, const P& kappa)
      : LocationScale<P>(location, scale), kappa(kappa) {}

  [[nodiscard]] Interval support() const {
    if (kappa == 0) return {};
    const double end = this->location + this->scale.value / kappa;
    return kappa > 0 ? Interval{-kInf, end} : Interval{end, kInf};
  }

  // Then kappa z does not underflow much before z, and no point needs a division of its own.
  [[nodiscard]] bool is_bent() const { return abs(kappa) > 0.01; }

  // f(y, kappa), with its derivatives taken in z and kappa and then carried to the parameters.
  [[nodiscard]] auto at_y(Pack x, auto f) const {
    const Pack z = min(max(this->plain_z(x), -1e300), 1e300);
    // Rounding can carry it past -1 at the end of the support.
    const Pack u = max(-value_of(kappa) * z, -1 + kEpsilon / 2);
    if constexpr (Lanes<P>) {
      return f(is_bent() ? log1p(u) * (-1 / kappa) : z * log1p_ratio(u), kappa);
    } else {
      const auto ratio = log1p_ratio(Dual<Pack, 1>{u, {spread<Pack>(1)}});
      const Pack by_z = 1.0 / (1.0 + u);
      const Dual<Pack, 2> y{
          z * ratio.value,
          {by_z, -z * (z * ratio.gradient[0])},
          {kappa.value * square(by_z), z * square(by_z), z * (z * (z * ratio.hessian[0]))}};
      return this->in_parameters(f(y, Dual<double, 2>{kappa.value, {0, 1}}), z, kappa);
    }
  }

  [[nodiscard]] auto y(Pack x) const {
    return at_y(x, [](const auto& reduced, const auto& /*kappa*/) { return reduced; });
  }

  template <Lanes V>
  [[nodiscard]] V from_y(V y) const {
    return this->from_z(is_bent() ? expm1(-kappa * y) * (-1 / kappa) : y * expm1_ratio(-kappa * y));
  }
};

inline constexpr Parameter kKappa{"kappa", Role::tilt, kNaN, {-kInf, 0.999}, nullptr, 2};
inline constexpr Alternative kXi{
    {"xi", Role::tilt}, 2, [](double xi, const double*) { return 0 - xi; }};

}  // namespace mixwell::inline MIXWELL_ISA
