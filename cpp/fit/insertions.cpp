#include "fit/insertions.hpp"

#include <algorithm>

#include "distribution/evaluate.hpp"
#include "fit/rule.hpp"

namespace mixwell {

Insertions::Insertions(const Model& model, size_t added, const Model& smaller,
                       const Estimate& parent, const Dataset& data)
    : model_(model),
      smaller_(smaller),
      added_(added),
      parent_(parent),
      data_(data),
      allocation_(allocate(smaller, parent, data.typical())) {}

Estimate Insertions::with_new_part(Estimate estimate, const Estimate::Part& part) const {
  estimate.parts.insert(estimate.parts.begin() + static_cast<std::ptrdiff_t>(added_), part);
  for (Estimate::Part& each : estimate.parts) each.weight = max(each.weight, 1e-3 / data_.total);
  model_.constrain(estimate);
  return estimate;
}

std::vector<std::optional<Estimate>> Insertions::splits(Splits which) const {
  struct Cut {
    double from, to, taken;
    bool mirrored;  // between like components it repeats an earlier cut
  };
  static constexpr Cut kCuts[] = {
      {0, 0.5, 1, false},       {0, 0.15, 1, false},       {0.85, 1, 1, false},
      {0.25, 0.75, 0.7, false}, {0.05, 0.95, 0.95, false}, {0.5, 1, 1, true},
  };
  const Rows& values = data_.typical();
  const Component& added = model_.components[added_];
  std::vector<std::optional<Estimate>> starts;
  starts.reserve(smaller_.size() * std::size(kCuts));
  for (size_t k = 0; k < smaller_.size(); ++k) {
    const Component& old = smaller_.components[k];
    const std::vector<double>& whole = allocation_[k];
    if (old.is_point_mass() || !(kernels().sum(whole.data(), whole.size()) > 0)) continue;
    for (const auto& [from, to, taken, mirrored] : kCuts) {
      if (which == (taken < 1 ? Splits::side_by_side : Splits::nested)) continue;
      if (mirrored && old.family == added.family && old.free_count() == added.free_count())
        continue;
      std::vector<double> part = stretch(whole, from, to), rest = whole;
      const Interval domain = added.domain();
      for (size_t i = 0; i < rest.size(); ++i) {
        if (values.x[i] >= domain.lower && values.x[i] <= domain.upper) rest[i] -= taken * part[i];
      }
      const auto fresh = estimate_from_part(added, values, std::move(part), whole);
      // A risk acts on all units, not only on those that it claimed.
      const auto kept = model_.is_competing() || added.is_point_mass()
                            ? parent_.parts[k].p
                            : estimate_from_part(old, values, std::move(rest), whole);
      starts.emplace_back();
      if (!fresh || !kept) continue;
      Estimate start = parent_;
      const double weight = parent_.parts[k].weight * taken * (to - from);
      start.parts[k] = {parent_.parts[k].weight - weight, *kept};
      starts.back() = with_new_part(std::move(start), {weight, *fresh});
    }
  }
  return starts;
}

std::optional<Estimate> Insertions::background() const {
  const Rows& values = data_.typical();
  const auto p = estimate_component(model_.components[added_], values, values.weights);
  if (!p) return {};
  Estimate start = parent_;
  for (size_t k = 0; k < smaller_.size(); ++k) {
    const auto core =
        estimate_component(smaller_.components[k], values, stretch(allocation_[k], 0.1, 0.9));
    start.parts[k] = {0.7 * parent_.parts[k].weight, core.value_or(parent_.parts[k].p)};
  }
  return with_new_part(std::move(start), {0.3, *p});
}

std::vector<std::optional<Estimate>> Insertions::scattered(size_t first, size_t count) const {
  constexpr double kPlastic = 1.324717957244746;  // its powers spread points evenly in a square
  const Rows& values = data_.typical();
  const double narrowest = min(max(4 / data_.total, 0.02), 0.3);
  std::vector<std::optional<Estimate>> starts;
  for (size_t term = first; term < first + count; ++term) {
    const auto fraction = [&](double step) {
      const double x = static_cast<double>(term + 1) * step;
      return x - floor(x);
    };
    const double width = narrowest * exp(fraction(1 / kPlastic) * log(0.8 / narrowest));
    const double from = min(max(fraction(1 / square(kPlastic)) - width / 2, 0.0), 1 - width);
    const auto p = estimate_component(model_.components[added_], values,
                                      stretch(values.weights, from, from + width));
    if (!p) continue;
    Estimate start = parent_;
    for (Estimate::Part& part : start.parts) part.weight *= 1 - 0.7 * width;
    starts.emplace_back(with_new_part(std::move(start), {0.7 * width, *p}));
  }
  return starts;
}

// A Poisson scan statistic over runs of neighbouring values, less the rule's penalty for a
// component as narrow as the run.
std::vector<Insertions::Window> Insertions::scan() const {
  const Rows& values = data_.typical();
  const size_t n = values.size;
  const bool counts = model_.is_counts();
  const Law law = smaller_.distribution(parent_);
  std::vector<double> through(n), before(n), passed(n + 1);
  evaluate(*law, Function::cdf, {values.x.data(), n}, through.data());
  if (law->has_atoms) evaluate(*law, Function::pmf, {values.x.data(), n}, before.data());
  for (size_t i = 0; i < n; ++i)
    before[i] = through[i] - before[i], passed[i + 1] = passed[i] + values.weights[i];
  double log_spread = 0;
  for (size_t k = 0; !counts && k < smaller_.size(); ++k) {
    const auto [lower, median, upper] = quartiles(smaller_.components[k], parent_.parts[k].p);
    log_spread += upper > lower ? parent_.parts[k].weight * log(upper - lower) : 0;
  }

  const Component& added = model_.components[added_];
  const bool single = counts || added.is_point_mass();
  const double needed = added.free_count() + kSpareCount;
  std::vector<Window> windows;
  std::vector<double> ratios, widths;
  windows.reserve(3 * n), ratios.reserve(3 * n), widths.reserve(3 * n);
  for (size_t size = single ? 1 : 2; size <= std::max<size_t>(n / 3, 3); size += 1 + size / 3) {
    for (size_t first = 0; first + size <= n;) {
      const size_t last = first + size - 1;
      // A run that ends on two observations is narrower than the stretch that it stands for.
      const double widening = single ? 1 : 1 + 2 / static_cast<double>(size - 1);
      const double count = passed[last + 1] - passed[first];
      const double expected = max(data_.total * (through[last] - before[first]) * widening, 1e-12);
      if (count - expected > max(0.7 * needed, sqrt(expected))) {
        windows.push_back({first, last, count, expected, 0});
        ratios.push_back(count / expected);
        widths.push_back(0.45 * widening * (values.x[last] - values.x[first]));
      }
      first = last + 1 == n ? n : std::min(first + 1 + size / 6, n - size);
    }
  }
  kernels().log(ratios.data(), ratios.data(), ratios.size());
  kernels().log(widths.data(), widths.data(), widths.size());
  for (size_t i = 0; i < windows.size(); ++i) {
    auto& [first, last, count, expected, gain] = windows[i];
    gain = count * ratios[i] - (count - expected);
    if (!single)
      gain -= kSpreadPenalty * square(widths[i] - log_spread) /
              (1.3 * static_cast<double>(last - first + 1));
  }
  return windows;
}

std::vector<Insertions::Bump> Insertions::bumps(bool thorough, double least_gain) const {
  const Rows& values = data_.typical();
  const size_t count = thorough ? 10 : 4;
  std::vector<Window> windows = scan();
  std::erase_if(windows, [&](const Window& window) { return !(window.gain >= least_gain); });
  std::vector<Bump> found;
  for (size_t tried = 0; tried < 2 * count && found.size() < count && !windows.empty(); ++tried) {
    const Window best = *std::ranges::max_element(windows, {}, &Window::gain);
    std::erase_if(windows, [&](const Window& other) {  // those that would lead to the same peak
      const size_t first = std::max(other.first, best.first),
                   last = std::min(other.last, best.last);
      const size_t span = std::max(other.last, best.last) - std::min(other.first, best.first) + 1;
      return last >= first && 5 * (last - first + 1) >= (thorough ? 4 : 2) * span;
    });
    std::vector<double> weights(values.size);
    std::copy(&values.weights[best.first], &values.weights[best.last] + 1, &weights[best.first]);
    const auto p = estimate_component(model_.components[added_], values, weights);
    if (!p) continue;
    const double weight = min(max(best.count - best.expected, best.count / 3) / data_.total, 0.9);
    Estimate start = parent_;
    for (size_t k = 0; k < smaller_.size(); ++k) {
      // A component that had stretched to reach a lone cluster lets go of it.
      std::vector<double> rest = allocation_[k];
      for (size_t i = best.first; i <= best.last; ++i) rest[i] *= best.expected / best.count;
      const bool at_end = best.first == 0 || best.last + 1 == values.size;
      const auto released =
          at_end ? estimate_component(smaller_.components[k], values, rest) : std::nullopt;
      start.parts[k] = {parent_.parts[k].weight * (1 - weight),
                        released.value_or(parent_.parts[k].p)};
    }
    found.push_back({with_new_part(std::move(start), {weight, *p}), best.gain});
  }
  return found;
}

}  // namespace mixwell
