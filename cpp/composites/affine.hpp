#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// shift + scale * X. A shift or scaling of one of these folds into it.
Law shifted_and_scaled(const Law& parent, double shift, double scale);

}  // namespace mixwell
