#include "multivariate/fit/joint_fit.hpp"

#include <algorithm>
#include <numeric>

#include "distribution/evaluate.hpp"
#include "fit/rule.hpp"
#include "multivariate/fit/summits.hpp"
#include "multivariate/joint_mixture.hpp"

namespace mixwell {
namespace {

// The place of each component once interchangeable ones are ordered by the median of the first
// variable, and then by their means.
Positions places_of(const Structure& structure, const Vector& theta) {
  std::vector<Vector> keys;
  for (const JointLaw& law : structure.components(theta)) {
    Vector& key = keys.emplace_back(law->mean());
    key.insert(key.begin(), law->margin(0)->quantile(0.5));
  }
  Positions places(keys.size());
  std::iota(places.begin(), places.end(), 0);
  for (size_t round = 0; round < keys.size(); ++round) {
    for (size_t k = 0; k < keys.size(); ++k) {
      for (size_t l = 0; l < keys.size(); ++l) {
        if (places[k] < places[l] && keys[l] < keys[k] && structure.interchangeable(k, l)) {
          std::swap(places[k], places[l]);
        }
      }
    }
  }
  return places;
}

// A missing component copies the heaviest like one and takes half its weight, or else has none.
JointLaw law_at(const JointModel& model, const Structure& structure, const Table& table,
                Vector theta, Names& notes) {
  const size_t present = structure.count_in(theta);
  const Positions places = places_of(structure, theta);
  notes = structure.settle(theta, places);
  std::vector<JointLaw> components(model.count);
  Vector weights(model.count);
  for (size_t k = 0; const double weight : structure.weights(theta)) {
    components[places[k]] = structure.component(theta, k), weights[places[k]] = weight, ++k;
  }
  for (size_t k = present; k < model.count; ++k) {
    size_t twin = k;
    for (size_t l = 0; l < k; ++l) {
      if (structure.interchangeable(k, l) && weights[l] > weights[twin]) twin = l;
    }
    if (twin < k) {
      components[k] = components[twin], weights[k] = weights[twin] /= 2;
      notes.push_back(text("components ", twin + 1, " and ", k + 1, " coincide"));
      continue;
    }
    const Vector rough = structure.start(table, Memberships(k + 1, table.weights));
    require(!rough.empty(), "component ", k + 1, " can produce none of the data; leave it out");
    components[k] = structure.component(rough, k);
    notes.push_back(text("component ", k + 1, " has zero weight"));
  }
  if (present < model.count) {
    notes.push_back("the fit reduces to " + counted(static_cast<double>(present), "component"));
  }
  return model.assemble(std::move(components), std::move(weights));
}

[[noreturn]] void fail(const JointModel& model, Ending ending, int iterations) {
  if (ending == Ending::unfinished) {
    throw Error(Failure::not_converged,
                text("the fit of ", model.title(), " did not converge in ",
                     counted(iterations, "iteration"),
                     "; raise max_iterations, give a start, or choose a simpler model"));
  }
  if (model.kind == JointModel::Kind::copula) {
    throw Error(Failure::degenerate,
                "the fit presses an end of a margin against the data, where a Gaussian copula has "
                "no density; choose margins whose ends are fixed");
  }
  const char* cause = ending == Ending::collapsed
                          ? " can only collapse onto tied values, where the likelihood is unbounded"
                      : ending == Ending::starved ? " leaves a component with too few rows"
                                                  : " cannot give every row a probability";
  throw Error(
      Failure::degenerate,
      text("the fit of ", model.title(), cause,
           "; use fewer components or another start, or treat columns of few values as counts",
           model.kind == JointModel::Kind::normals ? ", or pass ridge=1e-6" : ""));
}

double doubt_of(const JointMixture& mixture, const Table& table) {
  return sum_in_blocks(table.size(), [&](size_t first, size_t count, double* terms) {
    ColumnStore shares = mixture.posterior(table.columns().rows(first, count));
    for (size_t i = 0; i < count; ++i) {
      terms[i] = -table.weights[first + i] *
                 log(shares[likeliest(shares, mixture.weights().size(), i)][i]);
    }
  });
}

void add_criteria(const JointModel& model, const Structure& structure, const Table& table,
                  const Summit& summit, JointFit& fit) {
  const auto* mixture = dynamic_cast<const JointMixture*>(fit.best.law.get());
  const double n = table.total;
  double relief = 0;  // BICc charges a component's parameters by its own share of the sample
  fit.n_free = static_cast<int>(model.count) - 1 + structure.shared_parameters();
  for (size_t k = 0; k < model.count; ++k) {
    fit.n_free += structure.own_parameters(k);
    if (mixture) relief += structure.own_parameters(k) * log(max(mixture->weights()[k], 1 / n));
  }
  const bool reduced = structure.count_in(summit.theta) < model.count;
  fit.criteria = information_criteria(fit.best.log_likelihood, fit.n_free, n, relief,
                                      reduced ? doubt_of(*mixture, table) : summit.pass.doubt);
}

}  // namespace

double log_likelihood(const Joint& law, const Table& table) {
  return sum_in_blocks(table.size(), [&](size_t first, size_t count, double* terms) {
    law.log_density(table.columns().rows(first, count), terms);
    for (size_t i = 0; i < count; ++i) terms[i] *= table.weights[first + i];
  });
}

JointFit fit_joint(const JointModel& model, const Table& table, const JointLaw& start,
                   int iterations) {
  const auto owner = structure_of(model, table);
  const Structure& structure = *owner;
  double needed = 0;
  for (size_t k = 0; k < model.count; ++k) needed += structure.needed_count(k) + kSpareCount;
  require(model.count == 1 || model.ridge > 0 || table.total >= needed,
          "too few observations: a mixture of ", model.title(), " needs at least ", ceil(needed),
          " and the data have ", number_text(table.total, 6),
          "; choose a smaller model (weights count repeats)");

  Summits summits;
  if (start) {
    summits.found = {
        polish(structure, table, {coordinates_of(model, structure, table, start)}, iterations)};
  } else {
    summits = search_summits(structure, table, model.count, iterations);
    if (summits.found.empty())
      fail(model, summits.collapsed > 0 ? Ending::collapsed : Ending::impossible, iterations);
  }
  const Summit& summit = summits.found[0];
  if (summit.pass.ending != Ending::reached) fail(model, summit.pass.ending, iterations);
  if (structure.count_in(summit.theta) < model.count && summits.collapsed > 0 &&
      summits.otherwise == 0) {
    fail(model, Ending::collapsed, iterations);
  }

  JointFit fit{.total = table.total, .missing = table.missing};
  const auto maximum_at = [&](const Summit& at, Names& notes) {
    const JointLaw law = law_at(model, structure, table, at.theta, notes);
    const double value = log_likelihood(*law, table);
    return JointFit::Maximum{law, value, value - (at.pass.value - at.score), at.admissible};
  };
  fit.best = maximum_at(summit, fit.notes);
  if (!is_finite(fit.best.log_likelihood)) fail(model, Ending::impossible, iterations);
  fit.boundary = !fit.notes.empty();
  if (structure.count_in(summit.theta) < model.count && summits.collapsed > 0)
    fit.notes.emplace_back("some starts collapsed onto tied values");
  if (!summit.admissible)
    fit.notes.emplace_back("this maximum is spurious; the default search would pass it over");
  for (const Summit& other : std::span(summits.found).subspan(1)) {
    Names unused;
    if (other.pass.ending == Ending::reached && fit.others.size() < 10)
      fit.others.push_back(maximum_at(other, unused));
  }
  add_criteria(model, structure, table, summit, fit);
  return fit;
}

}  // namespace mixwell
