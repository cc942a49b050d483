// What a fit checks before it begins.
#include <algorithm>

#include "fit/fit.hpp"
#include "fit/rule.hpp"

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
  const bool covered = !model.is_counts() && std::ranges::any_of(domains, [&](Interval d) {
    return d.lower <= rows.x[0] && d.upper > rows.x.back();
  });
  double count = 0, example = kNaN;
  bool only_zeros = rows.kind == RowKind::exact;
  for (size_t i = 0; !covered && i < rows.size; ++i) {
    if (possible(i)) continue;
    count += rows.weight(i), only_zeros &= rows.x[i] == 0;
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
           "; a model with zero_inflated=True gives zeros their own weight");
  refuse("the data have ", counted(count, "value"), " outside the support, such as ", example, ": ",
         limit, "; remove them or choose another family");
}

}  // namespace

void check_support(const Model& model, const Dataset& data) {
  for (const Rows& rows : data.groups()) {
    if (!rows.truncation) check_rows(model, rows);
  }
}

void check_comparable(const Model& a, const Model& b) {
  require(a.is_counts() == b.is_counts(), "densities cannot be ranked against mass functions, as ",
          a.title(), " and ", b.title(),
          " would be; give only count models or only continuous ones");
  if (a.is_counts()) return;
  const bool density_at_zero =
      !b.zero_inflated && std::ranges::any_of(b.components, [](const Component& c) {
        return c.domain().lower <= 0 && c.domain().upper >= 0;
      });
  require(a.has_point_masses() == b.has_point_masses() && !(a.zero_inflated && density_at_zero),
          "densities cannot be ranked against point masses, as ", a.title(), " and ", b.title(),
          " would be; give every candidate that part, or none");
}

void check_data(const Model& model, const Dataset& data) {
  require(model.conflict.empty(), model.conflict);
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

}  // namespace mixwell
