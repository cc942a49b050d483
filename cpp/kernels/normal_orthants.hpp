// Probabilities of correlated standard normals: two by Owen's wedges, more by a lattice rule.
#pragma once

#include "kernels/exp_sums.hpp"
#include "kernels/joint.hpp"

namespace mixwell::inline MIXWELL_ISA {

// The positive half of the 24-point Gauss-Legendre rule, and the 10-point Gauss-Laguerre rule.
inline constexpr double kLegendreNodes[] = {
    0.06405689286260563, 0.1911188674736163, 0.3150426796961634, 0.4337935076260451,
    0.5454214713888396,  0.6480936519369755, 0.7401241915785544, 0.820001985973903,
    0.8864155270044011,  0.9382745520027328, 0.9747285559713095, 0.9951872199970213};
inline constexpr double kLegendreWeights[] = {
    0.12793819534675216, 0.1258374563468283,  0.12167047292780339,  0.1155056680537256,
    0.10744427011596563, 0.09761865210411388, 0.08619016153195327,  0.0733464814110803,
    0.05929858491543678, 0.04427743881741981, 0.028531388628933663, 0.0123412297999872};
inline constexpr double kLaguerreNodes[] = {
    0.13779347054049243, 0.7294545495031705, 1.808342901740316,  3.4014336978548996,
    5.552496140063804,   8.330152746764497,  11.843785837900066, 16.279257831378104,
    21.99658581198076,   29.92069701227389};
inline constexpr double kLaguerreWeights[] = {
    0.30844111576502015,    0.40111992915527356,   0.2180682876118094,     0.062087456098677746,
    0.0095015169751811,     0.0007530083885875388, 2.8259233495995656e-05, 4.2493139849626863e-07,
    1.8395648239796308e-09, 9.911827219609008e-13};

// Owen's T(h, y / h) for 0 <= y <= h and y <= 4. The integrand is even, so half the nodes serve.
inline Pack owen_t(Pack h, Pack y) {
  const Pack slope = y / h, slope2 = slope * slope, exponent = -0.5 * y * y;
  Pack top{}, bottom = spread<Pack>(1);  // the sum as one fraction, which saves the divisions
  for (size_t i = 0; i < 12; ++i) {
    const double t2 = square(kLegendreNodes[i]);
    const Pack divisor = 1.0 + slope2 * t2;
    top = top * divisor + bottom * (kLegendreWeights[i] * exp_of_moderate(exponent * t2));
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
    for (size_t i = 0; i < 10; ++i) {
      const double v = 2 * kLaguerreNodes[i];
      sum += kLaguerreWeights[i] / ((radius2 + v) * sqrt(y * y + v));
    }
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
    double scaled[kRow];
    each_pack(
        n, [&](size_t i) { store(scaled + i, scaled_normal_tail(min(abs(load(z + i)), 40.0))); });
    for_each_exp(
        n, [&](size_t i) { return -0.5 * square(load(z + i)); },
        [&](size_t i, Pack bell) { store(scaled + i, load(scaled + i) * bell); });
    each_pack(n, [&](size_t i) {
      const Pack at = load(z + i), small = load(scaled + i);
      store(z + i, select(at < 0.0, select(at < -37.0, 0.0, small), 1.0 - small));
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
