// Deterministic starting values. Each is a way to share the data among the components, from which
// every family makes its own rough estimates.
#pragma once

#include <optional>

#include "fit/climb.hpp"

namespace mixwell {

// The weight that each component has at each typical value.
using Allocation = std::vector<std::vector<double>>;

Allocation allocate(const Model& model, const Estimate& estimate, const Rows& values);

// Nothing if the component has too few distinct values to go on.
std::optional<Parameters> estimate_component(const Component& component, const Rows& values,
                                             const std::vector<double>& weights);

// If ties leave `part` too narrow, it borrows a little from the `whole` that it was cut from.
std::optional<Parameters> estimate_from_part(const Component& component, const Rows& values,
                                             std::vector<double> part,
                                             const std::vector<double>& whole);

// The part of `weights` that lies between two fractions of their running sum.
std::vector<double> stretch(const std::vector<double>& weights, double from, double to);

// Gives each component in turn its weight's worth of the values, ascending or descending.
std::optional<Estimate> partition_start(const Model& model, const Dataset& data, Estimate weights,
                                        bool descending);

// Exchanges the data of two components.
std::optional<Estimate> swapped_start(const Model& model, const Estimate& estimate,
                                      const Rows& values, size_t a, size_t b);

// From a distribution, or a map of some parameters.
Estimate read_start(const Model& model, const Dataset& data, const Value& start);

}  // namespace mixwell
