// A sample of counts, divided among the classes of a mixture.
#pragma once

#include "composites/mixture.hpp"
#include "math/sort.hpp"

namespace mixwell {

struct CountClasses {
  std::vector<std::vector<double>> counts;                  // of each class at each value
  double log_likelihood = 0, saturated_log_likelihood = 0;  // with the classes taken as known
};

// Divides each value's frequency by its posterior, rounding by largest remainder.
CountClasses split_counts(const Mixture& mixture, const Tally& sample);

struct CountSummary {
  double size, mean, variance, mode;  // the variance has divisor n - 1
  std::array<double, 3> quartiles;    // half a step up where the cdf equals the level exactly
};

CountSummary summarise_counts(Points values, Points counts);

}  // namespace mixwell
