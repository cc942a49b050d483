#pragma once

#include "families/parts/gumbel.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct GumbelMin : GumbelLaw<P, true> {
  static constexpr About about{
      .law = "Gumbel's law of minima: F(x) = 1 - exp(-exp((x - location) / scale)).",
      .scipy = "gumbel_l(location, scale)",
      .r = "evd::pgumbel(-x, -location, scale, lower.tail = FALSE)",
      .parameters = {{"location", Role::location}, {"scale", Role::scale}},
  };

  using GumbelLaw<P, true>::GumbelLaw;
};

}  // namespace mixwell::inline MIXWELL_ISA
