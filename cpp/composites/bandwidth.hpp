#pragma once

#include "base/value.hpp"

namespace mixwell {

// From a number, the name of a rule, or null for the default rule.
// The data are a tally, or with no weights values in any order.
double choose_bandwidth(Points values, Points weights, const Value& request);

}  // namespace mixwell
