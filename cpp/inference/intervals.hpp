// Confidence intervals for parameters and quantiles.
#pragma once

#include "inference/bootstrap.hpp"

namespace mixwell {

enum class Method : std::uint8_t { automatic, delta, profile, bootstrap };
inline constexpr std::array<std::string_view, 4> kMethodNames{"auto", "delta", "profile",
                                                              "bootstrap"};

struct IntervalRequest {
  double level;
  Method method;
  Resampling resampling;
};

void check_level(double level);

// These read "replicates", at least `least`, and "seed"; and "level" and "method". What is absent
// takes its usual value.
Resampling read_resampling(const Value& options, std::int64_t least, Resampling usual = {999, 0});
IntervalRequest read_interval_request(const Value& options, const IntervalRequest& usual = {
                                                                kNaN, Method::automatic, {999, 0}});

struct Intervals {
  std::vector<Interval> ranges;
  Method method;
  size_t failed = 0;  // bootstrap replicates
};

Intervals parameter_intervals(const Fitted& fit, const IntervalRequest& request);
// Of the quantiles at `p`, and then of the return levels at `periods`.
Intervals quantile_intervals(const Fitted& fit, Points p, const IntervalRequest& request,
                             Points periods = {});

}  // namespace mixwell
