// The likeliest division of probability among ordered cells, from censored and truncated rows.
#pragma once

#include <cstddef>
#include <vector>

namespace mixwell {

// The cells from `first` up to, but without, `last`.
struct CellRun {
  std::size_t first, last;
  double weight;

  [[nodiscard]] std::size_t size() const { return last - first; }
};

// At each boundary: before the first cell, and after each cell.
struct CellEstimate {
  std::vector<double> cdf;
  std::vector<double> information;  // cdf (1 - cdf) over the variance of the estimate
};

// Each of the `rows` holds an observation, and each of the `windows` is where one could be seen.
CellEstimate estimate_cells(std::size_t cells, std::vector<CellRun> rows,
                            const std::vector<CellRun>& windows);

}  // namespace mixwell
