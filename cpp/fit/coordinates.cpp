#include "fit/coordinates.hpp"

#include <algorithm>
#include <utility>

#include "fit/jets.hpp"

namespace mixwell {

Coordinates::Coordinates(const Model& model, double unit)
    : model_(model), unit_(unit), index_(model.size()) {
  slots_.reserve(model.size() * kMaxParameters);
  for (size_t k = 0; k < model.size(); ++k) {
    const Component& component = model.components[k];
    index_[k].fill(kNone);
    for (int j = 0; j < component.family->size; ++j) {
      if (!component.is_free(j) || component.is_stepped(j)) continue;
      const auto first_use = std::ranges::find_if(slots_, [&](const Slot& slot) {
        const int group = component.shared[j];
        return group != 0 && model.components[slot.component].shared[slot.parameter] == group;
      });
      index_[k][j] = static_cast<int>(first_use - slots_.begin());
      if (first_use == slots_.end()) slots_.push_back({k, j, component.role(j), {}});
      Interval& limits = slots_[index_[k][j]].limits;
      const auto [low, high] = component.limits(j);
      limits = {max(limits.lower, low), min(limits.upper, high)};
    }
  }
  size_ = slots_.size();
  int* previous = nullptr;
  for (size_t k = 0; model.kind == Model::Kind::mixture && k < model.size(); ++k) {
    if (const double held = model.components[k].held_weight; !is_nan(held)) {
      free_weight_ -= held;
      continue;
    }
    if (previous) *previous = static_cast<int>(size_++);
    previous = &index_[k][kMaxParameters];
  }
  if (model.zero_inflated && is_nan(model.held_zero_weight)) zero_ = static_cast<int>(size_++);
}

double Coordinates::free_share(const Estimate& at, size_t k) const {
  return is_nan(model_.components[k].held_weight) ? at.parts[k].weight / free_weight_ : 0;
}

void Coordinates::move(const Estimate& from, const double* step, Estimate& to) const {
  to = from;
  double total = 0;
  for (size_t k = 0; k < model_.size(); ++k) {
    for (int j = 0; j < kMaxParameters; ++j) {
      if (index_[k][j] == kNone) continue;
      const Slot& slot = slots_[index_[k][j]];
      const double value = moved(slot.role, from.parts[k].p[j], step[index_[k][j]], unit_);
      // A step that was cut to reach a limit must land on it despite rounding.
      const auto [low, high] = slot.limits;
      const double slack = 1e-9 * abs(value - from.parts[k].p[j]);
      to.parts[k].p[j] = value >= high - slack ? high : value <= low + slack ? low : value;
    }
    if (of_weight(k) != kNone) to.parts[k].weight *= exp(step[of_weight(k)]);
    total += free_share(to, k);
  }
  for (size_t k = 0; model_.kind == Model::Kind::mixture && k < model_.size(); ++k) {
    if (is_nan(model_.components[k].held_weight)) to.parts[k].weight /= total;
  }
  if (zero_ != kNone)
    to.zero_weight = moved(Role::probability, from.zero_weight, step[zero_], unit_);
}

double Coordinates::step_to(const Estimate& from, size_t c, double value) const {
  const Slot& slot = slots_[c];
  const double now = from.parts[slot.component].p[slot.parameter];
  const Seed seed = seed_of(slot.role, now, unit_);
  if (slot.role == Role::probability) return log(value / now * (1 - now) / (1 - value));
  return seed.curvature == 0 ? (value - now) / seed.slope : log(max(value, 0.0) / now);
}

std::vector<std::vector<double>> Coordinates::jacobian(const Estimate& at) const {
  std::vector<std::vector<double>> rows;
  rows.reserve(size_);
  Estimate slopes = at;
  for (int c = 0; std::cmp_less(c, size_); ++c) {
    for (size_t k = 0; k < model_.size(); ++k) {
      for (int j = 0; j < kMaxParameters; ++j) {
        slopes.parts[k].p[j] =
            index_[k][j] == c ? seed_of(slots_[c].role, at.parts[k].p[j], unit_).slope : 0;
      }
      double& slope = slopes.parts[k].weight = 0;
      for (size_t l = 0; l < model_.size() && free_share(at, k) > 0; ++l) {
        if (of_weight(l) == c) slope = at.parts[k].weight * ((k == l ? 1 : 0) - free_share(at, l));
      }
    }
    slopes.zero_weight = c == zero_ ? at.zero_weight * (1 - at.zero_weight) : 0;
    rows.push_back(model_.flatten(slopes));
  }
  return rows;
}

}  // namespace mixwell
