#pragma once

#include <array>
#include <span>
#include <vector>

namespace mixwell {

// Distinct values in ascending order, each with its total weight.
struct Tally {
  std::vector<double> values, weights;
};

// Values must be finite. With no weights each counts once; values of weight zero are left out.
Tally tally(std::span<const double> values, std::span<const double> weights = {});

// The same, but with no weights where all of them would be 1.
Tally lean_tally(std::span<const double> values, std::span<const double> weights = {});

// Sorts finite rows by their first entries, then their second, then their third.
void sort_rows(std::span<std::array<double, 3>> rows);

}  // namespace mixwell
