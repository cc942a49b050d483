#pragma once

#include "math/elementary.hpp"

namespace mixwell::inline MIXWELL_ISA {

// log(Gamma(x + step) / (Gamma(x) x^step)), for x and x + step > 0. Its error shrinks with the
// step, as that of a difference of log gammas would not.
template <Lanes V>
[[gnu::noinline, gnu::const]] V log_rising_ratio(V x, V step) {
  // Nine steps of Gamma(x + 1) = x Gamma(x) reach the range of Stirling's series.
  const auto small = min(x, x + step) < 9.0;
  V growth{};  // the product of 1 + step / (x + i) for i from 1 to 8, less 1
  for (double i = 1; i < 9; ++i) growth += step / (x + i) * (1.0 + growth);
  const V far = select(small, x + 9.0, x), u = step / far, log_1pu = log1p(u);
  const V steps = step * (log(far) - log(x)) - (log1p(step / x) + log1p(growth));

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
