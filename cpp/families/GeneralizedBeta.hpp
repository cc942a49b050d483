#pragma once

#include "families/parts/beta.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct GeneralizedBeta : BetaLaw<P> {
  static constexpr About about{
      .law = "The beta law on any interval: (X - min) / (max - min) is Beta(alpha, beta).",
      .scipy = "beta(alpha, beta, min, max - min)",
      .r = "pbeta((x - min) / (max - min), alpha, beta)",
      .derivatives = Derivatives::density,
      .parameters = {{"alpha", Role::shape, kNaN, {1.001, 300}, "a gamma or normal law", 2},
                     {"beta", Role::shape, kNaN, {1.001, 300}, "a gamma or normal law", 3},
                     {"min", Role::location},
                     {"max", Role::location}},
  };

  using BetaLaw<P>::BetaLaw;

  static const char* fault(const double* p) { return fault_of_ends(p[2], p[3]); }

  static void start(const Sample& sample, double* p) {
    GeneralizedBeta::enclose(sample, p[2], p[3]);
    const auto [mean, sd] = sample.spread();
    GeneralizedBeta::match((mean - p[2]) / (p[3] - p[2]), sd / (p[3] - p[2]), p);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
