// A variable on the scale on which it is a standard normal.
#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// Phi^-1(F(x)) and its inverse, on at most kBlock points. Both work from the smaller tail.
void normal_scores(const Distribution& law, Points x, double* out);
void from_normal_scores(const Distribution& law, Points z, double* out);

// The law of a continuous variable whose normal score under `parent` has this mean and sd: a
// margin of a Gaussian copula once other variables are known.
Law copula_conditional(Law parent, double mean, double sd);

}  // namespace mixwell
