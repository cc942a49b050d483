// The vector functions that only composites use.
#pragma once

#include "kernels/family.hpp"

namespace mixwell {

// Eight boxes of kernel centres, each summed into two polynomials in (x - centre) / bandwidth.
struct GaussBoxes {
  static constexpr size_t kTerms = 16;
  double centre[kLanes], weight[kLanes];
  double density[kTerms][kLanes], tail[kTerms][kLanes];
};

// The place `offset` bandwidths beyond x. Each kernel's density and smaller tail are multiplied
// by exp(lift), which keeps remote ones from underflowing.
struct GaussPoint {
  double x, inverse_bandwidth, offset = 0, lift = 0;
};

// Adding the rounder to a number within (-1, 1) leaves it in the low bits, as a count of units.
// Sums of those are exact, so they do not depend on order; one of a run fits in 64 bits.
inline constexpr double kFixedPointRounder = 3, kFixedPointUnit = 0x1p-51;
inline constexpr size_t kFixedPointRun = 2048;
inline constexpr size_t kWholePowers = 12;
__extension__ using WholeSum = __int128;  // for the sums of many runs

struct CompositeKernels {
  void (*add_multiple)(double factor, const double* x, double* to, size_t n);
  // The least and greatest of some finite values.
  Interval (*range)(const double* x, size_t n);

  // The sums of w d^m for m below GaussBoxes::kTerms, with d = (x - centre) * scale.
  void (*power_sums)(const double* x, const double* w, size_t n, double centre, double scale,
                     double* sums);
  // The sums of d^m for m from 1 to kWholePowers over at most a run, in fixed point.
  void (*whole_power_sums)(const double* x, size_t n, double centre, double scale,
                           std::int64_t* sums);
  double (*gauss_density)(const GaussBoxes*, size_t groups, const GaussPoint&);
  double (*gauss_tail)(const GaussBoxes*, size_t groups, const GaussPoint&, bool upper);
};

}  // namespace mixwell
