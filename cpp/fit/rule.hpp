// The rule that chooses among local maxima. Mixture likelihoods are unbounded, and real data have
// spurious maxima: a narrow component on a few close points. docs/fitting.md states the rule.
#pragma once

#include "fit/climb.hpp"

namespace mixwell {

inline constexpr double kSpreadPenalty = 4;
inline constexpr double kSpareCount = 0.95;  // what a component needs beyond its parameter count

// For a shape that stops just short of an infinite density, with the support's end on a point.
inline constexpr double kPolePenalty = 5;

std::array<double, 3> quartiles(const Component& component, const Parameters& p);

// Sets the peak's score, and whether it is admissible or pressed against a pole.
void judge(const Model& model, const Dataset& data, Peak& peak);

// Puts the preferred peak first.
void rank(std::vector<Peak>& peaks);

// Orders interchangeable components by their medians.
void sort_components(const Model& model, Peak& peak);

// Whether a component has made itself far narrower than the spacing of the data. One free
// parameter is enough for that if values are tied where it is anchored, as zeros are for an
// Exponential.
bool is_spike(const Component& component, const Parameters& p, const Dataset& data);

}  // namespace mixwell
