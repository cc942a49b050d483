#pragma once

#include "families/parts/count_draw.hpp"
#include "kernels/family.hpp"
#include "math/gamma.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Poisson {
  static constexpr About about{
      .law = "Counts of independent events: P(X = shift + k) = rate^k exp(-rate) / k!.",
      .scipy = "poisson(rate, shift)",
      .r = "ppois(x - shift, rate)",
      .alias = "P",
      .values = Values::counts,
      .derivatives = Derivatives::density,
      .parameters = {{"rate", Role::rate}, {"shift", Role::shift, 0}},
  };

  P rate;
  double shift;

  Poisson(const P& rate, double shift) : rate(rate), shift(shift) {}

  Interval support() const { return {shift, rate > 0 ? kInf : shift}; }
  auto log_pdf(Pack x) const {
    const Pack k = max(x - shift, 1.0);
    return select(x == shift, -rate, deviance(k, rate) + (gamma_peak(k) - log(k)));
  }
  Pack tail(Pack x, Tail which) const {
    const Pack a = x - shift + 1.0;
    return gamma_tail(a, spread<Pack>(rate), gamma_peak(a) + deviance(a, rate), opposite(which));
  }

  bool has_sampler() const { return rate > kNarrowCounts; }
  Pack draw(const Source& source) const {
    if (rate > kLargestSampledMean) return shift + draw_poisson(source, spread<Pack>(rate));
    return shift + draw_count(source, rate, 0, kInf, [mean = rate](Pack k) {
             return poisson_log_mass(spread<Pack>(mean), k);
           });
  }

  Moments moments() const { return {shift + rate, rate, 1 / sqrt(rate), 3 + 1 / rate}; }
  Modes modes() const { return count_mode(rate, support()); }

  static void start(const Sample& sample, double* p) {
    if (is_nan(p[1])) p[1] = sample.range().lower;
    p[0] = sample.mean() - p[1];
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
