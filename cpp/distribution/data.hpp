// Checks on the data that users pass.
#pragma once

#include "base/value.hpp"
#include "math/sort.hpp"

namespace mixwell {

// Refuses missing (NaN) and infinite values, saying where the first is. `way_out` continues the
// advice to remove them.
void check_finite(Points values, std::string_view way_out = "");

// Refuses weights that are not one finite, non-negative number per value.
void check_weights(Points weights, size_t count);

// With no weights, each value counts once.
double total_weight(Points values, Points weights);

// The distinct values of a non-empty, finite sample. `weights` may be null.
Tally checked_tally(const Value& values, const Value& weights = {});

}  // namespace mixwell
