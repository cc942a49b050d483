#pragma once

#include "kernels/family.hpp"

namespace mixwell::inline MIXWELL_ISA {

// With M(z) = Phi(-z) exp(z^2 / 2): M(a) and M(a) - M(a + gap), for a + gap below 1e20. The drop
// comes from divided differences of M's rational form, which do not cancel.
template <class T>
Two<T> scaled_tail_and_drop(const T& a, const T& gap) {
  const T b = a + gap;
  const auto with_difference = [&]<size_t N>(const double (&c)[N]) {
    T value = T{} + c[N - 1], difference{};
    for (size_t i = N - 1; i-- > 0;) difference = difference * b + value, value = value * a + c[i];
    return Two<T>{value, difference};
  };
  const auto [p, dp] = with_difference(coefficients::mills_top);
  const auto [q, dq] = with_difference(coefficients::mills_bottom);
  return {p / q, gap * (p / q * dq - dp) / (q + gap * dq)};
}

// P(z < Z < z + width) exp(z^2 / 2) for z >= 0, accurate however narrow or far out the interval.
template <class T>
[[gnu::noinline]] T scaled_normal_area(const T& z, const T& width) {
  const T gap = select(value_of(width) > 40.0, 40.0, width);
  const T lost = -expm1(-gap * (z + 0.5 * gap));
  const auto [tail, drop] = scaled_tail_and_drop(z, gap);
  const T area = drop + (tail - drop) * lost;
  const auto far = value_of(z) > 1e19;
  return any(far) ? select(far, lost / (kSqrt2Pi * z), area) : area;
}

}  // namespace mixwell::inline MIXWELL_ISA
