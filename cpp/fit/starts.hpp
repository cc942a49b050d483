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

// Gives each component in turn its weight's worth of the values, ascending or descending.
std::optional<Estimate> partition_start(const Model& model, const Dataset& data, Estimate weights,
                                        bool descending);

enum class Splits : std::uint8_t { all, side_by_side, nested };

// The ways to add component `added` of a model to a fit of the others.
class Insertions {
 public:
  Insertions(const Model& model, size_t added, const Model& smaller, const Estimate& parent,
             const Dataset& data);

  // The new component takes a stretch of an old one: an end or a half; or, nested in it, the
  // middle.
  [[nodiscard]] std::vector<std::optional<Estimate>> splits(Splits which) const;

  // It spreads under all the others, which keep only their cores.
  [[nodiscard]] std::optional<Estimate> background() const;

  // It takes stretches of all the data, whose places and widths run through a low-discrepancy
  // sequence from term `first` on.
  [[nodiscard]] std::vector<std::optional<Estimate>> scattered(size_t first, size_t count) const;

  // It takes a cluster that the others explain poorly. `gain` foretells the rise in the score.
  struct Bump {
    Estimate start;
    double gain;
  };
  [[nodiscard]] std::vector<Bump> bumps(bool thorough, double least_gain) const;

  [[nodiscard]] const Allocation& allocation() const { return allocation_; }

 private:
  struct Window {
    size_t first, last;
    double count, expected, gain;
  };
  [[nodiscard]] std::vector<Window> scan() const;
  [[nodiscard]] Estimate with_new_part(Estimate estimate, const Estimate::Part& part) const;

  const Model &model_, &smaller_;
  size_t added_;
  const Estimate& parent_;
  const Dataset& data_;
  Allocation allocation_;
};

// Exchanges the data of two components.
std::optional<Estimate> swapped_start(const Model& model, const Estimate& estimate,
                                      const Rows& values, size_t a, size_t b);

}  // namespace mixwell
