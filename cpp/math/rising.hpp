#pragma once

#include "math/elementary.hpp"

namespace mixwell::inline MIXWELL_ISA {

// log(Gamma(x + step) / (Gamma(x) x^step)), for x and x + step > 0. Its error shrinks with the
// step, as that of a difference of log gammas would not.
template <Lanes V>
[[gnu::noinline, gnu::const]] V log_rising_ratio(V x, V step) {
  // Nine steps of Gamma(x + 1) = x Gamma(x) reach the range of Stirling's series.
  const auto small = min(x, x + step) < 9.0;
  const V far = select(small, x + 9.0, x), u = step / far, log_1pu = log1p(u);
  V product = x, growth = step;  // of the factors x + i, and what the step adds to it
  for (double i = 1; i < 9; ++i)
    growth = growth * (x + i + step) + step * product, product *= x + i;
  const V steps = step * (log(far) - log(x)) - log1p(growth / product);

  // The change in that series is a divided difference in 1 / x.
  const V from = 1.0 / far, to = 1.0 / (far + step);
  V value{}, slope{};
  for (size_t i = sizeof coefficients::stirling / sizeof(double); i-- > 0;) {
    slope = slope * (to * to) + value;
    value = value * (from * from) + coefficients::stirling[i];
  }
  const V remainder = -u * to * (value + to * (from + to) * slope);
  return (far * log1pmx(u, log_1pu) + (step - 0.5) * log_1pu + remainder) +
         select(small, steps, 0.0);
}

}  // namespace mixwell::inline MIXWELL_ISA
