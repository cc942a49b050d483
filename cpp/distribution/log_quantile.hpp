#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// The quantile, or with `upper` the isf, at probabilities given by their logs.
void log_quantile(const Distribution& law, bool upper, Points log_p, double* out);

}  // namespace mixwell
