// The short search, which is enough for like components that stand apart.
#pragma once

#include "multivariate/fit/summits.hpp"

namespace mixwell {

// The summits, by their number of components, along one path of the likeliest cuts. The path ends
// where a component gains little, and its end is left out unless the components stand apart.
std::vector<Summits> glance(const Structure& structure, const Table& table, size_t count);

// Whether the best summit would lose far more without any component than it would gain by a further
// one. The data then have just that many clusters, and more starts would only find them again.
// The levels come from a glance unless `searched`.
bool is_clear_cut(const Structure& structure, const Table& table,
                  const std::vector<Summits>& levels, bool searched);

}  // namespace mixwell
