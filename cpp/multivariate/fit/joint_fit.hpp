// Maximum likelihood in several variables, from a table to a result.
#pragma once

#include "fit/fit.hpp"
#include "multivariate/fit/structure.hpp"

namespace mixwell {

inline constexpr int kJointIterations = 2000;
inline constexpr size_t kMaxParametersWithErrors = 2000;

struct JointFit {
  struct Maximum {
    JointLaw law;
    double log_likelihood, score;
    bool admissible;
  };

  Maximum best;
  std::vector<Maximum> others;
  Names notes;
  bool boundary = false;
  int n_free = 0;
  Criteria criteria{};
};

// A `start` other than null replaces the global search.
JointFit fit_joint(const JointModel& model, const Table& table, const JointLaw& start,
                   int iterations);

double log_likelihood(const Joint& law, const Table& table);

// Of the parameters of a fitted law, from the observed information. Held parameters get 0; whole
// numbers, ends and knots get NaN, and in a boundary fit so do all that are free.
Matrix parameter_covariance(const JointModel& model, const Table& table, const JointLaw& law,
                            bool boundary);

}  // namespace mixwell
