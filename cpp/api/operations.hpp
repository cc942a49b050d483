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

// A file makes its operations known by defining one of these.
struct Operations {
  explicit Operations(std::span<const Operation> table) noexcept : table(table), next(first) {
    first = this;
  }

  std::span<const Operation> table;
  const Operations* next;
  static constinit inline const Operations* first = nullptr;
};

Value run_operation(std::string_view name, const Value& arguments);

inline uint64_t read_seed(const Value& arguments) {
  return arguments["seed"].integer(0, INT64_MAX);
}

}  // namespace mixwell
