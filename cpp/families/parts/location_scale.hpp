#pragma once

#include "kernels/family.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct LocationScale {
  P location;
  Scale<P> scale;

  LocationScale(const P& location, const P& scale) : location(location), scale(scale) {}

  [[nodiscard]] auto z(Pack x) const { return (x - location) * scale.inverse; }

  template <Lanes V>
  [[nodiscard]] V from_z(V z) const {
    return location + scale.value * z;
  }

  [[nodiscard]] auto rescaled(const auto& standard) const {
    return affine(standard, location, scale.value);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
