#pragma once

#include "base/value.hpp"
#include "math/sort.hpp"

namespace mixwell {

// From a number, the name of a rule, or null for the default rule.
double choose_bandwidth(const Tally& data, const Value& request);

}  // namespace mixwell
