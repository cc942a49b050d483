#include "charts/sample_law.hpp"

#include <algorithm>
#include <numeric>

#include "charts/turnbull.hpp"
#include "composites/truncated.hpp"
#include "distribution/data.hpp"

namespace mixwell {
namespace {

// The open end of a row. That of an interval moves in a little, because neighbours such as
// 0.2 + 0.05 and 0.3 - 0.05 may overlap by a rounding error, which would draw all their mass.
double open_end(double lower, double upper) {
  if (lower == upper) return next_down(lower);
  const double width = upper - lower;
  return is_finite(width) ? lower + min(1e-12 * width + 4 * kEpsilon * abs(lower), width / 4)
                          : lower;
}

Observations rows_that_count(const Observations& data) {
  std::vector<size_t> rows;
  for (size_t i = 0; i < data.size(); ++i) {
    if (data.weight(i) > 0 && (data.lower[i] > -kInf || data.upper[i] < kInf)) rows.push_back(i);
    if (data.lower[i] == data.upper[i]) check_finite(data.lower.subspan(i, 1));
  }
  return data.select(rows);
}

// The limits of the rows whose other end is infinite.
Tally limits_of(const Observations& data, Points limit, Points other) {
  std::vector<double> x, weights;
  for (size_t i = 0; i < data.size(); ++i) {
    if (!is_finite(other[i])) x.push_back(limit[i]), weights.push_back(data.weight(i));
  }
  return x.empty() ? Tally() : tally(x, weights);
}

}  // namespace

SampleLaw::SampleLaw(const Observations& given) {
  const Observations data = given.without_missing();
  require(data.size() > 0, "the data are empty");
  if (data.all_exact() && data.below.empty()) {
    check_finite(data.lower);
    Tally distinct = tally(data.lower, data.weights);
    require(!distinct.values.empty(), "every weight is zero");
    lower = distinct.values, upper = std::move(distinct.values);
    cdf = count = std::move(distinct.weights);
    std::partial_sum(cdf.begin(), cdf.end(), cdf.begin());
    total = cdf.back();
    for (double& p : cdf) p /= total;
    information.assign(size(), total);
  } else {
    estimate_from_incomplete(rows_that_count(data));
  }
  range = {is_finite(lower[0]) ? lower[0] : upper[0],
           is_finite(upper.back()) ? upper.back() : lower.back()};
  require(max(-range.lower, range.upper) <= kFarthest, "values beyond ", kFarthest,
          " cannot be drawn; rescale the data");
}

void SampleLaw::estimate_from_incomplete(const Observations& data) {
  require(data.size() > 0, "no row has both a weight and a finite limit");
  const bool truncated = !data.below.empty();
  std::vector<double> open(data.size()), lefts, rights = data.upper.copy();
  for (size_t i = 0; i < data.size(); ++i) open[i] = open_end(data.lower[i], data.upper[i]);
  lefts = open;
  if (truncated) {
    window = {std::ranges::min(data.below), std::ranges::max(data.above)};
    lefts.insert(lefts.end(), data.above.begin(), data.above.end());
    for (const double limit : data.below) rights.push_back(next_down(limit));
  }
  sort_distinct(lefts), sort_distinct(rights);

  // Mass can lie only between a left end and a right end that directly follows it.
  std::vector<double> from, to;
  for (size_t next = 0; const double right : rights) {
    const size_t first = next;
    while (next < lefts.size() && lefts[next] < right) ++next;
    if (next > first) from.push_back(lefts[next - 1]), to.push_back(right);
  }
  const auto cells_in = [&](double left, double right, double weight) {
    return CellRun{static_cast<size_t>(std::ranges::lower_bound(from, left) - from.begin()),
                   static_cast<size_t>(std::ranges::upper_bound(to, right) - to.begin()), weight};
  };
  std::vector<CellRun> rows, windows;
  std::vector<double> known(from.size());
  grouped = true;
  for (size_t i = 0; i < data.size(); ++i) {
    const CellRun& row = rows.emplace_back(cells_in(open[i], data.upper[i], data.weight(i)));
    total += row.weight;
    if (row.size() == 1) known[row.first] += row.weight;
    grouped &= row.size() == 1 && data.lower[i] < data.upper[i];
    if (truncated) windows.push_back(cells_in(next_down(data.below[i]), data.above[i], row.weight));
  }
  if (!truncated) windows = {{0, from.size(), total}};

  const CellEstimate estimate = estimate_cells(from.size(), std::move(rows), std::move(windows));
  for (size_t j = 0; j < from.size(); ++j) {
    if (known[j] == 0 && estimate.cdf[j + 1] - estimate.cdf[j] < 1e-9) continue;
    const bool one_value = is_finite(from[j]) && from[j] == next_down(to[j]);
    lower.push_back(one_value ? to[j] : from[j]), upper.push_back(to[j]);
    cdf.push_back(estimate.cdf[j + 1]), count.push_back(known[j]);
    information.push_back(estimate.information[j + 1]);
  }
  cdf.back() = 1;
  left_censored = limits_of(data, data.upper, data.lower);
  right_censored = limits_of(data, data.lower, data.upper);
}

double SampleLaw::quantile(double p) const {
  const size_t i = rank_in(cdf, p);
  const double a = max(lower[i], range.lower), b = min(upper[i], range.upper);
  return a < b && share(i) > 0 ? a + (b - a) * (p - below(i)) / share(i) : b;
}

Law observable(const Law& law, const SampleLaw& sample) {
  const auto [lower, upper] = sample.window;
  if (lower <= law->support.lower && upper >= law->support.upper) return law;
  return std::make_shared<Truncated>(law, lower, upper);
}

}  // namespace mixwell
