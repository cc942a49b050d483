#pragma once

#include "kernels/family.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct LocationScale {
  P location;
  Scale<P> scale;

  LocationScale(const P& location, const P& scale) : location(location), scale(scale) {}

  [[nodiscard]] auto z(Pack x) const { return (x - location) * scale.inverse; }

  [[nodiscard]] Pack plain_z(Pack x) const {
    return (x - value_of(location)) * value_of(scale.inverse);
  }

  // f(z), with its derivatives taken in z alone and then carried to the parameters.
  [[nodiscard]] auto at(Pack x, auto f) const {
    if constexpr (Lanes<P>) {
      return f(z(x));
    } else {
      return in_parameters(f(Dual<Pack, 1>{plain_z(x), {spread<Pack>(1)}}), plain_z(x), P{});
    }
  }

  // The chain rule for a function of z and perhaps a shape. The location, the scale and the shape
  // must each move with one variable, the first three in turn, so that most of its terms are zero.
  template <int M, int N>
  [[nodiscard]] Dual<Pack, N> in_parameters(const Dual<Pack, M>& f, Pack z,
                                            const Dual<double, N>& shape) const {
    const Dual<double, N> shrink = relative(scale.inverse);
    const double slide = -location.gradient[0] * scale.inverse.value, stretch = shrink.gradient[1];
    const Pack slope = f.gradient[0], bend = f.hessian[0];
    Dual<Pack, N> y{f.value, {slope * slide, (slope * z) * stretch}};
    y.hessian[0] = bend * square(slide) - slope * (location.hessian[0] * scale.inverse.value);
    y.hessian[1] = (bend * z + slope) * (slide * stretch);
    y.hessian[2] = ((bend * z) * z) * square(stretch) + (slope * z) * shrink.hessian[2];
    if constexpr (M == 2) {
      const double tilt = shape.gradient[2];
      y.gradient[2] = f.gradient[1] * tilt;
      y.hessian[3] = f.hessian[1] * (slide * tilt);
      y.hessian[4] = (f.hessian[1] * z) * (stretch * tilt);
      y.hessian[5] = f.hessian[2] * square(tilt) + f.gradient[1] * shape.hessian[5];
    }
    return y;
  }

  template <Lanes V>
  [[nodiscard]] V from_z(V z) const {
    return location + scale.value * z;
  }

  [[nodiscard]] auto rescaled(const auto& standard) const {
    return affine(standard, location, scale.value);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
