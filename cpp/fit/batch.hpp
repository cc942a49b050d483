#pragma once

#include "fit/fit.hpp"

namespace mixwell {

// Fits a model to every record, and gives the columns of a table with a row for each. The records
// are a list of `records`, or `data` with either `sizes` (they lie one after another) or `groups`
// and `group_count` (each row names its own).
Value fit_many(const Value& arguments);

}  // namespace mixwell
