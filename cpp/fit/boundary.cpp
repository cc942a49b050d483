#include "fit/boundary.hpp"

#include <algorithm>

#include "fit/starts.hpp"

namespace mixwell {
namespace {

void note_limits(const Model& model, size_t k, const Parameters& p,
                 std::vector<std::string>& notes) {
  const Component& component = model.components[k];
  for (int j = 0; j < component.family->size; ++j) {
    const Parameter& parameter = component.parameter(j);
    const auto [low, high] = component.limits(j);
    if (!component.is_free(j) || (p[j] < high && (p[j] > low || parameter.role == Role::count)))
      continue;
    const std::string name = model.names()[model.index_of(k, j)];
    if (component.is_against_pole(j, p[j])) {
      notes.push_back(text(
          name, " stopped at ", p[j],
          ", beyond which the density is infinite at an end of the "
          "support; there is no interior maximum, so consider method='lmom' or a simpler family"));
    } else if (parameter.at_cap && (p[j] >= high || parameter.role == Role::tilt)) {
      notes.push_back(text(name, " stopped at its cap of ", number_text(p[j], 3), ": ",
                           component.family->name, " reduces to ", parameter.at_cap));
    } else {
      notes.push_back(text(name, " is at its limit of ", number_text(p[j] < 1e-10 ? 0 : p[j], 3)));
    }
  }
}

// A risk so far beyond the data that it never acts.
std::optional<Parameters> absent_risk(const Model& model, size_t k, const Dataset& data) {
  const bool positive = model.components[k].domain().lower >= 0,
             late = model.kind == Model::Kind::minimum;
  Rows far = data.typical();
  const double centre = far.x[far.size / 2], factor = late ? kCap : 1 / kCap;
  for (size_t i = 0; i < far.x.size(); ++i) {
    const double z = (far.x[i] - centre) / data.unit;
    far.x[i] =
        positive ? abs(centre) * factor * (1 + z / 10) : far.x[i] + (late ? 1e3 : -1e3) * data.unit;
  }
  kernels().log(far.x.data(), far.log_x.data(), far.log_x.size());
  return estimate_component(model.components[k], far, far.weights);
}

// Any parameters that suit the data will do, so large data are merged first.
std::optional<Parameters> unused_part(const Component& component, const Dataset& data) {
  const auto estimate_from = [&](const Rows& values) {
    return estimate_component(component, values, values.weights);
  };
  return data.row_count() > 10'000 ? estimate_from(data.thinned(1000).typical())
                                   : estimate_from(data.typical());
}

}  // namespace

std::optional<Peak> embed(const Model& model, Reduction reduction, const Dataset& data) {
  const size_t k = reduction.removed;
  Peak peak = reduction.peak;
  peak.outcome = Outcome::reduced;
  peak.reduction = std::make_shared<const Reduction>(std::move(reduction));
  if (k == model.size()) return peak;
  const Component& missing = model.components[k];
  auto& parts = peak.estimate.parts;
  parts.insert(parts.begin() + static_cast<std::ptrdiff_t>(k), Estimate::Part{0});
  peak.shares.insert(peak.shares.begin() + static_cast<std::ptrdiff_t>(k), Surface::Share{});
  size_t twin = k;
  for (size_t l = 0; l < model.size() && !model.is_competing(); ++l) {
    bool fits = l != k && model.components[l].family == missing.family &&
                parts[l].weight > parts[twin].weight;
    for (int j = 0; j < missing.family->size; ++j)
      fits &= missing.is_free(j) || missing.held[j] == parts[l].p[j];
    if (fits) twin = l;
  }
  if (twin != k) {
    parts[twin].weight /= 2, parts[k] = parts[twin];
    if (model.has_held_weights() && model.size() > 2) return {};
  } else {
    const auto p = model.is_competing() ? absent_risk(model, k, data) : unused_part(missing, data);
    if (!p || model.has_held_weights()) return {};
    parts[k].p = *p;
    for (size_t l = 0; l < model.size(); ++l) {
      for (int i = 0; l != k && i < kMaxParameters; ++i) {
        const auto* shared = std::ranges::find(missing.shared, model.components[l].shared[i]);
        if (shared != missing.shared.end() && *shared != 0)
          parts[k].p[shared - missing.shared.begin()] = parts[l].p[i];
      }
    }
  }
  model.constrain(peak.estimate);
  return peak;
}

std::vector<std::string> boundary_notes(const Model& model, const Peak& peak, const Dataset& data) {
  std::vector<std::string> notes;
  std::vector<size_t> idle;
  const auto& parts = peak.estimate.parts;
  for (size_t k = 0; k < model.size(); ++k) {
    const Component& component = model.components[k];
    size_t twin = 0;
    while (model.components[twin].family != component.family ||
           !std::equal(parts[k].p.begin(), parts[k].p.begin() + component.family->size,
                       parts[twin].p.begin())) {
      ++twin;
    }
    const size_t before = notes.size();
    if (model.is_competing()) {
      if (peak.shares[k].count < 1e-6 * min(data.total, 1.0))
        notes.push_back(text("risk ", k + 1, " never acts"));
    } else if (parts[k].weight == 0) {
      notes.push_back(text("component ", k + 1, " has zero weight"));
    } else if (twin < k && parts[twin].weight > 0) {
      notes.push_back(text("components ", twin + 1, " and ", k + 1, " coincide"));
    }
    notes.size() > before ? idle.push_back(k) : note_limits(model, k, parts[k].p, notes);
  }
  const bool no_zeros = model.zero_inflated && peak.estimate.zero_weight == 0;
  if (no_zeros) notes.emplace_back("zero_weight is 0");
  if (no_zeros || !idle.empty()) {
    Model reduced = model;
    for (size_t i = idle.size(); i-- > 0;) reduced = reduced.without(idle[i]);
    reduced.zero_inflated &= !no_zeros;
    if (reduced.size() == 1) reduced.kind = Model::Kind::single;
    notes.push_back("the fit reduces to " + reduced.title());
  }
  if (notes.empty() && peak.outcome != Outcome::maximum) {
    notes.push_back(
        text("the likelihood is flat here: ", model.size() > 1 ? "components coincide, or " : "",
             "the data do not determine every parameter, as when a family runs towards a simpler "
             "limit"));
  }
  return notes;
}

}  // namespace mixwell
