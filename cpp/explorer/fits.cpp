#include "explorer/fits.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "charts/positions.hpp"
#include "fit/rule.hpp"
#include "inference/goodness.hpp"

namespace mixwell {
namespace {

// A sample of more than kLarge values is fitted as about kMergedRows groups, and its RMSE is taken
// over about kRanks ranks. Both keep single values in the tails.
constexpr size_t kLarge = 50'000, kMergedRows = 32'768, kRanks = 20'000;

std::vector<Candidate> candidates_for(const Observations& data, Value options) {
  options.add("max_components", 2);
  std::vector<Candidate> candidates = list_candidates(&data, options);
  for (Candidate& usual : list_candidates(nullptr, options)) {
    if (usual.components == 1 &&
        std::ranges::count(candidates, usual.title, &Candidate::title) == 0)
      candidates.push_back(std::move(usual));
  }
  return candidates;
}

Observations as_observations(const Dataset& data) {
  const Rows& rows = data.typical();
  const auto unpadded = [&](std::vector<double> column) {
    column.resize(rows.size);
    return Array(std::move(column));
  };
  Observations groups(unpadded(rows.x));
  groups.weights = unpadded(rows.weights);
  return groups;
}

// Each rank stands for the probability that lies nearer to it than to its neighbours.
double rmse_over(const Distribution& law, const PlottingPositions& ranks) {
  std::vector<double> errors = quantiles_at(law, ranks.p);
  const size_t n = errors.size();
  double unit = kTiny, sum = 0, from = 0;
  for (size_t i = 0; i < n; ++i) unit = max(unit, abs(errors[i] -= ranks.x[i]));
  for (size_t i = 0; i < n; ++i) {
    const double to = i + 1 < n ? (ranks.p[i] + ranks.p[i + 1]) / 2 : 1;
    sum += (to - from) * square(errors[i] / unit), from = to;
  }
  return unit == kInf ? kInf : unit * sqrt(sum);
}

// Merging costs the estimates almost nothing, but it would shift the likelihood itself.
void rescore(Fit& fit, const Observations& data) {
  fit.log_likelihood = log_likelihood(*fit.law, data);
  fit.criteria = information_criteria(fit.log_likelihood, fit.n_free, fit.nobs, 0, 0);
  for (Peak& peak : fit.others)
    peak.value = log_likelihood(*fit.model.distribution(peak.estimate), data);
}

void list_maxima(const Fit& fit, ExploredModel& explored) {
  std::vector<Maximum>& maxima = explored.maxima;
  maxima.push_back({fit.estimate, fit.law, fit.log_likelihood, fit.criteria, fit.admissible});
  for (size_t i = 0; fit.model.size() > 1 && i < fit.others.size(); ++i) {
    Peak peak = fit.others[i];
    sort_components(fit.model, peak);
    maxima.push_back({peak.estimate, fit.model.distribution(peak.estimate), peak.value,
                      information_criteria(peak.value, fit.n_free, fit.nobs, 0, 0),
                      peak.admissible});
  }
  std::ranges::stable_sort(maxima, {}, [](const Maximum& m) { return m.estimate.parts[0].weight; });
  explored.chosen = std::ranges::find(maxima, fit.law, &Maximum::law) - maxima.begin();
}

}  // namespace

Exploration fit_all(const Observations& data, const SampleLaw& sample, const Value& options) {
  Exploration found;
  for (Candidate& candidate : candidates_for(data, options)) {
    Model model = Model::read(candidate.description)[0];
    found.models.push_back({std::move(candidate), std::move(model)});
  }
  const bool is_plain = data.all_exact() && data.below.empty();
  const bool large = is_plain && sample.total > kLarge && !found.models[0].model.is_counts();
  const PlottingPositions ranks = large ? plotting_positions(sample, kRanks) : PlottingPositions{};
  const Dataset whole(data, false, false);
  Observations rows = is_plain ? as_observations(whole) : data;  // sorted and tallied just once
  if (large && rows.size() > kLarge) {
    rows = as_observations(whole.thinned(kMergedRows));
    found.merged_rows = rows.size();
  }

  parallel_for(found.models.size(), [&](size_t i) {
    ExploredModel& explored = found.models[i];
    Candidate& candidate = explored.candidate;
    try {
      // Merged rows would miscount the values that lie outside the support.
      if (found.merged_rows > 0) check_support(explored.model, whole);
      Fit fit = fit_for_ranking(Model::read(candidate.description), rows);
      if (found.merged_rows > 0) rescore(fit, data);
      list_maxima(fit, explored);
      for (Maximum& maximum : explored.maxima) {
        maximum.quantile_rmse =
            large ? rmse_over(*maximum.law, ranks) : discrepancy(*maximum.law, rows).quantile_rmse;
      }
      candidate.status = fit.status(), candidate.message = joined(fit.notes, "; ");
      candidate.fit = std::move(fit);
    } catch (const Error& error) {
      explored.maxima.clear();
      candidate.status = status_of(error.failure), candidate.message = error.what();
    }
  });
  const auto bic = [](const ExploredModel& m) { return criterion_of(m.candidate.fit, 0); };
  std::ranges::stable_sort(found.models, {}, bic);
  for (ExploredModel& model : found.models) {
    if (model.candidate.fit) model.candidate.delta = bic(model) - bic(found.models[0]);
  }
  return found;
}

}  // namespace mixwell
