// The vector functions for several variables.
#pragma once

#include "kernels/family.hpp"

namespace mixwell {

// Columns of points can be read up to a multiple of this many rows.
inline constexpr size_t kTile = 2 * kLanes;

// The map from x to matrix * (x - centre). The matrix is lower triangular, row by row, or if
// `diagonal` just its diagonal.
struct Whitener {
  size_t size;
  bool diagonal;
  const double *centre, *matrix;
};

// A box for standard normals, with each row of their Cholesky factor and its limits divided by
// the diagonal entry. No upper limit is infinite.
struct LatticeIntegrand {
  size_t size;
  const double *factor, *lower, *upper;
  const double* shifts;  // kLanes for each variable
  size_t smoothed;       // how many of the first coordinates are made periodic by a cubic
};

struct JointKernels {
  // P(X > h, Y > k) for standard normals with the correlation sign * rho.
  void (*upper_orthants)(double rho, const double* signs, const double* h, const double* k,
                         double* out, size_t n);
  // Adds kLanes points, given variable by variable, to the sum for each shift, and their weights to
  // as many sums after those. The scratch has a row of kRow for each variable.
  void (*add_lattice_points)(const LatticeIntegrand&, const double* points, double* scratch,
                             double* sums);

  // In the rest n is a multiple of kTile and at most kBlock (any, for lengths), and sums are kept
  // in lanes until Kernels::fold.

  // Squared lengths after whitening, times `factor`. The scratch has kTile for each variable.
  void (*squared_lengths)(const Whitener&, double factor, const double* x, size_t stride, size_t n,
                          double* scratch, double* out);
  // Turns each part's row of log densities into weight times responsibility, w r, or zero if
  // log r is about `least` or less. Adds w log f, -w log of the largest r, and for each part w r
  // and (w r)^2.
  void (*share_out)(size_t parts, const double* log_weights, double least, double* rows,
                    size_t stride, const double* weights, size_t n, double* lanes);
  // With c = x - centre, adds w c and the lower triangle (or the diagonal) of w c c', a variable
  // at a time. The scratch has size + 1 rows of kRow.
  void (*add_scatter)(const Whitener&, const double* x, size_t stride, const double* weights,
                      size_t n, double* scratch, double* lanes);
  // Adds the dot product of `a` with each of `count` columns to two sums in fixed point (see
  // kernels/composite.hpp): of the terms, which must lie within (-1, 1), and of what rounding left.
  void (*add_exact_products)(const double* a, const double* x, size_t stride, size_t count,
                             size_t n, std::int64_t* sums);
};

}  // namespace mixwell
