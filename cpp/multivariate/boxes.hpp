// The probability that correlated standard normals lie in a box, lower < Z <= upper.
#pragma once

#include "multivariate/matrices.hpp"

namespace mixwell {

inline constexpr size_t kMaxLatticeVariables = 100;
inline constexpr double kExactBoxError = 1e-14;  // up to three variables

struct Chance {
  double value = 0, error = 0;
};

const Distribution& standard_normal();

// Two variables, for at most kBlock boxes.
void pair_probabilities(double rho, Columns lower, Columns upper, double* out);

// Any number of variables; those with no limits cost nothing. From four on, the lattice rule grows
// until its error is within the tolerance; an infinite tolerance takes one small, fixed rule.
Chance box_probability(const Matrix& correlation, Points lower, Points upper, double tolerance);

// Its log. With `deep`, which is slow, that outlasts underflow for up to three variables.
double log_box_probability(const Matrix& correlation, Points lower, Points upper, double tolerance,
                           bool deep);

Chance lattice_probability(Matrix correlation, Vector lower, Vector upper, double tolerance);

}  // namespace mixwell
