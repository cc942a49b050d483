// Second-order forward differentiation: a value with its gradient and Hessian in N variables.
#pragma once

#include "math/elementary.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <Lanes V, int N>
struct Dual {
  static constexpr int kPairs = N * (N + 1) / 2;
  V value{};
  V gradient[N]{};
  V hessian[kPairs]{};  // the lower triangle, row by row
};

namespace detail {

// Builds a dual from rules for its entries: first(i), and second(k, i, j) for pair k = (i, j).
template <int N, Lanes V>
[[gnu::always_inline]] inline Dual<V, N> build(V value, auto first, auto second) {
  Dual<V, N> y{value};
#pragma GCC unroll 4
  for (int i = 0; i < N; ++i) {
    y.gradient[i] = spread<V>(first(i));
#pragma GCC unroll 4
    for (int j = 0; j <= i; ++j) {
      const int k = i * (i + 1) / 2 + j;
      y.hessian[k] = spread<V>(second(k, i, j));
    }
  }
  return y;
}

}  // namespace detail

template <Lanes V>
V value_of(V x) {
  return x;
}
template <Lanes V, int N>
V value_of(const Dual<V, N>& x) {
  return x.value;
}

// The derivatives of x with a value that the caller computed more accurately.
template <Lanes A, Lanes B>
B with_value(A /*x*/, B value) {
  return value;
}
template <Lanes A, Lanes B, int N>
Dual<B, N> with_value(const Dual<A, N>& x, B value) {
  return detail::build<N>(
      value, [&](int i) { return x.gradient[i]; }, [&](int k, int, int) { return x.hessian[k]; });
}

// f(x), given f and its first two derivatives at the value of x.
template <Lanes A, Lanes B, int N>
Dual<B, N> chain(const Dual<A, N>& x, B f, B slope, B curvature) {
  return detail::build<N>(
      f, [&](int i) { return slope * x.gradient[i]; },
      [&](int k, int i, int j) {
        return slope * x.hessian[k] + (curvature * x.gradient[i]) * x.gradient[j];
      });
}

template <Lanes A, Lanes B, int N>
auto operator+(const Dual<A, N>& a, const Dual<B, N>& b) {
  return detail::build<N>(
      a.value + b.value, [&](int i) { return a.gradient[i] + b.gradient[i]; },
      [&](int k, int, int) { return a.hessian[k] + b.hessian[k]; });
}
template <Lanes A, Lanes B, int N>
auto operator*(const Dual<A, N>& a, const Dual<B, N>& b) {
  return detail::build<N>(
      a.value * b.value, [&](int i) { return a.gradient[i] * b.value + a.value * b.gradient[i]; },
      [&](int k, int i, int j) {
        return (a.hessian[k] * b.value + a.value * b.hessian[k]) +
               (a.gradient[i] * b.gradient[j] + a.gradient[j] * b.gradient[i]);
      });
}
template <Lanes A, Lanes B, int N>
auto operator*(const Dual<A, N>& a, B b) {
  return detail::build<N>(
      a.value * b, [&](int i) { return a.gradient[i] * b; },
      [&](int k, int, int) { return a.hessian[k] * b; });
}
template <Lanes V, int N>
auto operator-(const Dual<V, N>& a) {
  return detail::build<N>(
      -a.value, [&](int i) { return -a.gradient[i]; },
      [&](int k, int, int) { return -a.hessian[k]; });
}

// The derivatives of x divided by its value. Reciprocals, roots and logs chain through these, so
// that no 1 / x^2 overflows in extreme units.
template <Lanes V, int N>
Dual<V, N> relative(const Dual<V, N>& x) {
  return x * (1.0 / x.value);
}

template <Lanes A, Lanes B, int N>
auto operator/(A a, const Dual<B, N>& b) {
  const auto y = a / b.value;
  return chain(relative(b), y, -y, y + y);
}
template <Lanes A, Lanes B, int N>
auto operator/(const Dual<A, N>& a, const Dual<B, N>& b) {
  return with_value(a * (1.0 / b), a.value / b.value);
}
template <Lanes A, Lanes B, int N>
auto operator/(const Dual<A, N>& a, B b) {
  return with_value(a * (1.0 / b), a.value / b);
}
template <Lanes A, Lanes B, int N>
auto operator*(A a, const Dual<B, N>& b) {
  return b * a;
}
template <Lanes A, Lanes B, int N>
auto operator+(const Dual<A, N>& a, B b) {
  return with_value(a, a.value + b);
}
template <Lanes A, Lanes B, int N>
auto operator+(A a, const Dual<B, N>& b) {
  return b + a;
}
template <Lanes A, Lanes B, int N>
auto operator-(const Dual<A, N>& a, const Dual<B, N>& b) {
  return a + -b;
}
template <Lanes A, Lanes B, int N>
auto operator-(const Dual<A, N>& a, B b) {
  return with_value(a, a.value - b);
}
template <Lanes A, Lanes B, int N>
auto operator-(A a, const Dual<B, N>& b) {
  return with_value(-b, a - b.value);
}

template <Lanes A, Lanes B, int N>
auto select(auto condition, const Dual<A, N>& yes, const Dual<B, N>& no) {
  return detail::build<N>(
      select(condition, yes.value, no.value),
      [&](int i) { return select(condition, yes.gradient[i], no.gradient[i]); },
      [&](int k, int, int) { return select(condition, yes.hessian[k], no.hessian[k]); });
}
template <Lanes A, Lanes B, int N>
auto select(auto condition, const Dual<A, N>& yes, B no) {
  return select(condition, yes, Dual<B, N>{no});
}
template <Lanes A, Lanes B, int N>
auto select(auto condition, A yes, const Dual<B, N>& no) {
  return select(condition, Dual<A, N>{yes}, no);
}

template <Lanes V, int N>
Dual<V, N> abs(const Dual<V, N>& x) {
  return x * select(x.value < 0.0, -1.0, 1.0);
}

template <Lanes V, int N>
Dual<V, N> sqrt(const Dual<V, N>& x) {
  const V y = sqrt(x.value);
  return chain(relative(x), y, 0.5 * y, -0.25 * y);
}

template <Lanes V, int N>
Dual<V, N> exp(const Dual<V, N>& x) {
  const V y = exp(x.value);
  return chain(x, y, y, y);
}

template <Lanes V, int N>
Dual<V, N> expm1(const Dual<V, N>& x) {
  const V slope = exp(x.value);
  return chain(x, expm1(x.value), slope, slope);
}

template <Lanes V, int N>
Dual<V, N> log(const Dual<V, N>& x) {
  return chain(relative(x), log(x.value), spread<V>(1), spread<V>(-1));
}

template <Lanes V, int N>
Dual<V, N> log1p(const Dual<V, N>& u) {
  return chain(relative(1.0 + u), log1p(u.value), spread<V>(1), spread<V>(-1));
}

template <Lanes V, int N>
Dual<V, N> log1pmx(const Dual<V, N>& u, const Dual<V, N>& log_1pu) {
  const V inverse = 1.0 / (1.0 + u.value);
  const auto near = chain(u, V{}, -u.value * inverse, -inverse * inverse);
  return with_value(select(u.value > -0.5, near, log_1pu - u), log1pmx(u.value, log_1pu.value));
}

template <Lanes V, int N>
Dual<V, N> log1mexp(const Dual<V, N>& x) {
  const V odds = 1.0 / expm1(-x.value);
  return chain(x, log1mexp(x.value), -odds, -odds * (1.0 + odds));
}

template <Lanes V, int N>
Dual<V, N> log1pexp(const Dual<V, N>& x) {
  const V small = exp(-abs(x.value)), share = 1.0 / (1.0 + small);
  const V y = max(x.value, 0.0) + log1p(small);
  return chain(x, y, select(x.value > 0.0, share, small * share), small * share * share);
}

// The closed forms of these derivatives cancel near u = 0, where short series take over.
template <Lanes V, int N>
Dual<V, N> log1p_ratio(const Dual<V, N>& u) {
  constexpr double kFirst[] = {-1. / 2, 2. / 3, -3. / 4, 4. / 5, -5. / 6, 6. / 7, -7. / 8};
  constexpr double kSecond[] = {2. / 3, -6. / 4, 12. / 5, -20. / 6, 30. / 7, -42. / 8};
  const V y = log1p_ratio(u.value), inverse = 1.0 / u.value, share = 1.0 / (1.0 + u.value);
  V slope = (share - y) * inverse, curvature = -(share * share + 2.0 * slope) * inverse;
  if (const auto near = abs(u.value) < 0.01; any(near)) {
    slope = select(near, polynomial(kFirst, u.value), slope);
    curvature = select(near, polynomial(kSecond, u.value), curvature);
  }
  return chain(u, y, slope, curvature);
}

template <Lanes V, int N>
Dual<V, N> sin(const Dual<V, N>& x) {
  const V y = sin(x.value);
  return chain(x, y, cos(x.value), -y);
}

}  // namespace mixwell::inline MIXWELL_ISA
