#include "fit/fit.hpp"

#include <algorithm>
#include <utility>

#include "distribution/flat.hpp"
#include "fit/binning.hpp"
#include "fit/boundary.hpp"
#include "fit/rule.hpp"
#include "fit/search.hpp"
#include "fit/starts.hpp"
#include "fit/steps.hpp"

namespace mixwell {
namespace {

constexpr size_t kSearchRows = 8192;  // more than this are merged for the search
constexpr size_t kFinalists = 3;      // of its peaks then climb on all the data

[[noreturn]] void fail(const Model& model, const Dataset& data, SearchResult result,
                       int iterations) {
  const double largest = max(abs(data.typical().x.front()), abs(data.typical().x.back()));
  require(largest == 0 || (largest > 1e-300 && largest < 1e300), model.title(),
          " cannot be fitted in double precision to values as extreme as ", largest,
          "; rescale the data");
  if (const Rows* rows = data.exact(); rows && !rows->weights.empty() && !model.is_counts() &&
                                       result.peaks.empty() &&
                                       iterations >= FitOptions().iterations) {
    const auto commonest =
        std::ranges::max_element(rows->weights);  // a spike that never stops growing
    if (*commonest >= max(3.0, data.total / 10)) {
      result = {.tied = 1, .tied_value = rows->x[commonest - rows->weights.begin()]};
    }
  }
  if (result.tied > 0 && result.unfinished == 0) {
    throw Error(Failure::degenerate,
                text("a component of ", model.title(), " can only collapse onto tied values",
                     is_nan(result.tied_value) ? "" : text(" (at ", result.tied_value, ")"),
                     ", where the likelihood is unbounded. Use fewer components; or if the ties "
                     "come from rounding or a "
                     "detection limit, say so with Observations(resolution=...) or left_censored",
                     result.tied_value == 0 ? "; true zeros need zero_inflated=True" : ""));
  }
  if (result.unfinished > 0) {
    throw Error(Failure::not_converged,
                text(model.title(), " did not converge in ", counted(iterations, "iteration"),
                     "; raise max_iterations, give a start, or choose a simpler model"));
  }
  throw Error(Failure::degenerate,
              text(model.title(),
                   " has no admissible maximum on these data: a component collapses onto too few "
                   "observations, or its support cannot cover them. Choose a simpler model or fix "
                   "some parameters"));
}

// A standard error of a thousand, in logs or in widths of the data, is a slope lost to rounding.
bool is_undetermined(const Surface& surface) {
  Cholesky cholesky(surface.gradient.size());
  return !cholesky.factor(
      [&](size_t i, size_t j) { return surface.information(i, j) - (i == j ? 1e-6 : 0); }, 0);
}

// Converges fully. For an interior peak, leaves the climber's surface at the result.
void polish(Climber& climber, Peak& peak, Effort effort) {
  const Model& model = climber.likelihood.model;
  const Dataset& data = climber.likelihood.data;
  if (peak.reduction) {
    Reduction reduction = *peak.reduction;
    Climber smaller(reduction.model, data);
    polish(smaller, reduction.peak, effort);
    if (auto whole = embed(model, reduction, data)) peak = std::move(*whole);
    Surface surface = climber.likelihood.blank_surface();
    if (climber.likelihood.evaluate(peak.estimate, surface)) peak.doubt = surface.doubt;
    return sort_components(model, peak);
  }
  sort_components(model, peak);
  Peak finer = climber.climb(peak.estimate, effort);
  if (finer.outcome == Outcome::unfinished) finer.outcome = Outcome::flat;
  if (!finer.reached()) {
    peak.outcome = Outcome::flat;
    return;
  }
  judge(model, data, finer);
  if (finer.outcome == Outcome::maximum && is_undetermined(climber.surface()))
    finer.outcome = Outcome::flat;
  peak = std::move(finer);
}

// Rates and probabilities that ran to the edge of what derivatives allow take their limits.
void snap_to_limits(const Model& model, Estimate& estimate) {
  for (size_t k = 0; k < model.size(); ++k) {
    const Component& component = model.components[k];
    for (int j = 0; j < component.family->size; ++j) {
      const Role role = component.parameter(j).role;
      if (!component.is_free(j) || (role != Role::rate && role != Role::probability)) continue;
      Parameters p = estimate.parts[k].p;
      p[j] = p[j] <= component.limits(j).lower ? 0 : p[j] >= component.limits(j).upper ? 1 : p[j];
      if (valid_parameters(*component.family, p.data())) estimate.parts[k].p = p;
    }
  }
}

// Among densities a point mass outweighs any other use of its rows, in any units, so free ones go
// to the commonest values before the search begins.
Model with_atoms_placed(Model model, const Dataset& data) {
  const auto is_free_atom = [](const Component& c) { return c.is_point_mass() && c.is_free(0); };
  if (model.is_counts() || !data.exact() || std::ranges::none_of(model.components, is_free_atom))
    return model;
  const Rows& rows = *data.exact();
  std::vector<double> weights = rows.weights, places;
  weights.resize(rows.size, 1);
  const auto claim = [&](double x) {
    if (const size_t i = rank_in({rows.x.data(), rows.size}, x); rows.x[i] == x) weights[i] = 0;
  };
  if (model.zero_inflated) claim(0);
  for (const Component& c : model.components) {
    if (c.is_point_mass()) claim(c.held[0]);
  }
  for (const Component& c : model.components) {
    if (is_free_atom(c))
      claim(places.emplace_back(rows.x[std::ranges::max_element(weights) - weights.begin()]));
  }
  std::ranges::sort(places, std::greater{});
  for (Component& c : model.components) {
    if (is_free_atom(c)) c.held[0] = places.back(), places.pop_back();
  }
  return model;
}

SearchResult find_peaks(Climber& climber, const FitOptions& options) {
  const Model& model = climber.likelihood.model;
  const Dataset& data = climber.likelihood.data;
  if (options.exact_start)
    return search_from(model, data, *options.exact_start, options.iterations);
  if (!options.start.is_null())
    return search_from(model, data, read_start(model, data, options.start), options.iterations);
  if (!model.categorical) return search(climber, options.iterations);
  Estimate even = model.unflatten(std::vector(model.size(), 1.0));  // its likelihood has one peak
  model.constrain(even);
  return search_from(model, data, std::move(even), options.iterations);
}

// Keeps the peaks of merged rows that could win on all of them. They converge before they leave the
// merged rows, where a long ridge is cheap to follow.
void keep_finalists(Climber& rough, std::vector<Peak>& peaks, Effort effort) {
  std::erase_if(peaks, [best = peaks[0].score](const Peak& p) { return p.score < best - 10; });
  peaks.resize(std::min(peaks.size(), kFinalists));
  for (Peak& peak : peaks) polish(rough, peak, effort);
}

Fit fit_one(const Model& given, const Observations& observations, const Dataset& data,
            const FitOptions& options) {
  check_data(given, data);
  const Model model = with_atoms_placed(given, data);
  const bool given_start = options.exact_start || !options.start.is_null();
  // One family on plain values takes so few passes that merging pays only later.
  const bool is_simple = model.size() == 1 && data.exact() && data.groups().size() == 1;
  const bool merged = data.row_count() > (is_simple ? 4 : 1) * kSearchRows &&
                      !(model.size() == 1 && model.has_stepped_parameters()) &&
                      !model.has_point_masses();
  Climber climber(model, data);
  const auto fewer = merged ? std::optional(data.thinned(kSearchRows / 2)) : std::nullopt;
  std::optional<Climber> rough;
  SearchResult result = find_peaks(merged ? rough.emplace(model, *fewer) : climber, options);

  std::vector<Peak>& peaks = result.peaks;
  const bool only_ties =
      result.tied > 0 && result.lost == 0 && std::ranges::none_of(peaks, [](const Peak& p) {
        return p.admissible && p.outcome != Outcome::reduced;
      });
  // A fit that ran out of iterations above the best peak leaves that peak in doubt.
  const bool cut_short = result.unfinished > 0 && options.iterations < FitOptions().iterations &&
                         (peaks.empty() || peaks[0].outcome == Outcome::reduced);
  if (peaks.empty() || (!peaks[0].admissible && !given_start) || only_ties || cut_short)
    fail(model, data, result, options.iterations);

  const Effort thorough{0, kPolish.tolerance, options.iterations};
  const auto finish = [&](Peak& peak) {
    Effort effort = thorough;
    if (rough && peak.outcome == Outcome::flat) effort.patience = 8;  // it has had its long crawl
    polish(climber, peak, effort);
  };
  Peak reserve;  // in case every finalist proves spurious on all the data
  if (rough) {
    const auto smaller = std::ranges::find(peaks, Outcome::reduced, &Peak::outcome);
    if (smaller != peaks.end()) reserve = *smaller;
    keep_finalists(*rough, peaks, thorough);
    for (size_t i = 0; (peaks.size() > 1 || model.has_stepped_parameters()) && i < peaks.size();
         ++i)
      finish(peaks[i]), search_steps(climber, peaks[i], 500);
    rank(peaks);
  }
  // A climb that paused on a plateau may end at a spurious maximum, and then the next peak wins.
  finish(peaks[0]);
  while (!peaks[0].admissible && !given_start) {
    if (reserve.admissible) peaks.push_back(std::exchange(reserve, {}));
    rank(peaks);
    if (!peaks[0].admissible) fail(model, data, result, options.iterations);
    finish(peaks[0]);
  }
  const Peak& best = peaks[0];

  Fit fit{given, best.estimate};
  fit.notes = boundary_notes(model, best, data);
  fit.boundary = !fit.notes.empty();
  if (fit.boundary && !is_nan(result.tied_value)) {
    fit.notes.push_back(text("some starts collapsed onto the values tied at ", result.tied_value));
  }
  if (!best.admissible)
    fit.notes.emplace_back("this maximum is spurious; the default search would pass it over");
  add_covariance(climber, fit);
  snap_to_limits(model, fit.estimate);
  fit.law = model.distribution(fit.estimate);
  fit.log_likelihood = log_likelihood(*fit.law, observations);
  if (!is_finite(fit.log_likelihood)) fail(model, data, {}, options.iterations);
  fit.nobs = data.total, fit.n_free = given.free_count(), fit.admissible = best.admissible;
  fit.score = fit.log_likelihood - (best.value - best.score);
  fit.at_pole = best.at_pole;
  fit.criteria = criteria_of(fit, best.doubt);
  for (size_t i = 1; i < peaks.size(); ++i) {
    if (peaks[i].outcome != Outcome::reduced) fit.others.push_back(std::move(peaks[i]));
  }
  return fit;
}

// Sorting very many values takes longer than fitting one family to them. Bins serve as well if they
// give the fit the likelihood that the values do.
std::optional<Fit> fit_to_bins(const Model& model, const Observations& data,
                               const FitOptions& options) {
  const Component& component = model.components[0];
  if (model.size() > 1 || model.zero_inflated || !component.is_continuous()) return {};
  std::optional<Observations> bins = binned(data);
  if (!bins) return {};
  const auto n = static_cast<double>(data.size());
  const auto fit_for = [&](const Observations& observations) {
    Dataset dataset = dataset_for(model, *bins);
    dataset.total = n;
    return fit_one(model, observations, dataset, options);
  };
  try {
    // A knot lies on a value, so those within several standard errors of it must be exact.
    for (int j = 0; j < component.family->size; ++j) {
      if (component.role(j) != Role::knot) continue;
      const Fit rough = fit_for(*bins);
      const double level = rough.law->tail_at({}, rough.estimate.parts[0].p[j]),
                   reach = 4 / sqrt(n);
      bins = binned(data, {rough.law->quantile(max(level - reach, 0.5 / n)),
                           rough.law->quantile(min(level + reach, 1 - 0.5 / n))});
    }
    Fit fit = fit_for(data);
    if (abs(log_likelihood(*fit.law, *bins) - fit.log_likelihood) < 1e-10 * n) return fit;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the values themselves will say why
  }
  return {};
}

}  // namespace

Dataset dataset_for(const Model& model, const Observations& data) {
  const auto needs_logs = [](const Component& c) {
    return c.family->about.values == Values::positive;
  };
  return {data, model.is_counts(), std::ranges::any_of(model.components, needs_logs)};
}

Fit fit_mle(std::span<const Model> candidates, const Observations& data,
            const FitOptions& options) {
  const Observations present = candidates[0].drop_missing ? data.without_missing() : data;
  require(present.size() > 0 || data.size() == 0, "every value is missing");
  std::optional<Dataset> own;
  const auto fit_to = [&](const Model& model) {
    if (auto fit = fit_to_bins(model, present, options)) return std::move(*fit);
    if (!options.dataset && !own) own = dataset_for(model, present);
    return fit_one(model, present, own ? *own : *options.dataset, options);
  };
  std::optional<Fit> best;
  std::optional<Error> failure;
  for (const Model& model : candidates) {
    try {
      Fit fit = fit_to(model);
      // A larger family that only reaches a smaller one as its limit does not beat it.
      const double margin = best && fit.n_free >= best->n_free ? 1e-6 * min(fit.nobs, 1e3) : -1e-6;
      if (!best || fit.log_likelihood > best->log_likelihood + margin) best = std::move(fit);
    } catch (const Error& error) {
      if (!failure) failure = error;
    }
  }
  if (!best) throw Error(*failure);
  best->missing = data.size() - present.size();
  return std::move(*best);
}

}  // namespace mixwell
