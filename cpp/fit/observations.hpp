// Data as the user gave them, row by row.
#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

struct Observations {
  // A row is exact where its two ends are equal, and otherwise lies in (lower, upper].
  Array lower, upper;  // the same array when all are exact
  Array weights;       // empty for all ones
  Array below, above;  // empty, or each row was observable only from `below` to `above`

  Observations() = default;
  explicit Observations(const Array& values) : lower(values), upper(values) {}

  // From an array, or a map with the arguments of mw.Observations.
  static Observations read(const Value& data);

  [[nodiscard]] size_t size() const { return lower.size(); }
  [[nodiscard]] bool all_exact() const { return lower.data() == upper.data(); }
  [[nodiscard]] double weight(size_t i) const { return weights.empty() ? 1 : weights[i]; }
  [[nodiscard]] bool is_missing(size_t i) const { return is_nan(lower[i]) || is_nan(upper[i]); }
  [[nodiscard]] double total() const;  // of the weights
  [[nodiscard]] Observations select(std::span<const size_t> rows) const;
  [[nodiscard]] Observations without_missing() const;
  // Plain values sorted, with ties merged. Censored or truncated rows stay as they are.
  [[nodiscard]] Observations tallied() const;
};

double log_likelihood(const Distribution& law, const Observations& data);

}  // namespace mixwell
