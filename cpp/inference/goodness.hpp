// How far the data lie from a fitted law.
#pragma once

#include <optional>

#include "inference/bootstrap.hpp"
#include "math/sort.hpp"

namespace mixwell {

struct Discrepancy {
  double kolmogorov_smirnov, anderson_darling, cramer_von_mises;
  double quantile_rmse;  // NaN if no row has two finite ends
};

// Compares the data's probability transforms with the uniform law. A censored row or an atom is
// spread evenly over its range of probabilities, and a truncated row is judged by its own law.
Discrepancy discrepancy(const Distribution& law, const Observations& data, bool with_rmse = true);

// That figure alone, for data that Observations::tallied gave.
double quantile_rmse(const Distribution& law, const Observations& tallied);

struct CountFit {
  Tally sample;
  double saturated_log_likelihood, deviance;
  double chi_square, degrees_of_freedom, p_value;
};

// Nothing unless the law and the data are exact counts, with one truncation for all rows.
std::optional<CountFit> count_fit(const Fitted& fit);

// With no replicates there are no bootstrap p-values.
Value goodness_of_fit(const Fitted& fit, Resampling resampling);

}  // namespace mixwell
