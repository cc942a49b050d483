// The operations of mw_call. Each takes a map of arguments and gives a tree.
#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// Each composite takes up to two levels of a tree.
inline constexpr size_t kMaxTreeDepth = 2 * kMaxDepth + 8;

struct Operation {
  std::string_view name;
  Value (*run)(const Value& arguments);
};

std::span<const Operation> engine_operations();
std::span<const Operation> distribution_operations();
std::span<const Operation> fit_operations();
std::span<const Operation> inference_operations();
std::span<const Operation> multivariate_operations();
std::span<const Operation> multivariate_fit_operations();

Value run_operation(std::string_view name, const Value& arguments);

inline uint64_t read_seed(const Value& arguments) {
  return arguments["seed"].integer(0, INT64_MAX);
}

}  // namespace mixwell
