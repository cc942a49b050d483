// Summaries that any law has, beyond those that families know in closed form.
#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// E |X - mean|
double mean_absolute_deviation(const Distribution& law);

}  // namespace mixwell
