#pragma once

#include "families/parts/gumbel.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Gumbel : GumbelLaw<P, false> {
  static constexpr About about{
      .law = "Gumbel's law of maxima: F(x) = exp(-exp(-(x - location) / scale)).",
      .scipy = "gumbel_r(location, scale)",
      .r = "evd::pgumbel(x, location, scale)",
      .parameters = {{"location", Role::location}, {"scale", Role::scale}},
  };

  using GumbelLaw<P, false>::GumbelLaw;
};

}  // namespace mixwell::inline MIXWELL_ISA
