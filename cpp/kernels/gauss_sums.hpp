// The loops of a fast Gauss transform: summing points into a box, and boxes at a point.
#pragma once

#include "kernels/kernels.hpp"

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

inline Pack box_polynomial(const double (&c)[GaussBoxes::kTerms][kLanes], size_t lane, Pack d) {
  const Pack d2 = d * d, d4 = d2 * d2;
  const auto cubic = [&](size_t m) {
    return (load(c[m] + lane) + d * load(c[m + 1] + lane)) +
           d2 * (load(c[m + 2] + lane) + d * load(c[m + 3] + lane));
  };
  return (cubic(0) + d4 * cubic(4)) + (d4 * d4) * (cubic(8) + d4 * cubic(12));
}

// Sums term(boxes, lane, d, exp(-d^2 / 2)), with d clamped where a box no longer matters.
inline double sum_boxes(const GaussBoxes* boxes, size_t groups, double x, double inverse_bandwidth,
                        auto term) {
  LaneSum sum;
  for (const GaussBoxes* group = boxes; group < boxes + groups; ++group) {
    for (size_t h = 0; h < LaneSum::kPacks; ++h) {
      const Pack d =
          min(max((x - load(group->centre + h * kWidth)) * inverse_bandwidth, -20.), 20.);
      sum.parts[h] += term(*group, h * kWidth, d, exp_of_moderate(-0.5 * d * d));
    }
  }
  return sum.total();
}

[[gnu::flatten]] inline double gauss_density(const GaussBoxes* boxes, size_t groups, double x,
                                             double inverse_bandwidth) {
  return sum_boxes(boxes, groups, x, inverse_bandwidth,
                   [](const GaussBoxes& group, size_t lane, Pack d, Pack bell) {
                     return bell * box_polynomial(group.density, lane, d);
                   });
}

[[gnu::flatten]] inline double gauss_tail(const GaussBoxes* boxes, size_t groups, double x,
                                          double inverse_bandwidth, bool upper) {
  const double sign = upper ? -1 : 1;
  return sum_boxes(boxes, groups, x, inverse_bandwidth,
                   [&](const GaussBoxes& group, size_t lane, Pack d, Pack bell) {
                     const Pack small = bell * scaled_normal_tail(abs(d));
                     return load(group.weight + lane) * select(sign * d < 0.0, small, 1.0 - small) -
                            sign * bell * box_polynomial(group.tail, lane, d);
                   });
}

}  // namespace mixwell::inline MIXWELL_ISA
