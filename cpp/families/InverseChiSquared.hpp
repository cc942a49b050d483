#pragma once

#include "families/InverseGamma.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct InverseChiSquared : InverseGamma<P> {
  static constexpr About about{
      .law = "df * scale / X is chi-squared: InverseGamma(scale=df * scale / 2, shape=df / 2).",
      .scipy = "invgamma(df / 2, scale=df * scale / 2)",
      .r = "pchisq(df * scale / x, df, lower.tail = FALSE)",
      .values = Values::positive,
      .derivatives = Derivatives::density,
      .parameters = {{"df", Role::shape}, {"scale", Role::scale}},
  };

  InverseChiSquared(const P& df, const P& scale) : InverseGamma<P>(0.5 * df * scale, 0.5 * df) {}

  static void start(const Sample& sample, double* p) {
    double gamma[2] = {kNaN, p[0] / 2};
    InverseGamma<P>::start(sample, gamma);
    p[0] = 2 * gamma[1], p[1] = gamma[0] / gamma[1];
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
