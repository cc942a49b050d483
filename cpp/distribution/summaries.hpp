// Summaries that any law has, beyond those that families know in closed form.
#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// Whether every value is a whole number.
bool is_counts(const Distribution& law);

// E |X - mean|
double mean_absolute_deviation(const Distribution& law);

}  // namespace mixwell
