// Probabilities of correlated standard normals: two by Owen's wedges, more by a lattice rule.
#pragma once

#include "kernels/exp_sums.hpp"
#include "kernels/joint.hpp"
#include "math/gauss_rules.hpp"

namespace mixwell::inline MIXWELL_ISA {

// Owen's T(h, y / h) for 0 <= y <= h and y <= 4. The integrand is even, so half the nodes serve.
inline Pack owen_t(Pack h, Pack y) {
  const Pack slope = y / h, slope2 = slope * slope, exponent = -0.5 * y * y;
  Pack top{}, bottom = spread<Pack>(1);  // the sum as one fraction, which saves the divisions
  for (const auto& [t, weight] : gauss::legendre24) {
    const double t2 = t * t;
    const Pack divisor = 1.0 + slope2 * t2;
    top = top * divisor + bottom * (weight * exp_of_moderate(exponent * t2));
    bottom *= divisor;
  }
  return exp(-0.5 * h * h) * (slope * top / (bottom * (2 * kPi)));
}

// For independent U and V and h > 0, P(U > h, V > U y / h). Beyond |y| = 4 the difference from
// Owen's T would cancel, and the wedge is integrated outwards from its corner instead.
inline Pack wedge(Pack h, Pack signed_y) {
  const Pack y = abs(signed_y), tail = normal_tail(h, {true});
  const Mask far = y > 4.0;
  Pack mass{};
  if (!all(far)) {
    const Pack near = min(y, 4.0), t = owen_t(max(h, near), min(h, near));
    mass = 0.5 * tail - t;
    if (any(h < near)) mass = select(h < near, t - normal_tail(near, {true}) * (0.5 - tail), mass);
  }
  if (any(far)) {
    const Pack radius2 = h * h + y * y;
    Pack sum{};
    for (const auto& [v, weight] : gauss::laguerre10)
      sum += weight / ((radius2 + 2 * v) * sqrt(y * y + 2 * v));
    const Mask matters = radius2 < 1480.0;  // subnormal arithmetic is slow
    const Pack height = exp(select(matters, -0.5 * radius2, 0.0));
    mass = select(far, select(matters, height * (h * sum / (2 * kPi)), 0.0), mass);
  }
  return select(signed_y < 0.0, tail - mass, mass);
}

// Owen (1956): the ray from the origin through the corner cuts an orthant into two wedges.
[[gnu::flatten]] inline void upper_orthants(double rho, const double* signs, const double* first,
                                            const double* second, double* out, size_t n) {
  const double gap = 1 - abs(rho), inverse_sd = 1 / sqrt(gap * (2 - gap));
  const auto bounded = [](Pack x) { return copy_sign(min(max(abs(x), 1e-100), 40.0), x); };
  for (size_t i = 0; i < n; i += kWidth) {
    const Pack h = bounded(load(first + i, n - i)), k = bounded(load(second + i, n - i));
    const Pack sign = load(signs + i, n - i) * (rho < 0 ? -1.0 : 1.0);
    const auto part = [&](Pack a, Pack b) {
      // b - rho a, written so that it keeps its digits as |rho| nears 1.
      const Pack mass = wedge(abs(a), ((b - sign * a) + sign * gap * a) * inverse_sd);
      return select(a < 0.0, -mass, mass);
    };
    const Pack sum = (part(h, k) + part(k, h)) + select((h < 0.0) & (k < 0.0), 1.0, 0.0);
    store(out + i, min(max(sum, 0.0), 1.0), n - i);
  }
}

// The normal quantiles of a row. Levels in the tails cost most, so a few of those are packed
// together.
inline void probits(const double* levels, double* out) {
  double far[kRow];
  size_t places[kRow], count = 0;
  for (size_t i = 0; i < kRow; ++i)
    places[count] = i, count += abs(levels[i] - 0.5) < 0.474 ? 0 : 1;
  const auto anywhere = [](Pack p) { return probit(min(max(p, kTiny), 1 - kEpsilon)); };
  if (count > kRow / 2) return transform(levels, out, kRow, anywhere);
  transform(levels, out, kRow, [](Pack p) { return probit(min(max(p, 0.025), 0.975)); });
  for (size_t i = 0; i < count; ++i) far[i] = levels[places[i]];
  transform(far, far, count, anywhere);
  for (size_t i = 0; i < count; ++i) out[places[i]] = far[i];
}

// Genz's (1992) separation of variables: each variable in turn is drawn within its limits given
// the earlier ones, and the integrand is the product of the chances of those limits.
[[gnu::flatten]] inline void add_lattice_points(const LatticeIntegrand& f, const double* points,
                                                double* scratch, double* sums) {
  double product[kRow], weight[kRow], u[kRow], low[kRow], width[kRow], sign[kRow];
  const auto each = [](auto step) {
    for (size_t i = 0; i < kRow; i += kWidth) step(i);
  };
  const auto to_cdf = [](double* z, size_t n) {
    each_pack(n, [&](size_t i) {
      const Pack at = load(z + i);  // subnormal arithmetic is slow
      store(z + i, normal_tail(select(abs(at) > 37.0, copy_sign(spread<Pack>(kInf), at), at), {}));
    });
    for (size_t i = n; i < kRow; ++i) z[i] = z[0];
  };
  each([&](size_t i) { store(product + i, spread<Pack>(1)), store(weight + i, spread<Pack>(1)); });
  for (size_t v = 0; v < f.size; ++v) {
    const bool two_sided = f.lower[v] > -kInf;
    each([&](size_t i) {
      Pack centre{};
      for (size_t j = 0; j < v; ++j)
        centre += f.factor[v * f.size + j] * load(scratch + j * kRow + i);
      const Pack a = f.lower[v] - centre, b = f.upper[v] - centre;
      if (!two_sided) return store(width + i, b);
      const Mask flip = a + b > 0.0;  // into the lower tail, which keeps its digits
      store(low + i, select(flip, -b, a)), store(width + i, select(flip, -a, b));
      store(sign + i, select(flip, -1.0, 1.0));
    });
    to_cdf(width, v == 0 ? kWidth : kRow);  // the first variable has the same limits everywhere
    if (two_sided) {
      to_cdf(low, v == 0 ? kWidth : kRow);
      each([&](size_t i) { store(width + i, load(width + i) - load(low + i)); });
    }
    each([&](size_t i) { store(product + i, load(product + i) * load(width + i)); });
    if (v + 1 == f.size) break;
    each([&](size_t i) {
      Pack t = points[v * kLanes + i / kLanes] + load(f.shifts + v * kLanes + i % kLanes);
      t -= select(t < 1.0, 0.0, 1.0);
      // A lattice needs a periodic integrand, which the cubic or a fold makes it.
      if (v < f.smoothed) store(weight + i, load(weight + i) * (t * (1.0 - t)));
      t = v < f.smoothed ? t * t * (3.0 - 2.0 * t) : abs(2.0 * t - 1.0);
      store(u + i, two_sided
                       ? load(low + i) + select(load(sign + i) < 0.0, 1.0 - t, t) * load(width + i)
                       : t * load(width + i));
    });
    double* z = scratch + v * kRow;
    probits(u, z);
    if (two_sided) each([&](size_t i) { store(z + i, load(z + i) * load(sign + i)); });
  }
  each([&](size_t i) {
    double* to = sums + i % kLanes;
    store(to, load(to) + load(weight + i) * load(product + i));
    store(to + kLanes, load(to + kLanes) + load(weight + i));
  });
}

}  // namespace mixwell::inline MIXWELL_ISA
