#include "inference/intervals.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "distribution/evaluate.hpp"
#include "inference/local.hpp"

namespace mixwell {
namespace {

// Profile likelihood had the best measured coverage, but needs a regular maximum.
Method choose_method(const Fitted& fit, const IntervalRequest& request) {
  require(request.level > 0 && request.level < 1, "level must lie strictly between 0 and 1, not ",
          request.level);
  const bool regular = !fit.boundary && !fit.model.has_stepped_parameters();
  if (request.method == Method::automatic) return regular ? Method::profile : Method::bootstrap;
  require(
      regular || request.method == Method::bootstrap, "the ",
      kMethodNames[static_cast<size_t>(request.method)], " method does not hold ",
      fit.boundary ? "for a boundary fit" : "where a whole number, an end or a knot is estimated",
      "; use method='bootstrap'",
      fit.boundary ? ", or fit the model that it reduces to" : ", or fix that parameter");
  return request.method;
}

// Efron's bias-corrected percentiles. Replicates of an end of the support all fall on one side of
// it, and are reflected instead.
Interval from_replicates(std::vector<double> values, double estimate, double level) {
  std::ranges::sort(values);
  const auto n = static_cast<double>(values.size());
  const auto [first, last] = std::ranges::equal_range(values, estimate);
  const double below =
      (static_cast<double>(first - values.begin()) + static_cast<double>(last - first) / 2) / n;
  const auto at = [&](double p) {
    return values[static_cast<size_t>(min(max(floor(p * (n + 1) - 0.5), 0.0), n - 1))];
  };
  if (below == 0) return {2 * estimate - at(level), estimate};
  if (below == 1) return {estimate, 2 * estimate - at(1 - level)};
  const double z = -probit((1 - level) / 2), bias = min(max(probit(below), -z / 2), z / 2);
  return {at(normal_tail(2 * bias - z, {})), at(normal_tail(2 * bias + z, {}))};
}

Intervals intervals_of(const Fitted& fit, const IntervalRequest& request, auto quantities,
                       auto end) {
  const std::vector<double> estimates = quantities(fit.estimate, *fit.law);
  Intervals result{std::vector<Interval>(estimates.size()), choose_method(fit, request)};
  if (result.method == Method::bootstrap) {
    const Replicates replicates = bootstrap(fit, request.resampling, [&](const Observations& data) {
      const Fit again = fit.refit(data);
      return quantities(again.estimate, *again.law);
    });
    for (size_t i = 0; i < estimates.size(); ++i)
      result.ranges[i] = from_replicates(replicates.column(i), estimates[i], request.level);
    result.failed = replicates.failed;
    return result;
  }
  const LocalInference local(fit);
  const double z = -probit((1 - request.level) / 2);
  parallel_for(2 * estimates.size(), [&](size_t task) {
    Interval& range = result.ranges[task / 2];
    (task % 2 == 0 ? range.lower : range.upper) =
        end(local, result.method, task / 2, task % 2 == 0 ? -z : z);
  });
  return result;
}

}  // namespace

Intervals parameter_intervals(const Fitted& fit, const IntervalRequest& request) {
  return intervals_of(
      fit, request,
      [&](const Estimate& estimate, const Distribution&) { return fit.model.flatten(estimate); },
      [](const LocalInference& local, Method method, size_t i, double z) {
        return method == Method::delta ? local.delta_parameter(i, z)
                                       : local.profile_parameter(i, z);
      });
}

Intervals quantile_intervals(const Fitted& fit, Points p, const IntervalRequest& request) {
  for (const double level : p)
    require(level > 0 && level < 1, "p must lie strictly between 0 and 1, not ", level);
  const auto quantiles = [&](const Estimate&, const Distribution& law) {
    std::vector<double> x(p.size());
    evaluate(law, Function::quantile, p, x.data());
    return x;
  };
  return intervals_of(fit, request, quantiles,
                      [&](const LocalInference& local, Method method, size_t i, double z) {
                        if (fit.model.free_count() == 0) return fit.law->quantile(p[i]);
                        return method == Method::delta ? local.delta_quantile(p[i], z)
                                                       : local.profile_quantile(p[i], z);
                      });
}

}  // namespace mixwell
