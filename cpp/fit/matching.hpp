#pragma once

#include "fit/model.hpp"
#include "fit/observations.hpp"

namespace mixwell {

// The member of a family whose leading L-moments, or ordinary moments, are those of the sample: as
// many as it has free parameters.
Law match_moments(const Model& model, const Observations& data, bool linear);

// The Categorical with the share of each value in the data.
Law observed_shares(const Observations& data);

// Unbiased.
LinearMoments sample_linear_moments(const Observations& data);

}  // namespace mixwell
