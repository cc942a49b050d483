// The families by name, and the rules for their parameters.
#pragma once

#include "base/value.hpp"
#include "kernels/kernels.hpp"

namespace mixwell {

std::span<const Family* const> families();

// By name or alias, in any letter case; null if there is none.
const Family* find_family(std::string_view name);

// What a parameter in this role must be, or null if `value` is that.
const char* unmet_requirement(Role role, double value);

// Refuses a value that the parameter cannot have. `label` is the name that the user knows it by.
void check_parameter(const Family& family, Role role, std::string_view label, double value);

bool valid_parameters(const Family& family, const double* parameters);

// Refuses a map of keywords that are unknown, repeated or too few.
void check_keywords(const Family& family, const Value& given);

// The flat vector, from one that may omit trailing defaults or from a map of keywords.
std::vector<double> read_parameters(const Family& family, const Value& given);

}  // namespace mixwell
