#include "multivariate/fit/joint_fit.hpp"

#include <algorithm>
#include <numeric>

#include "base/threads.hpp"
#include "distribution/evaluate.hpp"
#include "fit/rule.hpp"
#include "multivariate/fit/summits.hpp"
#include "multivariate/joint_mixture.hpp"

namespace mixwell {
namespace {

std::unique_ptr<Structure> structure_of(const JointModel& model, const Table& table) {
  constexpr std::array kMakers{normal_structure, product_structure, copula_structure};
  return kMakers[static_cast<size_t>(model.kind)](model, table);
}

Vector coordinates_of(const JointModel& model, const Structure& structure, const Table& table,
                      const JointLaw& law) {
  const auto* mixture = dynamic_cast<const JointMixture*>(law.get());
  const std::vector<JointLaw> components = mixture ? mixture->components() : std::vector{law};
  require(components.size() == model.count && law->size() == table.width(), "the start must have ",
          counted(static_cast<double>(model.count), "component"), " in ", table.width(),
          " variables, as the model and the data have");
  const Names &own = law->variables.names, &wanted = table.variables.names;
  require(own.empty() || wanted.empty() || own == wanted, "the start has the variables ",
          joined(own), ", but the data have ", joined(wanted));
  Vector weights = mixture ? mixture->weights() : Vector{1};
  for (double& weight : weights) weight = max(weight, 1e-2 / max(table.total, 1.0));
  return structure.coordinates(components, weights);
}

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
  require(model.count == 1 || table.total >= needed, "too few observations: a mixture of ",
          model.title(), " needs at least ", ceil(needed), " and the data have ",
          number_text(table.total, 6), "; choose a smaller model (weights count repeats)");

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

  JointFit fit;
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

// The information is the central difference of the exact gradient, in coordinates of unit scale.
Matrix parameter_covariance(const JointModel& model, const Table& table, const JointLaw& law,
                            bool boundary) {
  const size_t n = law->parameters().size();
  require(n <= kMaxParametersWithErrors, "standard errors are limited to ",
          kMaxParametersWithErrors, " parameters, and this fit has ", n,
          "; refit resampled data instead");
  const auto owner = structure_of(model, table);
  const Structure& structure = *owner;
  const Vector theta = coordinates_of(model, structure, table, law);
  const Vector scale = structure.evaluate(table, theta).scale;
  Positions free;
  for (size_t c = 1; c < scale.size(); ++c) {  // the first weight follows from the others
    if (scale[c] > 0) free.push_back(c);
  }
  // The slopes of f's entries in free coordinate a.
  const auto slopes = [&](size_t a, double step, auto f) {
    const size_t c = free[a];
    Vector ahead = theta, behind = theta;
    ahead[c] = max(theta[c] + step * scale[c], next_up(theta[c])), behind[c] -= ahead[c] - theta[c];
    Vector rise = f(ahead);
    const Vector before = f(behind);
    rise.resize(std::min(rise.size(), before.size()));
    for (size_t i = 0; i < rise.size(); ++i)
      rise[i] = (rise[i] - before[i]) * (scale[c] / (ahead[c] - behind[c]));
    return rise;
  };
  const size_t m = free.size();
  Matrix information(m);
  std::vector<Vector> jacobian(m);
  parallel_for(m, [&](size_t a) {
    jacobian[a] = slopes(a, 1e-4, [&](const Vector& at) {
      Vector values;
      for (const Named& p :
           model.assemble(structure.components(at), structure.weights(at))->parameters()) {
        values.push_back(p.value);
      }
      return values;
    });
    if (boundary) return;
    const Vector bend =
        slopes(a, 1e-4, [&](const Vector& at) { return structure.evaluate(table, at).gradient; });
    for (size_t b = 0; b < m; ++b)
      information(a, b) = bend.empty() ? kNaN : -bend[free[b]] * scale[free[b]];
  });

  const Triangle root(information, 1e-9);
  const Matrix inverse = root.is_complete() ? inverse_of_lower(root.lower) : Matrix(m);
  const size_t weights = model.is_mixture ? model.count : 0;
  Matrix factor(std::max(n, m));
  for (size_t i = 0; i < n; ++i) {
    const bool stepped =
        i >= weights && i - weights < structure.stepped.size() && structure.stepped[i - weights];
    for (size_t b = 0; b < m; ++b) {
      // Normalising the weights leaves rounding in them whatever the coordinate.
      if (jacobian[b][i] == 0 || (i < weights && free[b] % structure.block != 0)) continue;
      for (size_t a = b; a < m; ++a)
        factor(i, a) += root.is_complete() ? inverse(a, b) * jacobian[b][i] : kNaN;
    }
    if (stepped) factor(i, 0) = kNaN;
  }
  Positions kept(n);
  std::iota(kept.begin(), kept.end(), 0);
  Matrix covariance = submatrix(times_transpose(factor, factor), kept);
  for (size_t i = 0; i < n; ++i) {
    for (size_t j = 0; covariance(i, i) == 0 && j < n; ++j) covariance(i, j) = covariance(j, i) = 0;
  }
  return covariance;
}

}  // namespace mixwell
