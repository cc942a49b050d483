// The saved form of distributions and fits; docs/saving.md describes it.
#pragma once

#include "base/value.hpp"

namespace mixwell {

inline constexpr int kFormatVersion = 1;

// `content` is a map with the one entry "distribution" or "fit".
std::string to_json(const Value& content);

// Any JSON as a tree. A list of numbers becomes an array.
Value parse_json(const std::string& text);

// Gives back the content of `to_json`, with its distribution built. For several variables the entry
// is "joint" or "joint_fit".
Value from_json(const std::string& text);

}  // namespace mixwell
