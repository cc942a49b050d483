#include "inference/goodness.hpp"

#include <algorithm>

#include "composites/truncated.hpp"
#include "distribution/flat.hpp"

namespace mixwell {

std::optional<CountFit> count_fit(const Fitted& fit) {
  const Observations& data = fit.data;
  const auto constant = [](const Array& column) {
    return std::ranges::adjacent_find(column, std::not_equal_to{}) == column.end();
  };
  if (fit.law->has_density || !std::ranges::equal(data.lower, data.upper) ||
      !constant(data.below) || !constant(data.above))
    return {};
  const Law law = data.below.empty()
                      ? fit.law
                      : std::make_shared<Truncated>(fit.law, data.below[0], data.above[0]);
  CountFit result{tally(data.lower, data.weights)};
  const auto& [x, counts] = result.sample;
  const double n = kernels().sum(counts.data(), counts.size());
  for (const double count : counts) result.saturated_log_likelihood += count * log(count / n);
  result.deviance =
      max(2 * (result.saturated_log_likelihood - log_likelihood(*fit.law, data)), 0.0);

  // A cell closes once it expects more than 2, provided that more than 1 is expected beyond it.
  // Heavy weights could make any number of those, so later cells are wider.
  constexpr double kManyCells = 1e5;
  double cells = 0, closed = -kInf;
  for (size_t i = 0; closed < kInf; ++cells) {
    const double level =
        next_up(law->tail_at({}, closed) + max(2 / n, cells < kManyCells ? 0 : 1 / kManyCells));
    double end = level < 1 ? max(law->quantile(level), law->next_atom(next_up(closed))) : kInf,
           observed = 0;
    if (n * law->tail_at({true}, end) <= 1) end = kInf;
    for (; i < x.size() && x[i] <= end; ++i) observed += counts[i];
    const double expected = n * exp(law->log_interval_at(closed, end));
    result.chi_square += square(observed - expected) / expected, closed = end;
  }
  result.degrees_of_freedom = max(cells - fit.model.free_count() - 1, 1.0);
  result.p_value = Flat(*find_family("ChiSquared"), std::array{result.degrees_of_freedom})
                       .tail_at({true}, result.chi_square);
  return result;
}

Value goodness_of_fit(const Fitted& fit, Resampling resampling) {
  constexpr std::array kNames{"kolmogorov_smirnov", "anderson_darling", "cramer_von_mises"};
  const auto listed = [](const Discrepancy& d) {
    return std::vector{d.kolmogorov_smirnov, d.anderson_darling, d.cramer_von_mises};
  };
  const Discrepancy found = discrepancy(*fit.law, fit.data);
  const std::vector<double> observed = listed(found);
  Value result = Value::map();
  if (!is_nan(found.quantile_rmse)) result.add("quantile_rmse", found.quantile_rmse);
  for (size_t i = 0; i < kNames.size(); ++i) result.add(kNames[i], observed[i]);
  if (const auto counts = count_fit(fit)) {
    result.add("deviance", counts->deviance)
        .add("saturated_log_likelihood", counts->saturated_log_likelihood);
    result.add("chi_square", counts->chi_square)
        .add("chi_square_df", static_cast<std::int64_t>(counts->degrees_of_freedom));
    result.add("chi_square_p_value", counts->p_value);
  }
  if (resampling.replicates == 0) return result;
  const Replicates replicates = bootstrap(fit, resampling, [&](const Observations& data) {
    return listed(discrepancy(*fit.refit(data).law, data, false));
  });
  for (size_t i = 0; i < kNames.size(); ++i)
    result.add(text(kNames[i], "_p_value"), replicates.p_value(i, observed[i]));
  return result.add("replicates", resampling.replicates).add("failed", replicates.failed);
}

}  // namespace mixwell
