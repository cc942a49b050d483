#pragma once

#include "families/parts/location_scale.hpp"
#include "families/parts/shape_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct LogNormal {
  static constexpr About about{
      .law = "log10 X is normal: F(x) = Phi((log10(x) - mean_log10) / sd_log10).",
      .scipy = "lognorm(sd_log10 * log(10), scale=10**mean_log10)",
      .r = "plnorm(x, mean_log10 * log(10), sd_log10 * log(10))",
      .values = Values::positive,
      .parameters = {{"mean_log10", Role::log_location}, {"sd_log10", Role::scale}},
      .alternatives = {{{"meanlog"}, 0, [](double x, const double*) { return x / kLn10; }},
                       {{"sdlog", Role::scale},
                        1,
                        [](double x, const double*) { return x / kLn10; }}},
  };

  LocationScale<P> logs;

  LogNormal(const P& mean_log10, const P& sd_log10) : logs(mean_log10 * kLn10, sd_log10 * kLn10) {}

  auto log_pdf(Pack /*x*/, Pack log_x) const {
    return logs.at(log_x, [](auto z) { return -0.5 * square(z); }) -
           (logs.scale.log + kLogSqrt2Pi) - log_x;
  }
  auto tail(Pack x, Tail which) const {
    return logs.at(log(x), [&](auto z) { return normal_tail(z, which); });
  }
  Pack quantile(Level level) const { return exp(logs.from_z(level.normal())); }
  Pack draw(const Source& source) const { return exp(logs.from_z(source.normal())); }

  Moments moments() const {
    const double v = square(logs.scale.value);
    return lognormal_moments(exp(logs.location + v / 2), -expm1(-v), exp(logs.location + v),
                             sqrt(expm1(v)));
  }
  Modes modes() const { return {exp(logs.location - square(logs.scale.value))}; }
  double entropy() const { return logs.location + logs.scale.log + kLogSqrt2Pi + 0.5; }

  static void start(const Sample& sample, double* p) {
    const auto [mean, sd] = sample.logs().spread();
    p[0] = mean / kLn10, p[1] = sd / kLn10;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
