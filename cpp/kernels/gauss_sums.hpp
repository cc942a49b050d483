// The loops of a fast Gauss transform: summing points into a box, and boxes at a point.
#pragma once

#include "kernels/composite.hpp"

namespace mixwell::inline MIXWELL_ISA {

[[gnu::flatten]] inline void power_sums(const double* x, const double* w, size_t n, double centre,
                                        double scale, double* sums) {
  LaneSum lanes[GaussBoxes::kTerms];
  for (size_t i = 0; i < n; i += kWidth) {
    const Pack d = (load(x + i, n - i) - centre) * scale, d2 = d * d, d4 = d2 * d2;
    const Pack weight = select(lane_numbers() < n - i, load(w + i, n - i), 0.0);
    Pack powers[4] = {weight, weight * d, weight * d2, weight * d * d2};
    for (size_t m = 0; m < GaussBoxes::kTerms; ++m) {
      lanes[m].parts[i % kLanes / kWidth] += powers[m % 4];
      powers[m % 4] *= d4;
    }
  }
  for (size_t m = 0; m < GaussBoxes::kTerms; ++m) sums[m] = lanes[m].total();
}

[[gnu::flatten]] inline void whole_power_sums(const double* x, size_t n, double centre,
                                              double scale, std::int64_t* sums) {
  Bits lanes[kWholePowers] = {};
  const auto add = [&](Pack d) {
    Pack powers[kWholePowers + 1] = {{}, d};
#pragma GCC unroll 12
    for (size_t m = 1; m <= kWholePowers; ++m) {
      if (m > 1) powers[m] = powers[m / 2] * powers[m - m / 2];
      lanes[m - 1] += to_bits(powers[m] + kFixedPointRounder);
    }
  };
  size_t i = 0;
  for (; i + kWidth <= n; i += kWidth) add((load(x + i) - centre) * scale);
  if (i < n) add(select(lane_numbers() < n - i, (load(x + i, n - i) - centre) * scale, 0.0));
  const uint64_t bias = (n + kWidth - 1) / kWidth * kWidth * to_bits(kFixedPointRounder);
#pragma GCC unroll 12
  for (size_t m = 0; m < kWholePowers; ++m) {
    uint64_t total = 0;
    for (size_t j = 0; j < kWidth; ++j) total += lanes[m][j];
    sums[m] = static_cast<std::int64_t>(total - bias);
  }
}

inline Pack box_polynomial(const double (&c)[GaussBoxes::kTerms][kLanes], size_t lane, Pack d) {
  const Pack d2 = d * d, d4 = d2 * d2;
  const auto cubic = [&](size_t m) {
    return (load(c[m] + lane) + d * load(c[m + 1] + lane)) +
           d2 * (load(c[m + 2] + lane) + d * load(c[m + 3] + lane));
  };
  return (cubic(0) + d4 * cubic(4)) + (d4 * d4) * (cubic(8) + d4 * cubic(12));
}

// Sums term(boxes, lane, d, exp(lift - d^2 / 2)), clamped where a box no longer matters.
inline double sum_boxes(const GaussBoxes* boxes, size_t groups, const GaussPoint& at, auto term) {
  LaneSum sum;
  for (const GaussBoxes* group = boxes; group < boxes + groups; ++group) {
    for (size_t h = 0; h < LaneSum::kPacks; ++h) {
      const Pack gap = (at.x - load(group->centre + h * kWidth)) * at.inverse_bandwidth;
      const Pack d = min(max(gap + at.offset, -64.0), 64.0);
      const Pack bell = exp_of_moderate(min(max(at.lift - 0.5 * d * d, -200.0), 1.0));
      sum.parts[h] += term(*group, h * kWidth, d, bell);
    }
  }
  return sum.total();
}

[[gnu::flatten]] inline double gauss_density(const GaussBoxes* boxes, size_t groups,
                                             const GaussPoint& at) {
  return sum_boxes(boxes, groups, at, [](const GaussBoxes& group, size_t lane, Pack d, Pack bell) {
    return bell * box_polynomial(group.density, lane, d);
  });
}

[[gnu::flatten]] inline double gauss_tail(const GaussBoxes* boxes, size_t groups,
                                          const GaussPoint& at, bool upper) {
  const double sign = upper ? -1 : 1;
  return sum_boxes(boxes, groups, at, [&](const GaussBoxes& group, size_t lane, Pack d, Pack bell) {
    const Pack small = bell * scaled_normal_tail(abs(d));
    return load(group.weight + lane) * select(sign * d < 0.0, small, 1.0 - small) -
           sign * bell * box_polynomial(group.tail, lane, d);
  });
}

}  // namespace mixwell::inline MIXWELL_ISA
