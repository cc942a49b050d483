// Histograms of weighted, censored, rounded and whole-numbered data.
#pragma once

#include "charts/view.hpp"

namespace mixwell {

inline constexpr size_t kMaxBins = 10'000;

struct Histogram {
  std::vector<double> edges;
  // Probability per unit, or per decade on a log axis. For counts, that of each number in the bin.
  std::vector<double> heights;
  Tally atoms;                  // the shares of the values that are atoms of a law with a density
  double below = 0, above = 0;  // the shares outside the bins, or censored there
};

// With `bins` = 0, their number suits the data, and rounded values fall evenly into them. For
// `counts`, edges lie halfway between whole numbers, so the number of bins is approximate.
std::vector<double> bin_edges(const SampleLaw& sample, const View& view, size_t bins = 0,
                              bool counts = false);

// A bin includes its lower edge, and the last its upper edge too. An interval's share is spread
// evenly. Given a law, values on its atoms are kept out of the bins, unless it is one of counts.
Histogram histogram(const SampleLaw& sample, std::vector<double> edges,
                    const Distribution* law = nullptr, bool log = false);

}  // namespace mixwell
