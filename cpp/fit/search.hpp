// The deterministic global search. The best fits with a component less seed those with all of
// them, and also stand for the boundary on which that component adds nothing.
#pragma once

#include "fit/climb.hpp"

namespace mixwell {

struct SearchResult {
  std::vector<Peak> peaks;  // distinct, and ranked by the rule

  // How the broad starts ended that reached no peak of their own.
  int tied = 0, lost = 0, unfinished = 0;
  double tied_value = kNaN;
};

SearchResult search(Climber& climber, int iterations);  // for its model and data

// Climbs from one start only.
SearchResult search_from(const Model& model, const Dataset& data, Estimate start, int iterations);

}  // namespace mixwell
