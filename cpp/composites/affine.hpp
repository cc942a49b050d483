#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// shift + scale * X. A shift or scaling of one of these folds into it. If the two are fractions
// over a whole `divisor`, dividing comes last, so that the atom 3 over 10 is 0.3 and not 0.1 * 3.
Law shifted_and_scaled(const Law& parent, double shift, double scale, double divisor = 1);

}  // namespace mixwell
