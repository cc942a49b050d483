// Plotting positions, and the Q-Q plot that is made of them.
#pragma once

#include "charts/view.hpp"

namespace mixwell {

// Ascending observations with their probabilities: (i - 1/2) / n in a complete sample, where ties
// and weights count as repeats, and otherwise the middles of the steps of the sample's law.
struct PlottingPositions {
  std::vector<double> x, p;
  std::vector<double> top;          // the sample's cdf at x
  std::vector<double> information;  // as in SampleLaw
};

// Beyond `most` observations, keeps about that many: every one in the tails or far from its
// neighbours, and evenly spaced ranks between them.
PlottingPositions plotting_positions(const SampleLaw& sample, size_t most = 2000);

// Where the probability of an order statistic lies with the chance `level`: a beta law's central
// range, at no more than 120 of the positions. It does not depend on the law.
struct OrderBand {
  std::vector<double> p, lower, upper;
};

OrderBand order_band(const PlottingPositions& positions, double level = 0.95);

// The law's quantiles at the positions, to be set against `positions.x`, and the pointwise band
// about the diagonal. Pass observable(law, sample). The RMSE is that of discrepancy().
struct QuantilePlot {
  std::vector<double> quantiles;
  std::vector<double> band_x, band_lower, band_upper;
};

QuantilePlot quantile_plot(const Distribution& law, const PlottingPositions& positions,
                           const OrderBand& band);

std::vector<double> quantiles_at(const Distribution& law, Points p);

}  // namespace mixwell
