// The tails of the standard laws from which families are built. Each is accurate on both sides,
// and its logarithm both near zero and beyond underflow.
#pragma once

#include "math/dual.hpp"
#include "math/nodes.hpp"

namespace mixwell {

// One of cdf, sf, log cdf and log sf.
struct Tail {
  bool upper = false;
  bool log = false;
};

inline namespace MIXWELL_ISA {

inline Tail opposite(Tail tail, bool when = true) { return {tail.upper != when, tail.log}; }

// Either tail, from the smaller one.
template <class T>
T from_smaller_tail(const T& smaller, const T& log_smaller, auto wanted_is_smaller, Tail tail) {
  if (!tail.log) return select(wanted_is_smaller, smaller, 1.0 - smaller);
  if (all(wanted_is_smaller)) return log_smaller;
  return select(wanted_is_smaller, log_smaller, log1p(-smaller));
}

// The same, for a smaller tail that has not underflowed.
inline Pack from_smaller_tail(Pack smaller, Mask wanted_is_smaller, Tail tail) {
  return tail.log ? log_or_log1m(wanted_is_smaller, smaller, smaller)
                  : select(wanted_is_smaller, smaller, 1.0 - smaller);
}

// The same, where the smaller tail is factor * exp(exponent).
template <Lanes V>
V from_scaled_tail(V factor, V exponent, auto wanted_is_smaller, Tail tail) {
  if (tail.log && all(wanted_is_smaller)) return min(exponent + log(factor), 0.0);
  const V small = min(factor * exp(exponent), 1.0);
  if (!tail.log) return select(wanted_is_smaller, small, 1.0 - small);
  return min(
      select(wanted_is_smaller, exponent, 0.0) + log_or_log1m(wanted_is_smaller, factor, small),
      0.0);
}

// Phi(-z) exp(z^2 / 2) for z >= 0.
template <Lanes V>
V scaled_normal_tail(V z) {
  const V near = min(z, 1e20);
  const V y =
      polynomial(coefficients::mills_top, near) / polynomial(coefficients::mills_bottom, near);
  return any(z > 1e20) ? select(z > 1e20, (1 / kSqrt2Pi) / z, y) : y;
}

// Phi(-z) for z >= 0. From a node x to z = x + h it falls by phi(x) h times the mean of
// exp(-x h s - h^2 s^2 / 2) over s in (0, 1). The terms left out are less than a rounding of z.
template <Lanes V>
V smaller_normal_tail(V z) {
  constexpr double kMean[] = {1, -1. / 2, 1. / 6, -1. / 24, 1. / 120, -1. / 720, 1. / 5040};
  constexpr double kBend[] = {1. / 6, -1. / 8, 1. / 20, -1. / 72}, kLast = Nodes::kLast;
  const NearestNode<V> node(min(spread<V>(kLast), z));  // in this order a NaN finds a node too
  const auto [value, fall] = pair_at(kNormalTailNodes, node.place);
  const V h = min(z, kLast) - node.x, u = node.x * h, v = h * h;
  return value - (fall * h) * (polynomial(kMean, u) - v * (polynomial(kBend, u) - v * (1. / 40)));
}

template <Lanes V>
V normal_tail(V z, Tail tail) {
  const V towards = tail.upper ? -z : z, small = smaller_normal_tail(abs(z));
  if (!tail.log) return select(towards < 0.0, small, 1.0 - small);
  const V y = log_or_log1m(towards < 0.0, max(small, kTiny), small);
  const auto far = towards < -30.0;
  return any(far) ? select(far, log(scaled_normal_tail(abs(z))) - 0.5 * z * z, y) : y;
}

template <Lanes V, int N>
Dual<V, N> normal_tail(const Dual<V, N>& z, Tail tail) {
  const Dual<V, N> t = tail.upper ? -z : z;
  const V y = normal_tail(t.value, {false, tail.log});
  const V density = exp(-0.5 * square(t.value) - kLogSqrt2Pi);
  if (!tail.log) return chain(t, y, density, -t.value * density);
  const V scaled = scaled_normal_tail(abs(t.value)) * kSqrt2Pi;
  const V slope = select(t.value < 0.0, 1.0 / scaled, density / (1.0 - density * scaled));
  return chain(t, y, slope, -slope * (t.value + slope));
}

// The standard normal quantile.
template <Lanes V>
V probit(V p) {
  using namespace coefficients;
  const V q = p - 0.5, r = 0.2304 - q * q;
  const V z = q * polynomial(probit_centre_top, r) / polynomial(probit_centre_bottom, r);
  if (!any(r < 0.0)) return z;
  const V u = sqrt(-log(min(p, 1.0 - p))) - 1.875;
  const V far = polynomial(probit_tail_top, u) / polynomial(probit_tail_bottom, u);
  return select(r < 0.0, copy_sign(select(u < kInf, far, kInf), q), z);
}

// The law with sf = exp(-h). The cdf needs log h too, which outlasts an underflow of h.
template <class T>
T hazard_tail(const T& h, auto log_h, Tail tail) {
  if (tail.upper) return tail.log ? -h : exp(-h);
  if (!tail.log) return -expm1(-h);
  const auto tiny = value_of(h) < 1e-100;
  return any(tiny) ? select(tiny, log_h(), log1mexp(-h)) : log1mexp(-h);
}

// The law with sf = exp(-exp(y)).
template <class T>
T log_hazard_tail(const T& y, Tail tail) {
  return hazard_tail(exp(y), [&] { return y; }, tail);
}

template <class T>
T logistic_tail(const T& z, Tail tail) {
  const T t = tail.upper ? z : -z;
  if (tail.log) return -log1pexp(t);
  const T small = exp(-abs(t));
  return select(value_of(t) > 0.0, small, 1.0) / (1.0 + small);
}

// A probability in (0, 1), of the lower or the upper tail. Each view keeps its accuracy.
struct Level {
  Pack value;
  bool upper;

  [[nodiscard]] Level opposite() const { return {value, !upper}; }
  [[nodiscard]] Pack p() const { return upper ? 1.0 - value : value; }
  [[nodiscard]] Pack q() const { return opposite().p(); }
  [[nodiscard]] Pack log_p() const {
    if (!upper) return log(value);
    const Pack rest = 1.0 - value;  // 2 - rest is near enough to 1 / rest for the rounding error
    return log(rest) + ((1.0 - rest) - value) * (2.0 - rest);
  }
  [[nodiscard]] Pack log_q() const { return opposite().log_p(); }
  [[nodiscard]] Pack normal() const { return (upper ? -1.0 : 1.0) * probit(value); }
  [[nodiscard]] Pack logit() const {
    // Through log1p, which keeps relative accuracy at the median.
    const Pack small = min(value, 1.0 - value);
    Pack size = log1p((1.0 - 2.0 * small) / small);
    if (any(small < 1e-300)) size = select(small < 1e-300, -log(small), size);
    return copy_sign(size, upper ? 0.5 - value : value - 0.5);
  }
};

}  // namespace MIXWELL_ISA
}  // namespace mixwell
