#pragma once

#include "families/Gamma.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct ChiSquared : Gamma<P> {
  static constexpr About about{
      .law = "The sum of df squared standard normals: Gamma(scale=2, shape=df / 2).",
      .scipy = "chi2(df)",
      .r = "pchisq(x, df)",
      .values = Values::positive,
      .derivatives = Derivatives::density,
      .parameters = {{"df", Role::shape}},
  };

  explicit ChiSquared(const P& df) : Gamma<P>(P{2.0}, 0.5 * df) {}

  static void start(const Sample& sample, double* p) { p[0] = exp(sample.logs().mean()) + 0.5; }
};

}  // namespace mixwell::inline MIXWELL_ISA
