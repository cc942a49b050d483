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
  double total = 0;  // the weight of the rows
  size_t missing = 0;
  Criteria criteria{};
};

// A `start` other than null replaces the global search.
JointFit fit_joint(const JointModel& model, const Table& table, const JointLaw& start,
                   int iterations);

// One plain normal in closed form, with no table. Gives nothing for other models, and for data that
// are too nearly degenerate.
std::optional<JointFit> fit_one_normal(const JointModel& model, const Cases& cases);

double log_likelihood(const Joint& law, const Table& table);

// Of the parameters of a fitted law, from the observed information. Held parameters get 0; whole
// numbers, ends and knots get NaN, and in a boundary fit so do all that are free.
Matrix parameter_covariance(const JointModel& model, const Table& data, const JointLaw& law,
                            bool boundary);

}  // namespace mixwell
