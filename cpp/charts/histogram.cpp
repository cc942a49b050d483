#include "charts/histogram.hpp"

#include <algorithm>
#include <utility>

#include "distribution/summaries.hpp"

namespace mixwell {
namespace {

// The rule of Freedman and Diaconis, with the interquartile range inferred from the densest quarter
// of the data: that of a mixture says little about its components.
double suitable_bins(const SampleLaw& sample, const View& view) {
  const double root = exp(log(max(sample.total, 1.0)) / 3);
  double quarter = kInf;
  for (double p = 1. / 32; p < 0.75; p += 1. / 16) {
    const double width = view.place(sample.quantile(p + 0.25)) - view.place(sample.quantile(p));
    if (width > 0) quarter = min(quarter, width);
  }
  const double bins = min(max(0.2 / quarter, 2.5), 6.0) * root;
  // Overlapping intervals leave their mass in a few narrow cells, which finer bins would show.
  const bool lumpy = !sample.is_complete() && !sample.grouped &&
                     kernels().sum(sample.known.data(), sample.size()) < sample.total / 4;
  return ceil(
      min(bins, lumpy ? min(max(static_cast<double>(sample.size()) / 2, 4.0), 100.0) : 100));
}

// The step of the grid on which the values in view lie, or 0.
double rounding_step(const SampleLaw& sample, const View& view) {
  std::vector<double> x;
  for (size_t i = 0; i < sample.size() && x.size() <= kMaxBins; ++i) {
    if (sample.is_value(i) && view.holds(sample.upper[i])) x.push_back(sample.upper[i]);
  }
  if (x.size() < 2 || x.size() > kMaxBins || x[0] != view.lower) return 0;
  double gap = kInf;
  for (size_t i = 1; i < x.size(); ++i) gap = min(gap, x[i] - x[i - 1]);
  const double steps = floor((x.back() - x[0]) / gap + 0.5), step = (x.back() - x[0]) / steps;
  const auto on_grid = [&](double value) {
    return abs((value - x[0]) / step - floor((value - x[0]) / step + 0.5)) < 1e-3;
  };
  return steps <= kMaxBins && std::ranges::all_of(x, on_grid) ? step : 0;
}

// Bins of whole steps, with edges halfway between the points of the grid.
std::vector<double> edges_on_grid(double first, double last, double step, double bins) {
  const double points = floor((last - first) / step + 0.5) + 1;
  const double each = max(floor(points / bins + 0.5), 1.0);
  std::vector<double> edges;
  for (double i = 0; i <= ceil(points / each); ++i)
    edges.push_back(first + step * (i * each - 0.5));
  return edges;
}

// The data's own classes, if they are few and none is cut by the view.
std::vector<double> own_edges(const SampleLaw& sample, const View& view) {
  std::vector<double> edges{view.lower};
  for (size_t i = 0; i < sample.size(); ++i) {
    if (!view.holds(sample.lower[i]) || !view.holds(sample.upper[i])) continue;
    if (sample.lower[i] - edges.back() > 1e-6 * (sample.upper[i] - sample.lower[i]))
      edges.push_back(sample.lower[i]);
    edges.push_back(sample.upper[i]);
  }
  return edges;
}

// The shares of a complete sample are differences of its cdf, so no value need be visited.
void share_out_values(const SampleLaw& sample, Histogram& bins) {
  double passed = bins.below = sample.cdf_at(next_down(bins.edges[0]));
  for (size_t j = 0; j < bins.heights.size(); ++j) {
    const double edge = bins.edges[j + 1];
    const double reached = sample.cdf_at(j + 1 < bins.heights.size() ? next_down(edge) : edge);
    bins.heights[j] = reached - std::exchange(passed, reached);
  }
  bins.above = 1 - passed;
}

// Values on the atoms of `atomic`, if there is one, are set apart.
void share_out_cells(const SampleLaw& sample, bool counts, const Distribution* atomic,
                     Histogram& result) {
  const std::vector<double>& edges = result.edges;
  const size_t bins = result.heights.size();
  for (size_t i = 0, bin = 0; i < sample.size(); ++i) {
    const double share = sample.share(i);
    double a = sample.lower[i], b = sample.upper[i];
    if (counts && a < b) a = floor(a) + 0.5, b = floor(b) + 0.5;
    if (a == b && atomic && a >= edges[0] && a <= edges[bins] && atomic->next_atom(a) == a) {
      result.atoms.values.push_back(a), result.atoms.weights.push_back(share);
      continue;
    }
    while (bin + 1 < bins && edges[bin + 1] <= a) ++bin;
    if (a == b || !is_finite(b - a)) {
      (a < edges[0] ? result.below : b > edges[bins] ? result.above : result.heights[bin]) += share;
      continue;
    }
    const auto part = [&](double from, double to) {
      return share * max(min(to, b) - max(from, a), 0.0) / (b - a);
    };
    result.below += part(-kInf, edges[0]), result.above += part(edges[bins], kInf);
    for (size_t j = bin; j < bins && edges[j] < b; ++j)
      result.heights[j] += part(edges[j], edges[j + 1]);
  }
}

}  // namespace

std::vector<double> bin_edges(const SampleLaw& sample, const View& view, size_t bins, bool counts) {
  const View wide = view.padded(0);
  const double wanted = bins > 0 ? static_cast<double>(bins) : suitable_bins(sample, wide);
  std::vector<double> edges;
  if (counts && !view.log) {
    const bool few = bins == 0 && view.upper - view.lower < max(60.0, 1.5 * wanted);
    edges = edges_on_grid(ceil(view.lower), floor(view.upper), 1, few ? kMaxBins : wanted);
  } else if (bins == 0 && sample.grouped && static_cast<double>(sample.size()) <= 20 + wanted) {
    edges = own_edges(sample, wide);
  } else if (const double step = bins > 0 || view.log ? 0 : rounding_step(sample, view); step > 0) {
    edges = edges_on_grid(view.lower, view.upper, step, wanted);
  }
  sort_distinct(edges);
  if (edges.size() > 1) return edges;
  for (double i = 0; i <= wanted; ++i) edges.push_back(wide.at(i / wanted));
  sort_distinct(edges);
  return edges;
}

Histogram histogram(const SampleLaw& sample, std::vector<double> edges, const Distribution* law,
                    bool log) {
  const bool counts = law && is_counts(*law), has_atoms = law && law->has_atoms && !counts;
  const size_t bins = edges.size() - 1;
  Histogram result{std::move(edges), std::vector<double>(bins)};
  if (sample.is_complete() && !has_atoms) {
    share_out_values(sample, result);
  } else {
    share_out_cells(sample, counts, has_atoms ? law : nullptr, result);
  }
  for (size_t j = 0; j < bins; ++j) {
    const double from = result.edges[j], to = result.edges[j + 1];
    result.heights[j] /= log && !counts ? mixwell::log(to / from) / kLn10 : to - from;
  }
  return result;
}

}  // namespace mixwell
