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

bool counts(const Observations& data, size_t i) {
  return data.weight(i) > 0 && (data.lower[i] > -kInf || data.upper[i] < kInf);
}

// The distinct values of one end, over the rows that count and whose ends pass a test.
Tally tally_where(const Observations& data, Points end, auto test) {
  std::vector<double> x, weights;
  for (size_t i = 0; i < data.size(); ++i) {
    if (!counts(data, i) || !test(data.lower[i], data.upper[i])) continue;
    x.push_back(end[i]);
    if (!data.weights.empty()) weights.push_back(data.weights[i]);
  }
  check_finite(x);
  return x.empty() ? Tally() : tally(x, weights);
}

Observations rows_that_count(const Observations& data) {
  std::vector<size_t> rows;
  for (size_t i = 0; i < data.size(); ++i) {
    if (counts(data, i)) rows.push_back(i);
  }
  return data.select(rows);
}

// Untruncated rows with ties merged and each kind in order, which keeps searches in the cache.
Observations in_order(const Observations& data, const Tally& exact, const Tally& left,
                      const Tally& right) {
  std::vector<double> lower, upper, weights;
  const auto add = [&](double a, double b, double weight) {
    lower.push_back(a), upper.push_back(b), weights.push_back(weight);
  };
  for (size_t i = 0; i < left.values.size(); ++i) add(-kInf, left.values[i], left.weights[i]);
  for (size_t i = 0; i < exact.values.size(); ++i)
    add(exact.values[i], exact.values[i], exact.weights[i]);
  for (size_t i = 0; i < right.values.size(); ++i) add(right.values[i], kInf, right.weights[i]);
  for (size_t i = 0; i < data.size(); ++i) {
    const double a = data.lower[i], b = data.upper[i];
    if (data.weight(i) > 0 && a < b && is_finite(a) && is_finite(b)) add(a, b, data.weight(i));
  }
  Observations rows{Array(std::move(lower))};
  rows.upper = Array(std::move(upper)), rows.weights = Array(std::move(weights));
  return rows;
}

// Merges the ascending runs that ends mostly come in, which a general sort would not notice.
void sort_ends(std::vector<double>& ends) {
  const auto second = std::ranges::is_sorted_until(ends);
  if (!std::is_sorted(second, ends.end())) std::sort(second, ends.end());
  std::ranges::inplace_merge(ends, second);
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
}

}  // namespace

SampleLaw::SampleLaw(const Observations& given) {
  const Observations data = given.without_missing();
  require(data.size() > 0, "the data are empty");
  if (data.all_exact() && data.below.empty()) {
    check_finite(data.lower);
    Tally distinct = tally(data.lower, data.weights);
    require(!distinct.values.empty(), "every weight is zero");
    lower = upper = Array(std::move(distinct.values));
    if (lower.size() < data.size() || !data.weights.empty()) known = distinct.weights;
    cdf = std::move(distinct.weights);
    std::partial_sum(cdf.begin(), cdf.end(), cdf.begin());
    total = cdf.back();
    for (double& p : cdf) p /= total;
  } else {
    const Tally exact = tally_where(data, data.lower, std::equal_to());
    left_censored = tally_where(data, data.upper, [](double a, double) { return a == -kInf; });
    right_censored = tally_where(data, data.lower, [](double, double b) { return b == kInf; });
    estimate_from_incomplete(data.below.empty()
                                 ? in_order(data, exact, left_censored, right_censored)
                                 : rows_that_count(data));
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
  sort_ends(lefts), sort_ends(rights);

  // Mass can lie only between a left end and a right end that directly follows it.
  std::vector<double> from, to;
  for (size_t next = 0; const double right : rights) {
    const size_t before = next;
    while (next < lefts.size() && lefts[next] < right) ++next;
    if (next > before) from.push_back(lefts[next - 1]), to.push_back(right);
  }
  size_t first = 0;  // that of the last row, which the next is likely to share or follow
  const auto cells_in = [&](double left, double right, double weight) {
    const auto starts_at = [&](size_t j) {
      return j < from.size() && from[j] >= left && (j == 0 || from[j - 1] < left);
    };
    if (starts_at(first + 1)) ++first;
    if (!starts_at(first)) first = std::ranges::lower_bound(from, left) - from.begin();
    const size_t last = right >= to.back()      ? to.size()
                        : right < to[first + 1] ? first + 1
                                                : std::ranges::upper_bound(to, right) - to.begin();
    return CellRun{first, last, weight};
  };
  std::vector<CellRun> rows, windows;
  rows.reserve(data.size());
  std::vector<double> placed(from.size());
  grouped = true;
  for (size_t i = 0; i < data.size(); ++i) {
    const CellRun& row = rows.emplace_back(cells_in(open[i], data.upper[i], data.weight(i)));
    total += row.weight;
    if (row.size() == 1) placed[row.first] += row.weight;
    grouped &= row.size() == 1 && data.lower[i] < data.upper[i];
    if (truncated) windows.push_back(cells_in(next_down(data.below[i]), data.above[i], row.weight));
  }
  if (!truncated) windows = {{0, from.size(), total}};

  const CellEstimate estimate = estimate_cells(from.size(), std::move(rows), windows);
  std::vector<double> starts, ends;
  for (size_t j = 0; j < from.size(); ++j) {
    if (placed[j] == 0 && estimate.cdf[j + 1] - estimate.cdf[j] < 1e-9) continue;
    const bool one_value = is_finite(from[j]) && from[j] == next_down(to[j]);
    starts.push_back(one_value ? to[j] : from[j]), ends.push_back(to[j]);
    cdf.push_back(estimate.cdf[j + 1]), known.push_back(placed[j]);
    information_.push_back(estimate.information[j + 1]);
  }
  lower = Array(std::move(starts)), upper = Array(std::move(ends)), cdf.back() = 1;
}

double SampleLaw::cdf_at(double x) const {
  return below(std::ranges::upper_bound(upper, x) - upper.begin());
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
