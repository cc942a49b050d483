#include "composites/boxed_sample.hpp"

#include <algorithm>

#include "composites/interpolant.hpp"
#include "distribution/data.hpp"

namespace mixwell {
namespace {

// The cell of x is x / width rounded, which adding this leaves in the low bits. Within kLastCell
// cells of zero, rounding cannot stretch one by a factor of kStretch.
using detail::kRounder;
constexpr double kLastCell = 0x1p40, kStretch = 1.001;

// The end of the run from `first` for which `inside` holds. Gallops, since a box may hold one
// point or most.
size_t end_of_run(Points x, size_t first, auto inside) {
  size_t stride = 1;
  for (; first + stride < x.size() && inside(x[first + stride]); stride *= 2) first += stride;
  const double* last = x.data() + std::min(first + stride, x.size());
  return std::partition_point(x.data() + first + 1, last, inside) - x.data();
}

void divide_by_factorials(BoxMoments& moments, double ratio) {
  double factor = 1;
  for (size_t m = 1; m < moments.size(); ++m)
    moments[m] *= factor *= ratio / static_cast<double>(m);
}

}  // namespace

BoxedSample::BoxedSample(Points values, double width) : width_(width) { deal(values); }

BoxedSample::BoxedSample(Tally sorted, double width) : width_(width) {
  repeats_ = counts_repeats(sorted.weights, total_weight(sorted.values, sorted.weights));
  if (!repeats_) unit = std::ranges::min(sorted.weights);
  adopt(std::move(sorted));
}

BoxedSample::BoxedSample(const BoxedSample& whole, size_t first, size_t last, double width)
    : unit(whole.unit), width_(width), repeats_(whole.repeats_) {
  const auto [x, w] = whole.members(first, last);
  w.empty() ? deal(x) : adopt({{x.begin(), x.end()}, {w.begin(), w.end()}});
}

void BoxedSample::adopt(Tally sorted) {
  points_ = std::move(sorted);
  total = total_weight(points_.values, points_.weights);
  cut_sorted(0, points_.values.size());
}

// A counting sort over a window of cells around the median. What lies to either side is sorted, so
// that outliers cost no cells.
void BoxedSample::deal(Points values) {
  const size_t n = values.size(), cells = std::min<size_t>(n / 2, 8192);
  std::array<double, 31> probes{};
  for (size_t i = 0; i < probes.size(); ++i) probes[i] = values[(2 * i + 1) * n / 62];
  std::ranges::sort(probes);
  const double scale = 1 / width_, count = static_cast<double>(cells);
  const double first = floor(probes[15] * scale - count / 2), last = first + count - 1;
  if (n < 256 || !(abs(first) < kLastCell) || (probes[27] - probes[3]) * scale > count / 2)
    return adopt(tally(values));

  const auto for_each_cell = [&](auto step) {
    const uint64_t origin = to_bits(first + kRounder);
    for (size_t at = 0; at < n; at += kBlock) {
      const Points x = values.subspan(at, std::min(kBlock, n - at));
      std::array<uint64_t, kBlock> cell;
      for (size_t i = 0; i < x.size(); ++i)
        cell[i] = to_bits(min(max(x[i] * scale, first), last) + kRounder) - origin;
      for (size_t i = at + kBlock; i < std::min(at + 2 * kBlock, n); i += 8)
        __builtin_prefetch(&values[i]);
      for (size_t i = 0; i < x.size(); ++i) step(cell[i], x[i]);
    }
  };
  std::vector<size_t> ends(cells + 1);
  for_each_cell([counts = ends.data() + 1](size_t cell, double) { ++counts[cell]; });
  if (ends[1] + ends[cells] > n / 4) return adopt(tally(values));
  for (size_t cell = 0; cell < cells; ++cell) ends[cell + 1] += ends[cell];
  std::vector<double>& x = points_.values;
  x.resize(n + 8);
  for_each_cell([to = x.data(), next = ends.data()](size_t cell, double value) {
    double* place = to + next[cell]++;
    __builtin_prefetch(place + 8, 1);  // the CPU cannot foresee writes to so many places
    *place = value;
  });
  x.resize(n);

  total = static_cast<double>(n);
  for (size_t cell = 0; cell < cells; ++cell) {
    const size_t start = starts_.back(), end = ends[cell];
    if (start == end) continue;
    if (cell == 0 || cell + 1 == cells) {
      std::sort(x.data() + start, x.data() + end);
      cut_sorted(start, end);
    } else {
      add_box(end, kernels().composite->range(&x[start], end - start));
    }
  }
}

void BoxedSample::cut_sorted(size_t first, size_t last) {
  const Points x = Points(points_.values).first(last);
  const double scale = 1 / width_;
  for (; first < last; first = starts_.back()) {
    const double low = x[first], cell = low * scale + kRounder;
    const size_t end = end_of_run(x, first, [&](double value) {
      return value * scale + kRounder == cell && value - low <= kStretch * width_;
    });
    add_box(end, {low + 0.0, x[end - 1] + 0.0});
  }
}

void BoxedSample::add_box(size_t last, Interval range) {
  starts_.push_back(last), lows.push_back(range.lower), highs.push_back(range.upper);
  const auto [x, w] = members(size() - 1, size());
  box_weights_.push_back(total_weight(x, w));
}

std::pair<Points, Points> BoxedSample::members(size_t first, size_t last) const {
  const auto part = [&](Points all) {
    return all.empty() ? all : all.subspan(starts_[first], starts_[last] - starts_[first]);
  };
  return {part(points_.values), part(points_.weights)};
}

const Tally& BoxedSample::sorted() const {
  return points_.weights.empty() ? sorted_.get([&] { return tally(points_.values); }) : points_;
}

double BoxedSample::distance_to(double x) const {
  const size_t box = rank_in(highs, x);
  const double own = max(max(lows[box] - x, x - highs[box]), 0.0);
  return box == 0 ? own : min(own, x - highs[box - 1]);
}

BoxMoments BoxedSample::moments(size_t box, double bandwidth) const {
  if (lows[box] == highs[box]) return {weight(box)};
  const auto [x, w] = members(box, box + 1);
  if (!repeats_) return box_moments(x, w.data(), centre(box), bandwidth);
  const double scale =
      0.99 / max(max(highs[box] - centre(box), centre(box) - lows[box]), width_ / 2);
  std::array<WholeSum, kWholePowers> sums{};
  const auto add = [&](Points run, std::int64_t times) {
    std::array<std::int64_t, kWholePowers> part;
    kernels().composite->whole_power_sums(run.data(), run.size(), centre(box), scale, part.data());
    for (size_t m = 0; m < sums.size(); ++m) sums[m] += WholeSum{part[m]} * times;
  };
  for (size_t i = 0; i < x.size(); i += kFixedPointRun)
    add(x.subspan(i, std::min(kFixedPointRun, x.size() - i)), 1);
  for (size_t i = 0; i < w.size(); ++i) {
    if (w[i] > 1) add(x.subspan(i, 1), static_cast<std::int64_t>(w[i]) - 1);
  }
  BoxMoments moments{weight(box)};
  for (size_t m = 1; m <= kWholePowers; ++m) {
    const auto narrow = static_cast<std::int64_t>(sums[m - 1]);  // converts much faster
    moments[m] = kFixedPointUnit * (narrow == sums[m - 1] ? static_cast<double>(narrow)
                                                          : static_cast<double>(sums[m - 1]));
  }
  // On (-1, 1), T_m = 0 gives d^m from the lower powers to within 2^(1 - m). For these last terms
  // that errs no more than ending the series does.
  for (size_t m = kWholePowers + 1; m < moments.size(); ++m) {
    for (size_t j = m % 2; j < m; j += 2)
      moments[m] -= kChebyshev[m][j] / kChebyshev[m][m] * moments[j];
  }
  divide_by_factorials(moments, 1 / (scale * bandwidth));
  return moments;
}

bool counts_repeats(Points weights, double total) {
  return weights.empty() ||
         (total < kLastInteger &&
          is_finite(kernels().whole_range(weights.data(), weights.size()).upper));
}

std::vector<size_t> box_starts(Points x, double width) {
  std::vector<size_t> starts{0};
  while (starts.back() < x.size()) {
    const double end = x[starts.back()] + width;
    starts.push_back(end_of_run(x, starts.back(), [&](double value) { return value <= end; }));
  }
  return starts;
}

BoxMoments box_moments(Points x, const double* weights, double centre, double bandwidth) {
  BoxMoments moments{}, part{};
  constexpr size_t kRun = 4096;  // summing in two levels keeps the digits of a full box
  for (size_t i = 0; i < x.size(); i += kRun) {
    kernels().composite->power_sums(&x[i], weights + i, std::min(kRun, x.size() - i), centre,
                                    1 / bandwidth, part.data());
    for (size_t m = 0; m < moments.size(); ++m) moments[m] += part[m];
  }
  divide_by_factorials(moments, 1);
  return moments;
}

}  // namespace mixwell
