#pragma once

#include "kernels/family.hpp"
#include "math/gamma.hpp"

namespace mixwell::inline MIXWELL_ISA {

// Binomial variates with a chance p <= 1/2 of their own in each lane: by walking up the masses if
// the mean is below 10, and otherwise by Hoermann's (1993) transformed rejection.
inline Pack draw_binomial(const Source& source, double n, Pack p) {
  const Pack q = 1.0 - p;
  Pack count{};
  if (Mask walking = n * p < 10.0; any(walking)) {
    const Pack odds = p / q;
    Pack mass = exp(n * log1p(-p)), left = source.uniforms(0).first;
    for (double k = 1; any(walking &= (left > mass) & (mass > 0.0)); ++k) {
      count = select(walking, k, count);
      left -= mass, mass *= odds * ((n - k + 1) / k);
    }
  }
  const auto log_mass = [&](Pack k) {  // up to a constant
    const Pack wins = k + 1.0, losses = n - k + 1.0;
    return beta_deviance(wins, losses, p, q) + gamma_peak(wins) + gamma_peak(losses);
  };
  const Pack sd = sqrt(n * p * q), b = 1.15 + 2.53 * sd, a = 0.0248 * b + 0.01 * p - 0.0873;
  Pack log_top{};
  bool has_top = false;
  uint64_t slot = 0;
  for (Mask waiting = n * p >= 10.0; any(waiting);) {
    const auto [u, v] = source.uniforms(++slot);
    const Pack edge = min(u, 1.0 - u), k = floor((2.0 * a / edge + b) * (u - 0.5) + (n * p + 0.5));
    Mask accepted = (edge >= 0.07) & (v <= 0.92 - 4.2 / b);
    if (const Mask doubtful = waiting & (k >= 0.0) & (k <= n) & !accepted; any(doubtful)) {
      if (!has_top) log_top = log_mass(floor((n + 1) * p)), has_top = true;
      const Pack height = v * (2.83 + 5.1 / b) * sd / (a / (edge * edge) + b);
      accepted |= doubtful & (log(height) <= log_mass(k) - log_top);
    }
    count = select(waiting, k, count);
    waiting &= !accepted;
  }
  return count;
}

}  // namespace mixwell::inline MIXWELL_ISA
