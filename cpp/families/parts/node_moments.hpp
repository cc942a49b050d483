#pragma once

#include "kernels/family.hpp"
#include "math/gauss_rules.hpp"

namespace mixwell::inline MIXWELL_ISA {

// Calls visit(t, weight) at the nodes of a 32-point rule for the integral over [0, width].
void for_each_node(double width, auto visit) {
  for (const auto& [x, weight] : gauss::legendre32) {
    visit(0.5 * width * (1 - x), 0.5 * width * weight);
    visit(0.5 * width * (1 + x), 0.5 * width * weight);
  }
}

// The moments of a law whose closed forms cancel or do not exist, by quadrature. `nodes(visit)`
// calls visit(x, mass) at each node; the masses need not sum to 1.
Moments moments_from_nodes(auto nodes) {
  double total = 0, unit = 0, mean = 0, second = 0, third = 0, fourth = 0;
  nodes([&](double x, double mass) { total += mass, unit = max(unit, mass > 0 ? abs(x) : 0.0); });
  nodes([&](double x, double mass) { mean += mass / total * x; });
  nodes([&](double x, double mass) {
    if (!(mass > 0)) return;
    const double z = (x - mean) / unit, term = mass / total * z * z;
    second += term, third += term * z, fourth += term * z * z;
  });
  return {mean, second, third / second / sqrt(second), fourth / second / second, unit};
}

}  // namespace mixwell::inline MIXWELL_ISA
