#include "multivariate/fit/copula_margin.hpp"

#include <algorithm>

#include "distribution/flat.hpp"
#include "fit/fit.hpp"

namespace mixwell {

CopulaMargin::CopulaMargin(Model given, const Table& table, size_t j, size_t first)
    : model(std::move(given)),
      first(first),
      coordinates_(model, table.sd[j]),
      label_(table.variables.label(j)) {
  require(!model.zero_inflated && std::ranges::all_of(model.components, &Component::is_continuous),
          "a Gaussian copula needs continuous margins, but that of ", label_, " is ",
          model.title());
  try {
    Fit alone = fit_mle({&model, 1}, table.column(j));
    origin_ = std::move(alone.estimate);
    if (alone.boundary && model.size() > 1) notes_ = std::move(alone.notes);
  } catch (const Error& error) {
    throw Error(error.failure, text("for ", label_, ", ", error.what()));
  }
  ranges.resize(size());
  for (size_t c = 0; const Coordinates::Slot& slot : coordinates_.slots()) {
    // Near its cap a shape has next to no gradient, and could never come back.
    double& value = origin_.parts[slot.component].p[slot.parameter];
    if (slot.role == Role::shape && value >= kCap) value = 1e3;
    const auto step_to = [&](double limit) {
      return is_finite(limit) ? coordinates_.step_to(origin_, c, limit) : limit;
    };
    ranges[c] = {step_to(slot.limits.lower), step_to(slot.limits.upper)};
    ++c;
  }
}

Law CopulaMargin::law(const Vector& theta, size_t c, double change) const {
  Vector steps(theta.data() + first, theta.data() + first + size());
  if (change != 0) steps[c] += change;
  Estimate moved;
  coordinates_.move(origin_, steps.data(), moved);
  for (size_t k = 0; k < model.size(); ++k) {
    if (!valid_parameters(*model.components[k].family, moved.parts[k].p.data())) return nullptr;
  }
  return model.distribution(moved);
}

void CopulaMargin::write(const Distribution& law, Vector& theta) const {
  require(law.family() == model.distribution(origin_)->family(), "the start's margin of ", label_,
          " must be ", model.title(), ", as the model's is");
  Vector values;
  for (const Named& parameter : law.parameters()) values.push_back(parameter.value);
  const Estimate target = model.unflatten(values);
  for (size_t c = 0; c < coordinates_.slots().size(); ++c) {
    const Coordinates::Slot& slot = coordinates_.slots()[c];
    theta[first + c] =
        coordinates_.step_to(origin_, c, target.parts[slot.component].p[slot.parameter]);
  }
  double last = 0;  // the last free weight has no coordinate
  for (size_t k = model.size(); k-- > 0;) {
    if (coordinates_.free_share(origin_, k) == 0) continue;
    const double growth = log(target.parts[k].weight / origin_.parts[k].weight);
    coordinates_.of_weight(k) == Coordinates::kNone
        ? last = growth
        : theta[first + coordinates_.of_weight(k)] = growth - last;
  }
}

void CopulaMargin::add_notes(const Vector& theta, Names& notes) const {
  for (const std::string& note : notes_) notes.push_back(text("for ", label_, " alone, ", note));
  for (size_t c = 0; const Coordinates::Slot& slot : coordinates_.slots()) {
    const Component& part = model.components[slot.component];
    // The gain dwindles on the way to a cap, so a climb may stop somewhat short of it.
    const double slack = slot.role == Role::shape ? 4 : 0, t = theta[first + c];
    if (t <= ranges[c].lower || t >= ranges[c].upper - slack) {
      notes.push_back(
          limit_note(part, slot.parameter, text(part.parameter(slot.parameter).name, "_", label_)));
    }
    ++c;
  }
}

}  // namespace mixwell
