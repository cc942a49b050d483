// The deterministic global search. The best fits with a component less seed those with all of
// them, and stand for the boundary on which that component adds nothing.
#pragma once

#include "multivariate/fit/structure.hpp"

namespace mixwell {

struct Summits {
  // Distinct, and ranked by the rule. The first may have fewer components than the model.
  std::vector<Summit> found;
  int collapsed = 0, otherwise = 0;  // how the starts with all the components ended
};

Summits search_summits(const Structure& structure, const Table& table, size_t count,
                       int iterations);

// Converges fully, parameters without derivatives included.
Summit polish(const Structure& structure, const Table& table, Summit from, int iterations,
              std::span<const Summit> known = {});

}  // namespace mixwell
