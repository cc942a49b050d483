// Maximum likelihood, from observations to a result.
#pragma once

#include <optional>

#include "fit/climb.hpp"

namespace mixwell {

struct FitOptions {
  Value start;  // null, a distribution, or a map of some parameters
  int iterations = 500;
  std::optional<Estimate> exact_start;
  const Dataset* dataset = nullptr;  // of the same data, where many models share one
};

struct Criteria {
  double aic, aicc, bic, bicc, icl;
};

// BICc is BIC plus `relief`; `doubt` is that of Surface.
Criteria information_criteria(double log_likelihood, double k, double n, double relief,
                              double doubt);

struct Fit {
  Model model;
  Estimate estimate;
  Law law;
  double log_likelihood = kNaN, nobs = 0, score = kNaN;
  size_t missing = 0;
  int n_free = 0;
  bool boundary = false, admissible = true, at_pole = false;
  std::vector<std::string> notes;  // what a boundary fit reduces to, and other cautions
  Criteria criteria{};
  std::vector<double> errors;  // 0 for held parameters, NaN where none can be given
  Matrix covariance;
  std::vector<Peak> others;  // the local maxima not chosen

  [[nodiscard]] const char* status() const { return boundary ? "boundary" : "converged"; }
};

Criteria criteria_of(const Fit& fit, double doubt);

// From the observed information at the climber's last peak by the delta method, which is exact at a
// maximum.
void add_covariance(const Climber& climber, Fit& fit);

// Fits each candidate (see Model::read) and keeps the likeliest.
Fit fit_mle(std::span<const Model> candidates, const Observations& data,
            const FitOptions& options = {});

inline const char* status_of(Failure failure) {
  return std::array{"invalid_data", "degenerate", "not_converged"}[static_cast<size_t>(failure)];
}

// These refuse data that the model cannot take: the first only for lying outside its support.
void check_support(const Model& model, const Dataset& data);
void check_data(const Model& model, const Dataset& data);

Dataset dataset_for(const Model& model, const Observations& data);

}  // namespace mixwell
