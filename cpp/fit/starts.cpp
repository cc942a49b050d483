#include "fit/starts.hpp"

#include <algorithm>

#include "distribution/evaluate.hpp"
#include "distribution/flat.hpp"

namespace mixwell {

std::vector<double> stretch(const std::vector<double>& weights, double from, double to) {
  const double total = kernels().sum(weights.data(), weights.size()), low = from * total,
               high = to * total;
  std::vector<double> part(weights.size());
  double passed = 0;
  for (size_t i = 0; i < weights.size(); passed += weights[i++]) {
    const double inside = min(passed + weights[i], high) - max(passed, low);
    part[i] = inside > 1e-9 * weights[i] ? min(inside, weights[i]) : 0;
  }
  return part;
}

std::optional<Parameters> estimate_from_part(const Component& component, const Rows& values,
                                             std::vector<double> part,
                                             const std::vector<double>& whole) {
  if (auto p = estimate_component(component, values, part)) return p;
  for (size_t i = 0; i < part.size(); ++i) part[i] += 0.05 * whole[i];
  return estimate_component(component, values, part);
}

Allocation allocate(const Model& model, const Estimate& estimate, const Rows& values) {
  const size_t n = values.size;
  const Points x(values.x.data(), n);
  if (model.size() == 1 && !model.zero_inflated)
    return {{values.weights.begin(), values.weights.begin() + n}};
  Allocation shares(model.size(), std::vector<double>(n));
  std::vector<double> top(n, -kInf), total(n), atoms;
  if (model.zero_inflated) atoms.push_back(0);
  for (size_t k = 0; k < model.size(); ++k) {
    if (model.components[k].is_point_mass()) atoms.push_back(estimate.parts[k].p[0]);
  }
  for (size_t k = 0; k < model.size(); ++k) {
    const Flat law(*model.components[k].family, estimate.parts[k].p);
    evaluate(law, model.is_competing() ? Function::hazard : Function::log_pdf, x, shares[k].data());
    if (model.is_competing()) kernels().log(shares[k].data(), shares[k].data(), n);
    const double log_weight =
        model.is_competing() ? 0 : log(estimate.parts[k].weight * (1 - estimate.zero_weight));
    for (size_t i = 0; i < n; ++i) {
      const bool claimed = law.has_density && std::ranges::count(atoms, x[i]) > 0;
      shares[k][i] = claimed ? -kInf : min(shares[k][i], 700.0) + log_weight;
      top[i] = max(top[i], shares[k][i]);
    }
  }
  for (std::vector<double>& share : shares) {
    for (size_t i = 0; i < n; ++i) share[i] = top[i] == -kInf ? -kInf : share[i] - top[i];
    kernels().exp(share.data(), share.data(), n);
    for (size_t i = 0; i < n; ++i) total[i] += share[i] = share[i] < 1e-4 ? 0 : share[i];
  }
  for (size_t i = 0; i < n; ++i) {
    if (x[i] == 0 && model.zero_inflated)
      total[i] += estimate.zero_weight * exp(min(-top[i], 700.0));
    for (auto& share : shares)
      share[i] = share[i] > 0 ? share[i] * values.weights[i] / total[i] : 0;
  }
  return shares;
}

std::optional<Parameters> estimate_component(const Component& component, const Rows& values,
                                             const std::vector<double>& weights) {
  if (component.free_count() == 0) return component.held;
  const Interval domain = component.domain();
  const auto unused = [&](size_t i) {
    return !(weights[i] > 0) || values.x[i] < domain.lower || values.x[i] > domain.upper;
  };
  size_t first = 0, last = values.size;
  while (first < last && unused(first)) ++first;
  while (first < last && unused(last - 1)) --last;
  if (first == last) return {};
  Parameters p = component.held;
  const bool lacks_logs =
      values.log_x.empty() && component.family->about.values == Values::positive;
  std::vector<double> logs(lacks_logs ? last - first : 0);
  kernels().log(&values.x[first], logs.data(), logs.size());
  const double* log_x = values.log_x.empty() ? logs.data() : &values.log_x[first];
  component.family->start({&values.x[first], &weights[first], last - first, log_x}, p.data());
  for (int j = 0; j < component.family->size; ++j) {
    const auto [low, high] = component.limits(j);
    p[j] = component.is_free(j) ? min(max(p[j], low), high) : component.held[j];
  }
  if (!valid_parameters(*component.family, p.data())) return {};
  return p;
}

std::optional<Estimate> partition_start(const Model& model, const Dataset& data, Estimate weights,
                                        bool descending) {
  const Rows& values = data.typical();
  Estimate& start = weights;
  std::vector<double> rest(values.weights.begin(), values.weights.begin() + values.size);
  const auto claim = [&](double atom, double share) {
    const size_t at = rank_in({values.x.data(), values.size}, atom);
    const double taken = values.x[at] == atom ? share * rest[at] : 0;
    rest[at] -= taken;
    return taken / data.total;
  };
  if (model.zero_inflated)
    start.zero_weight = min(max(claim(0, model.is_counts() ? 0.5 : 1), 0.1 / data.total), 0.999);
  // Point masses choose first, and the others divide what is left.
  double spread_weight = 0;
  for (size_t k = 0; k < model.size(); ++k) {
    if (!model.components[k].is_point_mass()) {
      spread_weight += start.parts[k].weight;
    } else if (const auto p = estimate_component(model.components[k], values, rest)) {
      start.parts[k] = {max(claim((*p)[0], model.is_counts() && model.size() > 1 ? 0.5 : 1), 1e-3),
                        *p};
    } else {
      return {};
    }
  }
  double passed = 0;
  for (size_t i = 0; i < model.size(); ++i) {
    const size_t k = descending ? model.size() - 1 - i : i;
    if (model.components[k].is_point_mass()) continue;
    const double from = passed, to = passed += start.parts[k].weight / spread_weight;
    const auto p = model.size() == 1 ? estimate_component(model.components[k], values, rest)
                                     : estimate_from_part(model.components[k], values,
                                                          stretch(rest, from, to), rest);
    if (!p) return {};
    start.parts[k].p = *p;
  }
  model.constrain(start);
  return start;
}

std::optional<Estimate> swapped_start(const Model& model, const Estimate& estimate,
                                      const Rows& values, size_t a, size_t b) {
  const Allocation shares = allocate(model, estimate, values);
  const auto first = estimate_component(model.components[a], values, shares[b]);
  const auto second = estimate_component(model.components[b], values, shares[a]);
  if (!first || !second) return {};
  Estimate start = estimate;
  start.parts[a] = {estimate.parts[b].weight, *first},
  start.parts[b] = {estimate.parts[a].weight, *second};
  model.constrain(start);
  return start;
}

}  // namespace mixwell
