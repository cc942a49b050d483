#pragma once

#include "families/parts/beta.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Pert : BetaLaw<P> {
  static constexpr About about{
      .law =
          "A three-point estimate: the beta law on [min, max] with this mode and the mean "
          "(min + 4 mode + max) / 6.",
      .scipy =
          "beta(1 + 4 * (mode - min) / (max - min), 1 + 4 * (max - mode) / (max - min), min, "
          "max - min)",
      .r = "mc2d::ppert(x, min, mode, max)",
      .derivatives = Derivatives::density,
      .parameters = {{"min", Role::location}, {"mode", Role::location}, {"max", Role::location}},
  };

  double mode;

  Pert(const P& low, const P& mode, const P& high)
      : BetaLaw<P>(1.0 + 4.0 * ((mode - low) / (high - low)),
                   1.0 + 4.0 * ((high - mode) / (high - low)), low, high),
        mode(value_of(mode)) {}

  static const char* fault(const double* p) {
    if (const char* fault = fault_of_ends(p[0], p[2])) return fault;
    return p[0] <= p[1] && p[1] <= p[2] ? nullptr : "mode must be from min to max";
  }

  Modes modes() const { return {mode}; }

  static void start(const Sample& sample, double* p) {
    const bool free_low = is_nan(p[0]), free_high = is_nan(p[2]);
    Pert::enclose(sample, p[0], p[2]);
    const double margin = 0.05 * (p[2] - p[0]);
    if (is_nan(p[1])) {
      const double mode = 1.5 * sample.mean() - 0.25 * (p[0] + p[2]);
      p[1] = min(max(mode, p[0] + margin), p[2] - margin);
    }
    if (free_low) p[0] = min(p[0], p[1] - margin);
    if (free_high) p[2] = max(p[2], p[1] + margin);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
