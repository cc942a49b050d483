// Fits on the boundary of their model.
#pragma once

#include <optional>

#include "fit/climb.hpp"

namespace mixwell {

// A smaller model's peak as a point of the whole one. The missing component copies a like one and
// takes half its weight, or else has none. Nothing if held weights rule that out.
std::optional<Peak> embed(const Model& model, Reduction reduction, const Dataset& data);

// The ways in which a peak lies on a boundary, in words; none for an interior maximum.
std::vector<std::string> boundary_notes(const Model& model, const Peak& peak, const Dataset& data);

}  // namespace mixwell
