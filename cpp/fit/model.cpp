#include "fit/model.hpp"

#include <algorithm>

#include "composites/competing_risks.hpp"
#include "composites/mixture.hpp"
#include "distribution/categorical.hpp"
#include "distribution/flat.hpp"

namespace mixwell {

int Component::free_count() const {
  int count = 0;
  for (int j = 0; j < family->size; ++j) count += is_free(j) ? 1 : 0;
  return count;
}

bool Component::is_point_mass() const {
  return family->size == 1 && parameter(0).role == Role::knot;
}

bool Component::interchangeable_with(const Component& other) const {
  const auto same = [](double a, double b) { return a == b || (is_nan(a) && is_nan(b)); };
  return family == other.family && shared == other.shared && same(held_weight, other.held_weight) &&
         std::ranges::equal(held, other.held, same);
}

Interval Component::domain() const {
  if (is_point_mass() && !is_free(0)) return {held[0], held[0]};
  Interval range = family->about.bounds;
  if (family->about.values == Values::positive) range = {next_up(0), kInf};
  if (family->about.values == Values::unit) range = {next_up(0), next_down(1)};
  bool movable = false;
  double trials = kInf;
  for (int j = 0; j < family->size; ++j) {
    const Role role = parameter(j).role;
    movable |= role == Role::shift || role == Role::lower_end;
    if (is_free(j)) continue;
    if (role == Role::lower_end || role == Role::shift) range.lower = held[j];
    if (role == Role::upper_end) range.upper = held[j];
    if (role == Role::count) trials = held[j];
  }
  if (is_counts() && !movable) range.lower = 0;
  if (range.lower > -kInf) range.upper = min(range.upper, range.lower + trials);
  return range;
}

Interval Component::limits(int j) const {
  const Parameter& p = parameter(j);
  Interval range = p.pole_moves_with < 0 || is_free(p.pole_moves_with) ? p.caps : Interval{};
  // Derivatives need a parameter strictly inside its range; a fit that ends here reports the limit.
  if (p.role == Role::rate || p.role == Role::probability) range.lower = 1e-12;
  if (p.role == Role::probability) range.upper = 1 - 1e-12;
  if (p.role == Role::count) range = {0, min(range.upper, kCap)};
  return range;
}

bool Component::is_against_pole(int j, double value) const {
  const auto [low, high] = limits(j);
  return parameter(j).pole_moves_with >= 0 && is_free(j) &&
         (value <= low || (value >= high && !parameter(j).at_cap));
}

bool Model::is_counts() const {
  return std::ranges::none_of(components, &Component::is_continuous);
}

bool Model::has_point_masses() const {
  return std::ranges::any_of(components, &Component::is_point_mass);
}

bool Model::has_atom_at_zero() const {
  return zero_inflated || std::ranges::any_of(components, [](const Component& c) {
           return c.is_point_mass() && (c.is_free(0) || c.held[0] == 0);
         });
}

bool Model::has_stepped_parameters() const {
  for (const Component& component : components) {
    for (int j = 0; j < component.family->size; ++j) {
      if (component.is_free(j) && component.is_stepped(j)) return true;
    }
  }
  return false;
}

bool Model::has_held_weights() const {
  return std::ranges::any_of(components, [](const Component& c) { return !is_nan(c.held_weight); });
}

int Model::free_count() const {
  int count = zero_inflated && is_nan(held_zero_weight) ? 1 : 0, weights = 0;
  std::vector<int> groups;
  for (const Component& component : components) {
    weights += kind == Kind::mixture && is_nan(component.held_weight) ? 1 : 0;
    for (int j = 0; j < component.family->size; ++j) {
      const int group = component.shared[j];
      if (!component.is_free(j) || std::ranges::count(groups, group) > 0) continue;
      if (group != 0) groups.push_back(group);
      ++count;
    }
  }
  return count + std::max(weights - 1, 0);
}

Model Model::without(size_t component) const {
  Model smaller = *this;
  smaller.components.erase(smaller.components.begin() + static_cast<std::ptrdiff_t>(component));
  for (Component& rest : smaller.components) rest.held_weight = kNaN;
  return smaller;
}

Model Model::holding(size_t index, double value) const {
  Model result = *this;
  std::vector<double> values = flatten(held());
  values[index] = value;
  const Estimate now = unflatten(values);
  int group = 0;
  for (size_t k = 0; k < size(); ++k) {
    Component& component = result.components[k];
    if (kind == Kind::mixture) component.held_weight = now.parts[k].weight;
    for (int j = 0; j < component.family->size; ++j) {
      if (component.is_free(j) && !is_nan(now.parts[k].p[j]))
        group = component.shared[j], component.held[j] = value;
    }
  }
  for (Component& component : result.components) {
    for (int j = 0; group != 0 && j < component.family->size; ++j) {
      if (component.shared[j] == group) component.held[j] = value, component.shared[j] = 0;
    }
  }
  if (zero_inflated) result.held_zero_weight = now.zero_weight;
  return result;
}

std::string Model::title() const {
  if (categorical) return Categorical::kName;
  std::vector<const char*> names;
  for (const Component& component : components) names.push_back(component.family->name);
  const std::string prefix = zero_inflated ? "zero-inflated " : "";
  if (!is_competing()) return prefix + joined(names, " + ");
  return text(prefix, kind == Kind::minimum ? "min(" : "max(", joined(names), ")");
}

size_t Model::index_of(size_t component, int parameter) const {
  size_t index = kind == Kind::mixture ? size() : 0;
  for (size_t k = 0; k < component; ++k) index += components[k].family->size;
  return index + parameter;
}

std::vector<std::string> Model::names() const {
  std::vector<std::string> names;
  for (size_t k = 0; kind == Kind::mixture && k < size(); ++k)
    names.push_back(categorical ? text("p_", k) : text("weight_", k + 1));
  for (size_t k = 0; !categorical && k < size(); ++k) {
    for (int j = 0; j < components[k].family->size; ++j) {
      const char* name = components[k].parameter(j).name;
      names.push_back(kind == Kind::single ? name : text(name, "_", k + 1));
    }
  }
  if (zero_inflated) names.emplace_back("zero_weight");
  return names;
}

std::vector<double> Model::flatten(const Estimate& estimate) const {
  std::vector<double> values;
  values.reserve(size() * (1 + kMaxParameters) + 1);
  for_each_parameter(estimate, [&](double value) { values.push_back(value); });
  return values;
}

Estimate Model::unflatten(Points values) const {
  Estimate estimate{std::vector<Estimate::Part>(size())};
  for (size_t k = 0; k < size(); ++k) estimate.parts[k].p = components[k].held;
  size_t used = 0;
  for_each_parameter(
      estimate, [&](double& value) { value = used < values.size() ? values[used] : 0, ++used; });
  if (used != values.size()) {
    refuse("the model has ", used, " parameters (", joined(names()), "), not ", values.size());
  }
  return estimate;
}

Estimate Model::held() const {
  Estimate estimate{{}, held_zero_weight};
  for (const Component& component : components)
    estimate.parts.push_back({component.held_weight, component.held});
  return estimate;
}

void Model::constrain(Estimate& estimate) const {
  double free_total = 0, room = 1;
  for (size_t k = 0; k < size(); ++k) {
    const Component& component = components[k];
    is_nan(component.held_weight) ? free_total += estimate.parts[k].weight
                                  : room -= component.held_weight;
    for (int j = 0; j < component.family->size; ++j) {
      double& value = estimate.parts[k].p[j];
      if (!component.is_free(j)) value = component.held[j];
      if (component.shared[j] == 0) continue;
      std::vector<double*> members;
      double sum = 0, weight = 0, most = -kInf, least = kInf;
      for (size_t l = 0; l < size(); ++l) {
        for (int i = 0; i < components[l].family->size; ++i) {
          if (components[l].shared[i] != component.shared[j]) continue;
          const double other = *members.emplace_back(&estimate.parts[l].p[i]);
          sum += estimate.parts[l].weight * other, weight += estimate.parts[l].weight;
          most = max(most, other), least = min(least, other);
        }
      }
      // Ends take the value that leaves the support widest.
      const Role role = component.role(j);
      const bool outward = role == Role::upper_end || role == Role::count;
      const double common = outward                                    ? most
                            : component.is_stepped(j) || most == least ? least
                                                                       : sum / weight;
      for (double* member : members) *member = common;
    }
  }
  for (size_t k = 0; k < size(); ++k) {
    double& weight = estimate.parts[k].weight;
    weight = is_nan(components[k].held_weight) ? max(room, 0.0) * (weight / free_total)
                                               : components[k].held_weight;
  }
  if (!is_nan(held_zero_weight)) estimate.zero_weight = held_zero_weight;
}

bool Model::is_valid(const Estimate& estimate) const {
  for (size_t k = 0; k < size(); ++k) {
    if (!valid_parameters(*components[k].family, estimate.parts[k].p.data())) return false;
  }
  return true;
}

Estimate Model::inside(Estimate estimate, double least_weight) const {
  for (size_t k = 0; k < size(); ++k) {
    Estimate::Part& part = estimate.parts[k];
    part.weight = max(part.weight, least_weight);
    for (int j = 0; j < components[k].family->size; ++j) {
      const auto [low, high] = components[k].limits(j);
      part.p[j] = min(max(part.p[j], low), high);
    }
  }
  if (zero_inflated)
    estimate.zero_weight = min(max(estimate.zero_weight, least_weight), 1 - least_weight);
  constrain(estimate);
  return estimate;
}

Estimate Model::remainder(Estimate larger, size_t removed) const {
  larger.parts.erase(larger.parts.begin() + static_cast<std::ptrdiff_t>(removed));
  constrain(larger);
  return larger;
}

Law Model::distribution(const Estimate& estimate) const {
  std::vector<Law> laws;
  std::vector<double> weights;
  for (size_t k = 0; k < size(); ++k) {
    laws.push_back(std::make_shared<Flat>(*components[k].family, estimate.parts[k].p));
    weights.push_back(estimate.parts[k].weight);
  }
  if (categorical) return std::make_shared<Categorical>(std::move(weights));
  if (is_competing())
    laws = {std::make_shared<CompetingRisks>(std::move(laws), kind == Kind::minimum)};
  if (kind != Kind::mixture && !zero_inflated) return laws[0];
  if (kind != Kind::mixture) weights = {1};
  return std::make_shared<Mixture>(std::move(laws), std::move(weights),
                                   zero_inflated ? estimate.zero_weight : kNaN);
}

}  // namespace mixwell
