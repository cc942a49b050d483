// What the operations on several variables share.
#pragma once

#include "api/operations.hpp"
#include "multivariate/fit/joint_fit.hpp"

namespace mixwell {

// The model, data and law of a fit's record.
struct JointFitted {
  explicit JointFitted(const Value& record);

  // Nothing unless every variable is a count.
  [[nodiscard]] std::optional<double> saturated_log_likelihood() const;

  JointModel model;
  Table table;
  JointLaw law;
};

// Checks a saved record, and builds its distributions.
Value restore_joint_fit(const Value& saved);

std::string title_of(const Joint& law);
std::string summarise(const Joint& law);
std::string summarise_joint_fit(const Value& record);

}  // namespace mixwell
