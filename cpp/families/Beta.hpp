#pragma once

#include "families/parts/beta.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Beta : BetaLaw<P, double> {
  static constexpr About about{
      .law = "Proportions: f(x) = x^(alpha - 1) (1 - x)^(beta - 1) / B(alpha, beta).",
      .scipy = "beta(alpha, beta)",
      .r = "pbeta(x, alpha, beta)",
      .values = Values::unit,
      .derivatives = Derivatives::density,
      .parameters = {{"alpha", Role::shape}, {"beta", Role::shape}},
  };

  Beta(const P& alpha, const P& beta) : BetaLaw<P, double>(alpha, beta, 0, 1) {}

  static void start(const Sample& sample, double* p) {
    const auto [mean, sd] = sample.spread();
    Beta::match(mean, sd, p);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
