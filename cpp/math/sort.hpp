#pragma once

#include <span>
#include <vector>

namespace mixwell {

// Distinct values in ascending order, each with its total weight.
struct Tally {
  std::vector<double> values, weights;
};

// Values must be finite. With no weights each counts once; values of weight zero are left out.
Tally tally(std::span<const double> values, std::span<const double> weights = {});

}  // namespace mixwell
