// Integrals and sums over a law, of up to four functions at once.
#pragma once

#include <functional>

#include "distribution/distribution.hpp"

namespace mixwell {

using Four = std::array<double, 4>;

// Writes the functions' values at up to kBlock points.
using Integrand = std::function<void(Points x, Four* values)>;

// Adaptive Gauss-Kronrod quadrature over the panels between ascending `breaks`.
Four integrate(Points breaks, const Integrand& f, double tolerance);

// The sum over the law's atoms in [low, high].
Four sum_over_atoms(const Distribution& law, const Integrand& f, double low = -kInf,
                    double high = kInf);

// The atoms in [low, high], or the first `limit` + 1 of them if there are more than `limit`.
std::vector<double> atoms_between(const Distribution& law, double low, double high, size_t limit);

// Whether the atoms between two neighbouring landmarks weigh nothing. A density's landmarks reach
// far beyond those of the counts beside it, over more atoms than could be visited.
bool has_no_mass_between(const Distribution& law, double low, double high);

// The landmarks and the atoms among them: the tails are smooth between these points.
std::vector<double> breaks_of(const Distribution& law);

}  // namespace mixwell
