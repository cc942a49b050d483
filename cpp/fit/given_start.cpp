// A start that the user gives, as a distribution or as some parameters.
#include <algorithm>

#include "composites/build.hpp"
#include "distribution/registry.hpp"
#include "fit/starts.hpp"

namespace mixwell {
namespace {

void collect_leaves(const Distribution& law, std::vector<const Distribution*>& leaves) {
  if (law.parts().empty()) leaves.push_back(&law);
  for (const Law& part : law.parts()) collect_leaves(*part, leaves);
}

Estimate start_from_law(const Model& model, const Distribution& law) {
  std::vector<const Distribution*> leaves;
  collect_leaves(law, leaves);
  const auto same = [](const Distribution* leaf, const Component& c) {
    return leaf->family() == c.family->name;
  };
  require(std::ranges::equal(leaves, model.components, same),
          "the start must have the families of the model, ", model.title(), ", in that order");
  Estimate start{std::vector<Estimate::Part>(model.size()), model.zero_inflated ? 0.1 : 0};
  for (size_t k = 0; k < model.size(); ++k) {
    std::ranges::transform(leaves[k]->parameters(), start.parts[k].p.begin(), &Named::value);
  }
  for (const auto& [name, value] : law.parameters()) {
    if (name == "zero_weight" && model.zero_inflated) start.zero_weight = value;
    for (size_t k = 0; k < model.size(); ++k) {
      if (name == text("weight_", k + 1)) start.parts[k].weight = value;
    }
  }
  return start;
}

// The given weights cut the sorted data, and each piece supplies its component's other values.
Estimate start_from_names(const Model& model, const Dataset& data, const Value& given) {
  std::vector<double> values = model.flatten(model.held());
  for (const Value& entry : given.entries()) {
    for (const size_t i : match_name(model, entry.key, "start")) {
      require(is_finite(entry.number()), "the start of ", entry.key, " must be finite");
      if (is_nan(values[i])) values[i] = entry.number();
    }
  }
  const Estimate named = model.unflatten(values);
  Model held = model;
  double room = 1;
  for (size_t k = 0; k < model.size(); ++k) {
    Component& component = held.components[k];
    for (int j = 0; j < component.family->size; ++j) {
      component.held[j] = named.parts[k].p[j];
      if (!component.is_free(j))
        check_parameter(*component.family, component.parameter(j).role, component.parameter(j).name,
                        component.held[j]);
    }
    if (model.kind != Model::Kind::mixture || is_nan(named.parts[k].weight)) continue;
    room -= component.held_weight = named.parts[k].weight;
    require(component.held_weight > 0 && room > -1e-6,
            "starting weights must be positive and sum to at most 1");
  }
  if (model.zero_inflated) held.held_zero_weight = named.zero_weight;
  require(!(held.held_zero_weight < 0 || held.held_zero_weight > 1),
          "the start of zero_weight must be from 0 to 1");
  Estimate weights{std::vector<Estimate::Part>(model.size())};
  held.constrain(weights);
  const auto start = partition_start(held, data, weights, false);
  require(start.has_value(),
          "the data are too few or too tied to complete this start; give all its parameters");
  return *start;
}

}  // namespace

Estimate read_start(const Model& model, const Dataset& data, const Value& start) {
  return model.inside(start.get<Value::Map>() ? start_from_names(model, data, start)
                                              : start_from_law(model, *build_law(start)),
                      1e-3 / data.total);
}

}  // namespace mixwell
