// The gamma and beta laws in the saddle-point form of Loader (2000), in which large parameters do
// not cancel: log Gamma(a) enters only through the small remainder of Stirling's formula.
#pragma once

#include "math/special.hpp"
#include "math/tail.hpp"

namespace mixwell::inline MIXWELL_ISA {

// log Gamma(x) - (x - 1/2) log x + x - log sqrt(2 pi), for x > 0.
template <class T>
[[gnu::noinline, gnu::flatten]] T stirling_remainder(T x) {
  const auto series = [](const T& y) {
    const T inverse = 1.0 / y;
    return inverse * polynomial(coefficients::stirling, inverse * inverse);
  };
  const auto small = value_of(x) < 9.0;
  if (!any(small)) return series(x);
  // Nine steps of Gamma(x + 1) = x Gamma(x), their factors paired from the two ends.
  const T far = x + 9.0, inverse = 1.0 / far, pair = x * (x + 9.0);
  const T factors = ((pair + 8.0) * (pair + 14.0)) * ((pair + 18.0) * (pair + 20.0));
  const T steps = (x + 0.5) * log(x * inverse) + log(factors * square(square(square(inverse))));
  return select(small, series(far) - (steps + 9.0), series(x));
}

template <Lanes V, int N>
  requires(N > 1)
Dual<V, N> stirling_remainder(const Dual<V, N>& x) {
  const auto y = stirling_remainder(Dual<V, 1>{x.value, {spread<V>(1)}});
  return chain(x, y.value, y.gradient[0], y.hessian[0]);
}

// log(top / bottom), finite even where the ratio under- or overflows.
template <class A, class B>
auto log_ratio(const A& top, const B& bottom) {
  const auto ratio = top / bottom;
  const auto extreme = !((value_of(ratio) >= 1e-290) & (value_of(ratio) <= 1e290));
  return any(extreme) ? select(extreme, log(top) - log(bottom), log(ratio)) : log(ratio);
}

// a log(x / a) + a - x, which is at most 0.
template <class A, class B>
auto deviance(const A& a, const B& x) {
  return a * log1pmx((x - a) / a, log_ratio(x, a));
}

// log(a^a exp(-a) / Gamma(a)). Adding deviance(a, x) gives log(x^a exp(-x) / Gamma(a)).
template <class T>
T gamma_peak(const T& a) {
  return 0.5 * log(a) - kLogSqrt2Pi - stirling_remainder(a);
}

// digamma(a) - log(a): the mean log of a gamma variate over its mean.
inline double digamma_minus_log(double a) {
  return stirling_remainder(Dual<double, 1>{a, {1}}).gradient[0] - 0.5 / a;
}

// The shape at which that is -gap, to 1.5%.
inline double gamma_shape_near(double gap) {
  return (3 - gap + sqrt(square(gap - 3) + 24 * gap)) / (12 * gap);
}

// The log of x^a (1 - x)^b / B(a, b) at its peak, x = a / (a + b).
template <class A, class B>
auto beta_peak(const A& a, const B& b) {
  return gamma_peak(a) + gamma_peak(b) - gamma_peak(a + b);
}

// The log of x^a y^b relative to its peak, where x + y = 1 and each is given to full accuracy.
template <class A, class B, class X>
auto beta_deviance(const A& a, const B& b, const X& x, const X& y) {
  const auto total = a + b;
  const auto excess = b * x - a * y;  // (a + b) x - a, without its cancellation
  return a * log1pmx(excess / a, log_ratio(x, a / total)) +
         b * log1pmx(-excess / b, log_ratio(y, b / total));
}

// The regularised incomplete gamma function, or its complement. `log_term` is the log of
// x^a exp(-x) / Gamma(a).
[[gnu::const]] Pack gamma_tail(Pack a, Pack x, Pack log_term, Tail tail);

// The same at x = a (1 + u), for a >= 20 and |u| <= 1/2: a huge a leaves x too few digits of u.
[[gnu::const]] Pack gamma_tail_near_peak(Pack a, Pack u, Tail tail);

// The regularised incomplete beta function, or its complement, with y = 1 - x. `log_term` is the
// log of x^a y^b / B(a, b).
[[gnu::const]] Pack beta_tail(Pack a, Pack b, Pack x, Pack y, Pack log_term, Tail tail);

}  // namespace mixwell::inline MIXWELL_ISA
