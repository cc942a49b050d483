// SHA-256 of results, as 64 hexadecimal digits; docs/reproducibility.md defines what is hashed.
#pragma once

#include "base/value.hpp"

namespace mixwell {

// These three count every NaN as the same, since R's NA is one with a payload.
std::string fingerprint_of_values(Points values);
std::string fingerprint_of_distribution(const Value& distribution);
std::string fingerprint_of_fit(const Value& record);

// Of the leaves of a tree in order, untouched: numbers and flags as doubles, text as UTF-8 and
// distributions as their JSON. A front end can make the same bytes from what it was given.
std::string fingerprint_of_leaves(const Value& tree);

}  // namespace mixwell
