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

  [[nodiscard]] auto y(Pack x) const {
    auto z = this->z(x);
    z = with_value(z, min(max(value_of(z), -1e300), 1e300));
    const auto u = -kappa * z;  // rounding can carry it past -1 at the end of the support
    return z * log1p_ratio(with_value(u, max(value_of(u), -1 + kEpsilon / 2)));
  }

  template <Lanes V>
  [[nodiscard]] V from_y(V y) const {
    return this->from_z(y * expm1_ratio(-kappa * y));
  }
};

inline constexpr Parameter kKappa{"kappa", Role::tilt, kNaN, {-kInf, 0.999}, nullptr, 2};
inline constexpr Alternative kXi{
    {"xi", Role::tilt}, 2, [](double xi, const double*) { return 0 - xi; }};

}  // namespace mixwell::inline MIXWELL_ISA
