#pragma once

#include "fit/climb.hpp"

namespace mixwell {

// Improves the parameters that have no derivative by a pattern search on the profile likelihood:
// whole numbers move over the integers, ends and knots over the observed values.
// It stops after about `passes` passes over the data.
void search_steps(Climber& climber, Peak& peak, size_t passes);

}  // namespace mixwell
