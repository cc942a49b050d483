// What the charts of one and of several variables share in reading their arguments.
#pragma once

#include "api/operations.hpp"
#include "charts/scene.hpp"
#include "multivariate/joint.hpp"

namespace mixwell {

inline constexpr const char* kOtherData =
    "these fits have different data; pass the data to draw, or plot the fits' distributions";

// The names beyond the last of the kinds are other words for the density.
template <class Kinds>
Kinds read_kind(const Value& kind, std::span<const std::string_view> names, Kinds last) {
  const size_t i = kind.choice(names);
  return i > static_cast<size_t>(last) ? Kinds::density : static_cast<Kinds>(i);
}

// A subject is a map with a `distribution` or a `fit`, and perhaps a `label`.
const Value& law_in(const Value& subject);
std::string title_of_fit(const Value& fit);

// Those given, or else the subjects' own, numbered where they would be the same.
Names labels_of(const std::vector<Value>& subjects, const Names& own);

std::vector<Chart> charts_of_several_variables(const Value& arguments, const Scene& options);

}  // namespace mixwell
