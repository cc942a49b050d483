// A fit as plain data: what front ends hold, and what is saved.
#pragma once

#include "fit/fit.hpp"

namespace mixwell {

// `description` is that of the model. The front end adds the data.
Value fit_record(const Fit& fit, Value description);

// Checks a saved record, and builds its distribution.
Value restore_fit_record(const Value& saved);

// The model and estimate of a record.
struct Fitted {
  explicit Fitted(const Value& record);

  Model model;
  Estimate estimate;
};

// From a map with every parameter of the model; other entries are ignored.
Estimate estimate_from(const Model& model, const Value& parameters);

}  // namespace mixwell
