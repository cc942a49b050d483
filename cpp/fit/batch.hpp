#pragma once

#include "fit/fit.hpp"

namespace mixwell {

// Fits every record of a description with model, data, quantiles, and either `sizes` (records lie
// one after another) or `groups` and `group_count` (each row names its record). Gives the columns
// of a table with a row per record.
Value fit_many(const Value& arguments);

}  // namespace mixwell
