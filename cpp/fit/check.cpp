// What a fit checks before it begins.
#include <algorithm>

#include "composites/build.hpp"
#include "distribution/flat.hpp"
#include "fit/fit.hpp"
#include "fit/rule.hpp"
#include "fit/starts.hpp"

namespace mixwell {
namespace {

std::string domain_text(const Component& component) {
  const auto [low, high] = component.domain();
  if (low == high) return text("only the value ", low);
  if (low == next_up(0))
    return high < kInf ? "only values strictly between 0 and 1" : "only positive values";
  std::string words = component.is_counts() ? "only whole numbers" : "only values";
  if (low > -kInf) words += text(" from ", low);
  if (high < kInf) words += text(" up to ", high);
  return words;
}

void check_rows(const Model& model, const Rows& rows) {
  std::vector<Interval> domains;
  for (const Component& component : model.components) domains.push_back(component.domain());
  const auto possible = [&](size_t i) {
    const bool exact = rows.kind == RowKind::exact;
    const double low = rows.kind == RowKind::up_to ? -kInf : exact ? rows.x[i] : next_up(rows.x[i]);
    const double high = rows.kind == RowKind::above ? kInf
                        : rows.upper.empty()        ? rows.x[i]
                                                    : rows.upper[i];
    if (model.zero_inflated && low <= 0 && high >= 0) return true;
    for (size_t k = 0; k < model.size(); ++k) {
      const double from = max(low, domains[k].lower), to = min(high, domains[k].upper);
      if ((model.components[k].is_counts() ? ceil(from) : from) <= to) return true;
    }
    return false;
  };
  // Sorted values that one continuous component covers at both ends need no closer look.
  const bool covered = rows.kind == RowKind::exact && !model.is_counts() &&
                       std::ranges::any_of(domains, [&](Interval d) {
                         return d.lower <= rows.x[0] && d.upper >= rows.x.back();
                       });
  double count = 0, example = kNaN;
  bool only_zeros = rows.kind == RowKind::exact;
  for (size_t i = 0; !covered && i < rows.size; ++i) {
    if (possible(i)) continue;
    count += rows.weights[i], only_zeros &= rows.x[i] == 0;
    if (is_nan(example)) example = rows.x[i];
  }
  if (count == 0) return;
  const bool alike = std::ranges::all_of(
      model.components, [&](const Component& c) { return c.family == model.components[0].family; });
  const std::string limit =
      alike ? text(model.components[0].family->name, " takes ", domain_text(model.components[0]))
            : text("no component of ", model.title(), " has these in its support");
  if (only_zeros)
    refuse("the data have ", counted(count, "zero"), ", but ", limit,
           "; pass zero_inflated=True to give zeros their own weight");
  refuse("the data have ", counted(count, "value"), " outside the support, such as ", example, ": ",
         limit, "; remove them or choose another family");
}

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

void check_support(const Model& model, const Dataset& data) {
  for (const Rows& rows : data.groups()) {
    if (!rows.truncation) check_rows(model, rows);
  }
}

void check_data(const Model& model, const Dataset& data) {
  check_support(model, data);
  double needed = model.free_count();
  if (model.size() > 1) {
    needed = 0;
    for (const Component& c : model.components)
      needed += c.free_count() > 0 ? c.free_count() + kSpareCount : 0;
  }
  if (data.total < needed) {
    refuse("too few observations: ", model.title(), " needs at least ", ceil(needed),
           " and the data have ", number_text(data.total, 6),
           "; choose a smaller model or fix some parameters (weights count repeats)");
  }
  const auto observed = std::ranges::count(data.groups(), false, &Rows::truncation);
  const Rows& rows = data.groups().front();
  if (observed > 1 || model.free_count() == 0) return;
  require(rows.kind <= RowKind::between,
          "every observation is censored on the same side, so the likelihood has no maximum");
  if (model.is_counts()) return;
  const bool spare_zero =
      model.zero_inflated && std::ranges::binary_search(rows.x, 0.0) && rows.kind == RowKind::exact;
  const int free = model.free_count() - (model.zero_inflated ? 1 : 0);
  if (rows.size == 1 && spare_zero)
    refuse("the data are constant: every value is 0, which leaves nothing for ",
           model.components[0].family->name, " to fit");
  if (rows.size - (spare_zero ? 1 : 0) == 1 &&
      (free > 1 || rows.x.back() == model.components[0].domain().lower)) {
    refuse("the data are constant", spare_zero ? " apart from zeros" : "", " (all ",
           rows.upper.empty() ? rows.x.back() : rows.x[0] / 2 + rows.upper[0] / 2,
           "), so no spread can be estimated; fix it, or describe them with Deterministic");
  }
}

Estimate read_start(const Model& model, const Dataset& data, const Value& start) {
  return model.inside(start.get<Value::Map>() ? start_from_names(model, data, start)
                                              : start_from_law(model, *build_law(start)),
                      1e-3 / data.total);
}

}  // namespace mixwell
