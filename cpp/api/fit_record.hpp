// A fit as plain data: what front ends hold, and what is saved.
#pragma once

#include "inference/bootstrap.hpp"

namespace mixwell {

// `description` is that of the model. The front end adds the data.
Value fit_record(const Fit& fit, Value description);

// Checks a saved record, and builds its distribution.
Value restore_fit_record(const Value& saved);

Fitted fitted_from(const Value& record);

}  // namespace mixwell
