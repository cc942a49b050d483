// The moves that the short and the long search share.
#pragma once

#include "multivariate/fit/structure.hpp"

namespace mixwell {

inline constexpr int kTrialSteps = 4;
inline constexpr double kClearGain =
    30;  // in log-likelihood: beyond what a few chance points can give

// Puts the preferred summit first, and drops the dead and the repeated.
void rank(std::vector<Summit>& summits, double total);

Summit climb(const Structure& structure, const Table& table, const Memberships& from, int steps);

// A step from each point with a component left out, ranked. None if that leaves only one.
std::vector<Summit> without_one(const Structure& structure, const Table& table,
                                const Summit& summit);

// The least weight with which to start a new component k.
double bump_weight(const Structure& structure, size_t k);

}  // namespace mixwell
