// Data in several variables as the user gave them, and what can be summed straight from them.
#pragma once

#include <functional>

#include "multivariate/joint.hpp"

namespace mixwell {

// From a map of `rows` (one after another), `columns`, and perhaps `names` and `weights`.
struct Cases {
  explicit Cases(const Value& data);
  Cases(Variables variables, Points rows, Points weights)
      : variables(std::move(variables)), rows(rows), weights(weights) {}

  [[nodiscard]] size_t size() const { return rows.size() / variables.size; }
  [[nodiscard]] Points row(size_t i) const {
    return rows.subspan(i * variables.size, variables.size);
  }
  [[nodiscard]] double weight(size_t i) const { return weights.empty() ? 1 : weights[i]; }

  Variables variables;
  Array rows, weights;
};

// The cases that count: those with weight and with no missing value.
class CompleteCases {
 public:
  // Refuses empty and infinite data, and missing values unless their rows are to be dropped.
  CompleteCases(const Cases& cases, bool drop_missing);

  [[nodiscard]] double weight(size_t i) const {
    return missing > 0 && has_missing(i) ? 0 : cases_.weight(i);
  }

  // About the weighted mean, with the divisor `total`.
  [[nodiscard]] Matrix covariance() const;
  [[nodiscard]] double log_likelihood(const Joint& law) const;

  // Up to kBlock rows, padded to whole tiles. The heaviest stands in for those that do not count.
  [[nodiscard]] ColumnStore block(size_t first, Block& weights) const;
  [[nodiscard]] double most_weight() const { return weight(heaviest_); }

  double total = 0;
  size_t missing = 0;

 private:
  [[nodiscard]] bool has_missing(size_t i) const;

  const Cases& cases_;
  size_t heaviest_ = 0;
};

// Refuses the variance of a variable that is not constant, if a double cannot work with it.
void check_variance(const Variables& variables, size_t j, double variance);

// Calls add(first, scratch, lanes) at every `block`-th row, and totals the `count` sums that it
// keeps in lanes.
Vector sum_in_lanes(size_t rows, size_t block, size_t count, size_t scratch_size,
                    const std::function<void(size_t, double*, double*)>& add);

}  // namespace mixwell
