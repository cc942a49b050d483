#include "fit/rule.hpp"

#include <algorithm>

#include "distribution/flat.hpp"
#include "distribution/roots.hpp"

namespace mixwell {
namespace {

// Whether the density is infinite at an end that the fit chose, or that an observation lies on.
bool has_pole(const Component& component, const Parameters& p, const Dataset& data,
              bool zero_is_atom) {
  Prepared law;
  component.family->prepare(p.data(), law);
  const Interval domain = component.domain();
  const Rows* exact = data.exact();
  for (const auto& [end, given] :
       {std::pair{law.support.lower, domain.lower}, std::pair{law.support.upper, domain.upper}}) {
    double height = 0;
    if (is_finite(end)) component.family->density(law, true, &end, &height, 1);
    if (height < kInf) continue;
    if (exact && std::ranges::binary_search(exact->x, end) && !(end == 0 && zero_is_atom))
      return true;
    const bool fixed = next_up(end) >= given && next_down(end) <= given;
    for (int j = 0; !fixed && j < component.family->size; ++j) {
      const Interval limits = component.limits(j);
      if (p[j] < limits.lower || p[j] > limits.upper) return true;
      if (component.parameter(j).role == Role::tilt && component.is_free(j)) return true;
    }
  }
  return false;
}

}  // namespace

std::array<double, 3> quartiles(const Component& component, const Parameters& p) {
  const Flat law(*component.family, p);
  std::array<double, 3> x{0.25, 0.5, 0.75};
  if (component.family->quantile) {
    law.invert(false, std::array(x), x.data());
    return x;
  }
  std::array<Root, 3> roots{{{x[0]}, {x[1]}, {x[2]}}};  // a table would cost more than it saves
  (law.has_atoms ? find_atoms : find_roots)(law, law.bulk(), false, roots);
  return {roots[0].x, roots[1].x, roots[2].x};
}

bool is_spike(const Component& component, const Parameters& p, const Dataset& data) {
  bool can_narrow = false;
  for (int j = 0; j < component.family->size; ++j) {
    const Role role = component.parameter(j).role;
    can_narrow |= component.is_free(j) &&
                  (role == Role::scale || role == Role::shape || role == Role::log_location);
  }
  if (!can_narrow || !component.is_continuous()) return false;
  const auto [lower, median, upper] = quartiles(component, p);
  const Points values(data.typical().x.data(), data.typical().size);
  const size_t above = rank_in(values, median);
  const size_t at =
      above > 0 && median - values[above - 1] < values[above] - median ? above - 1 : above;
  const double gap = min(at > 0 ? values[at] - values[at - 1] : kInf,
                         at + 1 < values.size() ? values[at + 1] - values[at] : kInf);
  return is_finite(gap) && upper - lower < 1e-3 * gap;
}

void judge(const Model& model, const Dataset& data, Peak& peak) {
  peak.admissible = true;
  double weight = 0, mean = 0, poles = 0;
  std::array<double, kMaxComponents> log_spread;
  for (size_t k = 0; k < model.size(); ++k) {
    const Component& component = model.components[k];
    const Parameters& p = peak.estimate.parts[k].p;
    if (model.size() > 1 && component.free_count() > 0) {
      peak.admissible &= peak.shares[k].count >= component.free_count() + kSpareCount;
    }
    if (!component.is_continuous()) continue;
    peak.admissible &= !has_pole(component, p, data, model.has_atom_at_zero());
    for (int j = 0; j < component.family->size; ++j) {
      poles += component.is_against_pole(j, p[j]) ? 1 : 0;
    }
    if (model.size() == 1) continue;
    const auto [lower, median, upper] = quartiles(component, p);
    log_spread[k] = log(min(max(upper - lower, kTiny), kHuge));
    weight += peak.shares[k].count, mean += peak.shares[k].count * log_spread[k];
  }
  peak.score = peak.value - kPolePenalty * poles, peak.at_pole = poles > 0;
  for (size_t k = 0; weight > 0 && k < model.size(); ++k) {
    if (!model.components[k].is_continuous()) continue;
    peak.score -=
        kSpreadPenalty * square(log_spread[k] - mean / weight) / peak.shares[k].distinct();
  }
  if (is_nan(peak.score)) peak.admissible = false, peak.score = -kInf;
}

void rank(std::vector<Peak>& peaks) {
  if (peaks.size() < 2) return;  // a stable sort allocates even then
  std::ranges::stable_sort(peaks, std::greater{},
                           [](const Peak& peak) { return std::pair{peak.admissible, peak.score}; });
}

void sort_components(const Model& model, Peak& peak) {
  if (model.size() == 1) return;
  std::vector<std::array<double, 3>> keys;  // the median, then what breaks its ties
  for (size_t k = 0; k < model.size(); ++k) {
    const Parameters& p = peak.estimate.parts[k].p;
    const auto [lower, median, upper] = quartiles(model.components[k], p);
    const bool counts = model.components[k].is_counts();
    keys.push_back(
        {median, counts ? Flat(*model.components[k].family, p).moments().mean : 0, upper - lower});
  }
  for (size_t k = 0; k < model.size(); ++k) {
    for (size_t l = k + 1; l < model.size(); ++l) {
      if (!model.components[k].interchangeable_with(model.components[l]) || !(keys[l] < keys[k]))
        continue;
      std::swap(keys[k], keys[l]), std::swap(peak.shares[k], peak.shares[l]);
      std::swap(peak.estimate.parts[k], peak.estimate.parts[l]);
    }
  }
}

}  // namespace mixwell
