#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// The law that a description, or a handle, stands for: the inverse of describe().
Law build_law(const Value& description);

// Refuses an unknown name or that of a composite.
const Family& flat_family(const Value& name);

std::vector<std::string> composite_names();

}  // namespace mixwell
