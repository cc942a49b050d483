// Starts for a model, from a fit of all its components but one.
#pragma once

#include "fit/starts.hpp"

namespace mixwell {

enum class Splits : std::uint8_t { all, side_by_side, nested };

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

}  // namespace mixwell
