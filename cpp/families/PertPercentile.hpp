#pragma once

#include "families/parts/pert_percentiles.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct PertPercentile : BetaLaw<P> {
  static constexpr About about{
      .law =
          "The Pert whose 5%, 50% and 95% points are q05, q50 and q95, or the nearest to them by "
          "least squares if they are too skewed for any.",
      .scipy = "",
      .r = "",
      .derivatives = Derivatives::density,
      .parameters = {{"q05", Role::location}, {"q50", Role::location}, {"q95", Role::location}},
  };

  PertPercentile(const P& q05, const P& q50, const P& q95)
      : BetaLaw<P>(pert_through<P>({q05, q50, q95})) {}

  static const char* fault(const double* p) { return fault_of_percentiles({p[0], p[1], p[2]}); }

  static void start(const Sample& sample, double* p) {
    start_percentiles({sample.quantile(0.05), sample.quantile(0.5), sample.quantile(0.95)},
                      sample.range(), p);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
