#include "multivariate/joint_mixture.hpp"

#include <algorithm>
#include <numeric>

#include "composites/mixture.hpp"

namespace mixwell {
namespace {

Variables common_variables(const std::vector<JointLaw>& components) {
  require(!components.empty(), "a mixture needs at least one component");
  Variables common = components[0]->variables;
  for (const JointLaw& component : components) {
    const auto& [size, names] = component->variables;
    require(size == common.size,
            "the components of a mixture must have the same variables, but one has ", common.size,
            " and another ", size);
    if (common.names.empty()) common.names = names;
    require(names.empty() || names == common.names,
            "the components of a mixture must have the same variables in the same order, not ",
            joined(common.names), " and ", joined(names));
  }
  return common;
}

}  // namespace

JointMixture::JointMixture(std::vector<JointLaw> components, Vector weights)
    : Joint(common_variables(components)),
      components_(std::move(components)),
      weights_(std::move(weights)) {
  require(weights_.size() == components_.size(),
          "a mixture needs one weight per component, but has ", weights_.size(), " weights and ",
          components_.size(), " components");
  normalise_weights(weights_);
  for (const JointLaw& component : components_) {
    const auto* inner = dynamic_cast<const JointMixture*>(component.get());
    if (inner) depth_ = std::max(depth_, inner->depth_ + 1);
    part_count_ += inner ? inner->part_count_ : 1;
  }
  require(depth_ <= 2,
          "mixtures of several variables may be nested at most 2 deep; list the "
          "components in one mixture");
  require(part_count_ <= kMaxParts / 10, "a mixture of several variables may hold at most ",
          kMaxParts / 10, " components; this one has ", part_count_);
  for (size_t j = 0; j < size(); ++j) {
    if (!JointMixture::has_atoms(j)) continue;
    std::vector<Law> margins;
    for (const JointLaw& component : components_) margins.push_back(component->margin(j));
    if (std::ranges::any_of(margins, [](const Law& law) { return law->has_density; })) {
      contested_.emplace_back(j, std::move(margins));
    }
  }
}

ColumnStore JointMixture::log_terms(Columns x) const {
  ColumnStore terms(components_.size(), x.size, -kInf);
  for (size_t k = 0; k < components_.size(); ++k) {
    if (weights_[k] == 0) continue;
    components_[k]->log_density(x, terms[k]);
    const double log_weight = log(weights_[k]);
    for (double& term : std::span(terms[k], x.size)) term += log_weight;
  }
  if (!contested_.empty()) prefer_atoms(x, terms);
  return terms;
}

// No density competes with an atom: a point belongs to the components that give it the most atoms.
void JointMixture::prefer_atoms(Columns x, ColumnStore& terms) const {
  std::vector<int> atoms(components_.size());
  for (size_t i = 0; i < x.size; ++i) {
    for (size_t k = 0; k < atoms.size(); ++k) {
      atoms[k] = 0;
      for (const auto& [j, margins] : contested_) {
        if (terms[k][i] > -kInf && margins[k]->next_atom(x[j][i]) == x[j][i]) ++atoms[k];
      }
    }
    const int most = std::ranges::max(atoms);
    for (size_t k = 0; k < atoms.size(); ++k) terms[k][i] = atoms[k] < most ? -kInf : terms[k][i];
  }
}

void JointMixture::log_density(Columns x, double* out) const {
  const ColumnStore store = log_terms(x);
  const Columns terms = store;
  const Vector offsets(components_.size());
  kernels().log_sum_exp(terms.x, terms.stride, offsets.data(), offsets.size(), out, x.size);
}

ColumnStore JointMixture::posterior(Columns x) const {
  ColumnStore terms = log_terms(x);
  Block top, total{};
  top.fill(-kInf);
  for (size_t k = 0; k < components_.size(); ++k) {
    for (size_t i = 0; i < x.size; ++i) top[i] = max(top[i], terms[k][i]);
  }
  for (size_t k = 0; k < components_.size(); ++k) {
    double* row = terms[k];
    for (size_t i = 0; i < x.size; ++i) row[i] = row[i] == kInf ? 0 : row[i] - top[i];
    kernels().exp(row, row, x.size);
    for (size_t i = 0; i < x.size; ++i) total[i] += row[i];
  }
  for (size_t k = 0; k < components_.size(); ++k) {
    for (size_t i = 0; i < x.size; ++i) terms[k][i] /= total[i];
  }
  return terms;
}

void JointMixture::probability(Columns lower, Columns upper, double tolerance, Chance* out) const {
  std::array<Chance, kBlock> part;
  std::fill_n(out, lower.size, Chance{});
  for (size_t k = 0; k < components_.size(); ++k) {
    if (weights_[k] == 0) continue;
    components_[k]->probability(lower, upper, tolerance, part.data());
    for (size_t i = 0; i < lower.size; ++i) {
      out[i] = {min(out[i].value + weights_[k] * part[i].value, 1.0),
                out[i].error + weights_[k] * part[i].error};
    }
  }
}

ColumnStore JointMixture::draw(Stream stream, size_t n) const {
  Block labels;
  return draw_labelled(stream, n, labels.data());
}

ColumnStore JointMixture::draw_labelled(Stream stream, size_t n, double* labels) const {
  Vector cumulative(weights_.size());
  std::partial_sum(weights_.begin(), weights_.end(), cumulative.begin());
  kernels().uniforms(stream, labels, n);
  std::vector<Positions> members(weights_.size());
  for (size_t i = 0; i < n; ++i) {
    const size_t k = rank_in(cumulative, labels[i] * cumulative.back());
    members[k].push_back(i), labels[i] = static_cast<double>(k);
  }
  ColumnStore x(size(), n);
  for (size_t k = 0; k < members.size(); ++k) {
    if (members[k].empty()) continue;
    ColumnStore draws = components_[k]->draw(branch(stream, k), members[k].size());
    for (size_t j = 0; j < size(); ++j) {
      for (size_t m = 0; m < members[k].size(); ++m) x[j][members[k][m]] = draws[j][m];
    }
  }
  return x;
}

Law JointMixture::margin(size_t j) const {
  std::vector<Law> margins;
  for (const JointLaw& component : components_) margins.push_back(component->margin(j));
  return std::make_shared<Mixture>(std::move(margins), weights_);
}

JointLaw JointMixture::marginal(const Positions& kept) const {
  std::vector<JointLaw> parts;
  for (const JointLaw& component : components_) parts.push_back(component->marginal(kept));
  return std::make_shared<JointMixture>(std::move(parts), weights_);
}

// A component that cannot produce the values keeps its place, with no weight.
JointLaw JointMixture::conditional(const Positions& given, Points values) const {
  ColumnStore shares = static_cast<const JointMixture&>(*marginal(given))
                           .posterior(ColumnStore(given.size(), values));
  std::vector<JointLaw> parts;
  Vector weights;
  for (size_t k = 0; k < components_.size(); ++k) {
    parts.push_back(weights.emplace_back(shares[k][0]) > 0
                        ? components_[k]->conditional(given, values)
                        : components_[k]->marginal(variables.others(given)));
  }
  return std::make_shared<JointMixture>(std::move(parts), std::move(weights));
}

bool JointMixture::has_atoms(size_t j) const {
  return std::ranges::any_of(components_, [&](const JointLaw& law) { return law->has_atoms(j); });
}

Vector JointMixture::mean() const {
  Vector total(size());
  for (size_t k = 0; k < components_.size(); ++k) {
    if (weights_[k] == 0) continue;
    const Vector own = components_[k]->mean();
    for (size_t j = 0; j < size(); ++j) total[j] += weights_[k] * own[j];
  }
  return total;
}

Matrix JointMixture::covariance() const {
  const Vector centre = mean();
  Matrix total(size());
  for (size_t k = 0; k < components_.size(); ++k) {
    if (weights_[k] == 0) continue;
    const Vector own = components_[k]->mean();
    const Matrix within = components_[k]->covariance();
    for (size_t i = 0; i < size(); ++i) {
      for (size_t j = 0; j < size(); ++j) {
        total(i, j) += weights_[k] * (within(i, j) + (own[i] - centre[i]) * (own[j] - centre[j]));
      }
    }
  }
  for (size_t j = 0; j < size(); ++j) total(j, j) = is_finite(centre[j]) ? total(j, j) : kInf;
  return total;
}

std::vector<Named> JointMixture::parameters() const {
  std::vector<Named> named;
  for (size_t k = 0; k < weights_.size(); ++k)
    named.push_back({text("weight_", k + 1), weights_[k]});
  for (size_t k = 0; k < weights_.size(); ++k) {
    for (const auto& [name, value] : components_[k]->parameters()) {
      named.push_back({text(name, "_", k + 1), value});
    }
  }
  return named;
}

Value JointMixture::describe() const {
  return Value::map({{"family", family()}, {"components", components_}, {"weights", weights_}});
}

}  // namespace mixwell
