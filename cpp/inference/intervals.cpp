#include "inference/intervals.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "distribution/evaluate.hpp"
#include "inference/local.hpp"

namespace mixwell {
namespace {

// Profile likelihood had the best measured coverage. It is conservative for a parameter on a
// boundary, but cannot leave one in search of a quantile.
Method choose_method(const Fitted& fit, const IntervalRequest& request, bool of_parameters) {
  check_level(request.level);
  const bool stepped = fit.model.has_stepped_parameters();
  const auto holds = [&](Method method) {
    return method == Method::bootstrap ||
           (!stepped && (!fit.boundary || (method == Method::profile && of_parameters)));
  };
  if (request.method == Method::automatic)
    return holds(Method::profile) ? Method::profile : Method::bootstrap;
  require(holds(request.method), "the ", kMethodNames[static_cast<size_t>(request.method)],
          " method does not hold ",
          stepped ? "where a whole number, an end or a knot is estimated" : "for a boundary fit",
          "; use method='bootstrap', or ",
          stepped ? "fix that parameter" : "fit the model that it reduces to");
  return request.method;
}

bool estimates_an_end(const Model& model) {
  return std::ranges::any_of(model.components, [](const Component& c) {
    for (int j = 0; j < c.family->size; ++j) {
      const Role role = c.parameter(j).role;
      if (c.is_free(j) && (role == Role::lower_end || role == Role::upper_end)) return true;
    }
    return false;
  });
}

// Efron's bias-corrected percentiles. An estimated end of the support always errs inward, and drags
// whatever lies near it along; such lopsided replicates are reflected about the estimate instead.
Interval from_replicates(std::vector<double> values, double estimate, double level, bool has_end) {
  std::ranges::sort(values);
  const auto n = static_cast<double>(values.size());
  const auto [first, last] = std::ranges::equal_range(values, estimate);
  const double below =
      (static_cast<double>(first - values.begin()) + static_cast<double>(last - first) / 2) / n;
  const auto at = [&](double p) {
    return values[static_cast<size_t>(min(max(floor(p * (n + 1) - 0.5), 0.0), n - 1))];
  };
  if (has_end && below == 0) return {2 * estimate - at(level), estimate};
  if (has_end && below == 1) return {estimate, 2 * estimate - at(1 - level)};
  if (has_end && abs(below - 0.5) > 0.25)
    return {2 * estimate - at((1 + level) / 2), 2 * estimate - at((1 - level) / 2)};
  const double z = -probit((1 - level) / 2), bias = min(max(probit(below), -z / 2), z / 2);
  return {at(normal_tail(2 * bias - z, {})), at(normal_tail(2 * bias + z, {}))};
}

Intervals intervals_of(const Fitted& fit, const IntervalRequest& request, bool of_parameters,
                       auto quantities, auto end) {
  const std::vector<double> estimates = quantities(fit.estimate, *fit.law);
  Intervals result{std::vector<Interval>(estimates.size()),
                   choose_method(fit, request, of_parameters)};
  if (result.method == Method::bootstrap) {
    const Replicates replicates = bootstrap(fit, request.resampling, [&](const Observations& data) {
      const Fit again = fit.refit(data);
      return quantities(again.estimate, *again.law);
    });
    for (size_t i = 0; i < estimates.size(); ++i)
      result.ranges[i] = from_replicates(replicates.column(i), estimates[i], request.level,
                                         estimates_an_end(fit.model));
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

void check_level(double level) {
  require(level > 0 && level < 1, "level must lie strictly between 0 and 1, not ", level);
}

Resampling read_resampling(const Value& options, std::int64_t least, Resampling usual) {
  const Value &replicates = options.find("replicates"), &seed = options.find("seed");
  if (!replicates.is_null()) usual.replicates = replicates.integer(least, 10'000'000);
  if (!seed.is_null()) usual.seed = seed.integer(0, INT64_MAX);
  return usual;
}

IntervalRequest read_interval_request(const Value& options, const IntervalRequest& usual) {
  return {options.find("level").number_or(usual.level),
          static_cast<Method>(options.find("method").choice(kMethodNames)),
          read_resampling(options, 20, usual.resampling)};
}

Intervals parameter_intervals(const Fitted& fit, const IntervalRequest& request) {
  return intervals_of(
      fit, request, true,
      [&](const Estimate& estimate, const Distribution&) { return fit.model.flatten(estimate); },
      [](const LocalInference& local, Method method, size_t i, double z) {
        return method == Method::delta ? local.delta_parameter(i, z)
                                       : local.profile_parameter(i, z);
      });
}

Intervals quantile_intervals(const Fitted& fit, Points p, const IntervalRequest& request,
                             Points periods) {
  std::vector<QuantileLevel> levels;
  for (const double each : p) {
    require(each > 0 && each < 1, "p must lie strictly between 0 and 1, not ", each);
    levels.push_back({each});
  }
  for (const double period : periods) {
    require(period > 1 && period < kInf, "a return period must be finite and above 1, not ",
            period);
    // A period of ordinary length has the very interval of its quantile at 1 - 1 / period.
    levels.push_back(period > 1e6 ? QuantileLevel{1 / period, true}
                                  : QuantileLevel{1 - 1 / period});
  }
  const auto quantiles = [&](const Estimate&, const Distribution& law) {
    std::vector<double> x(levels.size());
    for (size_t i = 0; i < x.size(); ++i)
      evaluate(law, levels[i].upper ? Function::isf : Function::quantile, {&levels[i].p, 1}, &x[i]);
    return x;
  };
  return intervals_of(fit, request, false, quantiles,
                      [&](const LocalInference& local, Method method, size_t i, double z) {
                        if (fit.model.free_count() == 0) return levels[i].on(*fit.law);
                        return method == Method::delta ? local.delta_quantile(levels[i], z)
                                                       : local.profile_quantile(levels[i], z);
                      });
}

}  // namespace mixwell
