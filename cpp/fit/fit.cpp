#include "fit/fit.hpp"

#include <algorithm>
#include <utility>

#include "distribution/flat.hpp"
#include "fit/boundary.hpp"
#include "fit/rule.hpp"
#include "fit/search.hpp"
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
  if (const Rows* rows = data.exact();
      rows && !model.is_counts() && result.peaks.empty() && iterations >= FitOptions().iterations) {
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
void polish(Climber& climber, Peak& peak, int iterations) {
  const Model& model = climber.likelihood.model;
  const Dataset& data = climber.likelihood.data;
  if (peak.reduction) {
    Reduction reduction = *peak.reduction;
    Climber smaller(reduction.model, data);
    polish(smaller, reduction.peak, iterations);
    if (auto whole = embed(model, reduction, data)) peak = std::move(*whole);
    Surface surface = climber.likelihood.blank_surface();
    if (climber.likelihood.evaluate(peak.estimate, surface)) peak.doubt = surface.doubt;
    return sort_components(model, peak);
  }
  sort_components(model, peak);
  Peak finer = climber.climb(peak.estimate, {0, kPolish.tolerance, iterations});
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

// From the observed information by the delta method, which is exact at a maximum.
void add_covariance(const Climber& climber, Fit& fit) {
  const Model& model = fit.model;
  const std::vector<double> held = model.flatten(model.held());
  const size_t n = held.size(), m = climber.likelihood.coordinates.size();
  fit.covariance = Matrix(n), fit.errors.assign(n, 0);
  std::vector<std::uint8_t> known(n);
  Cholesky cholesky(m);
  if (!fit.boundary && cholesky.factor(climber.surface().information, 0)) {
    const Matrix inverse = cholesky.inverse();
    const auto slopes = climber.likelihood.coordinates.jacobian(fit.estimate);
    std::vector<double> units(n),
        carried(m);  // scaled out, so that extreme units keep their errors
    for (size_t i = 0; i < n; ++i) {
      for (size_t a = 0; a < m; ++a) units[i] = max(units[i], abs(slopes[a][i]));
      known[i] = units[i] > 0 || (model.kind == Model::Kind::mixture && i < model.size()) ? 1 : 0;
      if (units[i] == 0) continue;
      std::ranges::fill(carried, 0);
      for (size_t a = 0; a < m; ++a) {
        for (size_t b = 0; slopes[a][i] != 0 && b < m; ++b)
          carried[b] += slopes[a][i] / units[i] * inverse(a, b);
      }
      for (size_t j = 0; j <= i; ++j) {
        double sum = 0;
        for (size_t b = 0; units[j] > 0 && b < m; ++b)
          sum += carried[b] * (slopes[b][j] / units[j]);
        fit.covariance(i, j) = fit.covariance(j, i) = units[i] * sum * units[j];
        if (i == j) fit.errors[i] = units[i] * sqrt(sum);
      }
    }
  }
  // An estimated n or shift trades off against its neighbours, whose curvature ignores that.
  for (size_t i = model.kind == Model::Kind::mixture ? model.size() : 0;
       const Component& c : model.components) {
    for (int j = 0; j < c.family->size; ++j) {
      if (c.is_free(j) && c.parameter(j).role >= Role::count)
        std::fill_n(known.begin() + i, c.family->size, 0);
    }
    i += c.family->size;
  }
  for (size_t i = 0; i < n; ++i) {
    if (known[i] != 0 || !is_nan(held[i])) continue;
    fit.errors[i] = kNaN;
    for (size_t j = 0; j < n; ++j)
      fit.covariance(i, j) = fit.covariance(j, i) = is_nan(held[j]) ? kNaN : 0;
  }
}

Criteria criteria_of(const Fit& fit, double doubt) {
  const double n = fit.nobs;
  double relief = 0;  // charges each component's parameters by its own share of the sample
  for (size_t c = 0; fit.model.kind == Model::Kind::mixture && c < fit.model.size(); ++c) {
    const Component& component = fit.model.components[c];
    const double share = max(fit.estimate.parts[c].weight * (1 - fit.estimate.zero_weight), 1 / n);
    for (int j = 0; j < component.family->size; ++j)
      relief += component.is_free(j) && component.shared[j] == 0 ? log(share) : 0;
  }
  return information_criteria(fit.log_likelihood, fit.n_free, n, relief, doubt);
}

// Among densities a point mass outweighs any other use of its rows, in any units, so free ones go
// to the commonest values before the search begins.
Model with_atoms_placed(Model model, const Dataset& data) {
  const auto is_free_atom = [](const Component& c) { return c.is_point_mass() && c.is_free(0); };
  if (model.is_counts() || !data.exact() || std::ranges::none_of(model.components, is_free_atom))
    return model;
  const Rows& rows = *data.exact();
  std::vector<double> weights = rows.weights, places;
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

Fit fit_one(const Model& given, const Observations& observations, const FitOptions& options) {
  const Dataset data = dataset_for(given, observations);
  check_data(given, data);
  const Model model = with_atoms_placed(given, data);
  const bool given_start = options.exact_start || !options.start.is_null();
  const bool merged = data.row_count() > kSearchRows &&
                      !(model.size() == 1 && model.has_stepped_parameters()) &&
                      !model.has_point_masses();
  Climber climber(model, data);
  SearchResult result = [&] {
    if (!merged) return find_peaks(climber, options);
    const Dataset fewer = data.thinned(kSearchRows / 2);
    Climber rough(model, fewer);
    return find_peaks(rough, options);
  }();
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

  Peak reserve;  // in case every finalist proves spurious on all the data
  if (merged) {
    const auto smaller = std::ranges::find(peaks, Outcome::reduced, &Peak::outcome);
    if (smaller != peaks.end()) reserve = *smaller;
    std::erase_if(peaks, [best = peaks[0].score](const Peak& p) { return p.score < best - 10; });
    peaks.resize(std::min(peaks.size(), kFinalists));
    for (size_t i = 0; (peaks.size() > 1 || model.has_stepped_parameters()) && i < peaks.size();
         ++i) {
      polish(climber, peaks[i], options.iterations);
      search_steps(climber, peaks[i], 500);
    }
    rank(peaks);
  }
  // A climb that paused on a plateau may end at a spurious maximum, and then the next peak wins.
  polish(climber, peaks[0], options.iterations);
  while (!peaks[0].admissible && !given_start) {
    if (reserve.admissible) peaks.push_back(std::exchange(reserve, {}));
    rank(peaks);
    if (!peaks[0].admissible) fail(model, data, result, options.iterations);
    polish(climber, peaks[0], options.iterations);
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

}  // namespace

Criteria information_criteria(double log_likelihood, double k, double n, double relief,
                              double doubt) {
  const double deviance = -2 * log_likelihood, bic = deviance + k * log(n);
  return {deviance + 2 * k, n > k + 1 ? deviance + 2 * k * n / (n - k - 1) : kInf, bic,
          bic + relief, bic + 2 * doubt};
}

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
  std::optional<Fit> best;
  std::optional<Error> failure;
  for (const Model& model : candidates) {
    try {
      Fit fit = fit_one(model, present, options);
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
