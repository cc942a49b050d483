#pragma once

#include "families/parts/shape_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct LnNormal {
  static constexpr About about{
      .law =
          "The lognormal law given by the mean and sd of X itself: log X is normal with variance "
          "v = log(1 + sd^2 / mean^2) and mean log(mean) - v / 2.",
      .scipy = "lognorm(sqrt(log1p((sd / mean)**2)), scale=mean / hypot(1, sd / mean))",
      .r = "plnorm(x, log(mean) - v / 2, sqrt(v))",
      .values = Values::positive,
      .parameters = {{"mean", Role::scale}, {"sd", Role::scale}},
  };

  P cv;
  Scale<P> mean, sd_log;

  LnNormal(const P& mean, const P& sd)
      : cv(sd / mean), mean(mean), sd_log(cv * sqrt(log1p_ratio(cv * cv))) {}

  auto z(const auto& log_ratio) const { return log_ratio * sd_log.inverse + 0.5 * sd_log.value; }
  auto log_pdf(Pack x, Pack log_x) const {
    const auto log_ratio = mean.log_ratio(x, log_x);
    return -0.5 * square(z(log_ratio)) - (sd_log.log + kLogSqrt2Pi) -
           (value_of(log_ratio) + value_of(mean.log));
  }
  auto tail(Pack x, Tail which) const { return normal_tail(z(mean.log_ratio(x)), which); }
  Pack quantile(Level level) const {
    return mean.times_exp(sd_log.value * (level.normal() - 0.5 * sd_log.value));
  }
  Pack draw(const Source& source) const {
    return mean.times_exp(sd_log.value * (source.normal() - 0.5 * sd_log.value));
  }

  Moments moments() const { return lognormal_moments(mean.value, 1, mean.value * cv, cv); }
  Modes modes() const { return {mean.times_exp(-1.5 * square(sd_log.value))}; }
  double entropy() const {
    return mean.log - square(sd_log.value) / 2 + sd_log.log + kLogSqrt2Pi + 0.5;
  }

  static void start(const Sample& sample, double* p) {
    const auto [mean, sd] = sample.logs().spread();
    p[0] = exp(mean + sd * sd / 2), p[1] = p[0] * sqrt(expm1(sd * sd));
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
