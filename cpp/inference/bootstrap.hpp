#pragma once

#include <functional>

#include "fit/fit.hpp"

namespace mixwell {

// A finished fit with its data: the subject of every inference.
struct Fitted {
  Model model;
  Estimate estimate;
  Observations data;  // without missing rows
  Law law;
  bool boundary;

  // The same fit to other data. Large samples have one clear maximum, so they start from this one.
  [[nodiscard]] Fit refit(const Observations& other) const;
};

struct Resampling {
  size_t replicates;
  uint64_t seed;
};

// The statistics of the replicates that succeeded, in order.
struct Replicates {
  std::vector<std::vector<double>> rows;
  size_t failed = 0;

  [[nodiscard]] std::vector<double> column(size_t i) const;
  // The share of statistic i at least as large as `observed`, counting the data as a replicate.
  [[nodiscard]] double p_value(size_t i, double observed) const;
};

// A parametric bootstrap over threads. Replicate i depends on the seed and i alone.
Replicates bootstrap(const Fitted& fit, Resampling resampling,
                     const std::function<std::vector<double>(const Observations&)>& statistics);

// Tests a fit against a larger model, whose statistic has no chi-square law when it adds a
// component.
Value likelihood_ratio_test(const Fitted& smaller, std::span<const Model> larger,
                            Resampling resampling);

}  // namespace mixwell
