// A law's functions as lines that miss no spike and no jump, and its atoms as points.
#pragma once

#include "charts/view.hpp"
#include "distribution/evaluate.hpp"

namespace mixwell {

struct Curve {
  std::vector<double> x, y;
};

// `pdf` is the density alone, without atoms, and per decade on a log axis; `hazard` leaves out
// atoms too; `cdf` and `sf` rise and fall upright at them. The line starts from `points` even steps
// and the law's landmarks, and gains points where it bends. Infinite values are left out.
Curve trace(const Distribution& law, Function function, const View& view, size_t points = 256);

// `pmf` or `hazard` at the atoms in view: at all of them, or at several hundred that stand for
// them.
Curve at_atoms(const Distribution& law, Function function, const View& view);

// How high an axis must reach for a density, which is its peak unless that is infinite or so
// narrow that it would flatten the rest.
double density_ceiling(const Distribution& law, const Curve& density, const View& view);

// Keeps the first, lowest, highest and last point in each column of a picture 2000 wide.
Curve thinned(const Curve& curve, const View& view);

}  // namespace mixwell
