#include "inference/bootstrap.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "inference/simulate.hpp"

namespace mixwell {

Fit Fitted::refit(const Observations& other) const {
  FitOptions options;
  if (other.size() > 5000 && !boundary) options.exact_start = estimate;
  return fit_mle({&model, 1}, other, options);
}

std::vector<double> Replicates::column(size_t i) const {
  std::vector<double> values;
  for (const auto& row : rows) values.push_back(row[i]);
  return values;
}

double Replicates::p_value(size_t i, double observed) const {
  const double level = observed * (1 - 1e-9) - 1e-9;  // rounding must not break a tie
  const auto above = std::ranges::count_if(rows, [&](const auto& row) { return row[i] >= level; });
  return static_cast<double>(above + 1) / static_cast<double>(rows.size() + 1);
}

Replicates bootstrap(const Fitted& fit, Resampling resampling,
                     const std::function<std::vector<double>(const Observations&)>& statistics) {
  const Simulator simulator(fit.law, fit.data);
  std::vector<std::optional<std::vector<double>>> results(resampling.replicates);
  std::vector<std::string> failures(results.size());
  parallel_for(results.size(), [&](size_t i) {
    try {
      results[i] = statistics(simulator.replicate(branch({resampling.seed}, i)));
    } catch (const Error& error) {
      failures[i] = error.what();
    }
  });
  Replicates replicates;
  for (auto& result : results)
    result ? replicates.rows.push_back(std::move(*result)) : void(++replicates.failed);
  if (2 * replicates.failed > results.size()) {
    throw Error(Failure::degenerate,
                text(replicates.failed, " of ", results.size(),
                     " bootstrap replicates failed, too many to trust the rest; "
                     "for instance, ",
                     std::ranges::max(failures)));
  }
  return replicates;
}

Value likelihood_ratio_test(const Fitted& smaller, std::span<const Model> larger,
                            Resampling resampling) {
  require(larger[0].free_count() > smaller.model.free_count() &&
              larger[0].is_counts() == smaller.model.is_counts(),
          "the larger model must have more free parameters than the fit, and describe the same "
          "kind of data");
  check_comparable(smaller.model, larger[0]), check_comparable(larger[0], smaller.model);
  const auto statistic = [&](const Observations& data, double null) {
    return max(2 * (fit_mle(larger, data).log_likelihood - null), 0.0);
  };
  const double observed = statistic(smaller.data, log_likelihood(*smaller.law, smaller.data));
  const Replicates replicates = bootstrap(smaller, resampling, [&](const Observations& data) {
    return std::vector{statistic(data, smaller.refit(data).log_likelihood)};
  });
  return Value::map({{"statistic", observed},
                     {"p_value", replicates.p_value(0, observed - 1e-6)},
                     {"replicates", resampling.replicates},
                     {"failed", replicates.failed}});
}

}  // namespace mixwell
