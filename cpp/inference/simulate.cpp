#include "inference/simulate.hpp"

#include <algorithm>

#include "composites/truncated.hpp"
#include "distribution/evaluate.hpp"

namespace mixwell {
namespace {

Observations repeated_rows(const Observations& data) {
  constexpr double kMostRows = 1e8;
  if (data.weights.empty()) return data;
  require(is_finite(kernels().whole_range(data.weights.data(), data.size()).upper),
          "a bootstrap needs whole-number weights, since it draws that many observations");
  require(kernels().sum(data.weights.data(), data.size()) <= kMostRows,
          "a bootstrap is limited to ", kMostRows, " observations");
  std::vector<size_t> rows;
  for (size_t i = 0; i < data.size(); ++i)
    rows.insert(rows.end(), static_cast<size_t>(data.weights[i]), i);
  Observations plain = data;
  plain.weights = {};
  return plain.select(rows);
}

}  // namespace

Simulator::Limits::Limits(const Observations& rows, bool right) {
  std::vector<std::pair<double, bool>> events;  // where each row ends, and whether at a limit
  for (size_t i = 0; i < rows.size(); ++i) {
    const double near = right ? rows.lower[i] : -rows.upper[i],
                 far = right ? rows.upper[i] : -rows.lower[i];
    events.emplace_back(far == kInf ? near : far, far == kInf);
  }
  std::ranges::sort(events);
  double beyond = 1;
  for (size_t i = 0; i < events.size(); ++i) {
    if (!events[i].second) continue;
    beyond *= 1 - 1 / static_cast<double>(events.size() - i);
    limits_.push_back(events[i].first), passed_.push_back(-beyond);
  }
}

double Simulator::Limits::draw(double reached, double u) const {
  const auto first = std::ranges::lower_bound(limits_, reached) - limits_.begin();
  const double level = u * (first == 0 ? -1 : passed_[first - 1]);
  const auto found = std::lower_bound(passed_.begin() + first, passed_.end(), level);
  return found == passed_.end() ? kInf : limits_[found - passed_.begin()];
}

Simulator::Simulator(Law law, const Observations& original)
    : law_(std::move(law)), rows_(repeated_rows(original.without_missing())) {
  if (rows_.all_exact()) return;
  right_ = Limits(rows_, true), left_ = Limits(rows_, false);
  std::vector<size_t> intervals;
  for (size_t i = 0; i < rows_.size(); ++i) {
    if (!is_finite(rows_.upper[i] - rows_.lower[i])) continue;
    sharp_.push_back(i);
    if (rows_.upper[i] > rows_.lower[i])
      intervals.push_back(i), cuts_.push_back(rows_.lower[i]), cuts_.push_back(rows_.upper[i]);
  }
  sort_distinct(cuts_);
  const auto width = [&](size_t i) { return rows_.upper[i] - rows_.lower[i]; };
  const auto is_cell = [&](size_t i) {
    return cuts_[rank_in(cuts_, rows_.lower[i]) + 1] == rows_.upper[i];
  };
  const auto is_rounding = [&](size_t i) { return abs(width(i) / width(intervals[0]) - 1) < 1e-6; };
  if (!std::ranges::all_of(intervals, is_cell) || std::ranges::all_of(intervals, is_rounding))
    cuts_.clear();
}

void Simulator::draw_values(Stream stream, std::vector<double>& x) const {
  const auto same_limits = [&](size_t i, size_t j) {
    return rows_.below[i] == rows_.below[j] && rows_.above[i] == rows_.above[j];
  };
  for (size_t first = 0, last = 0; first < x.size(); first = last) {
    Law law = law_;
    last = x.size();
    if (!rows_.below.empty()) {
      for (last = first + 1; last < x.size() && same_limits(first, last);) ++last;
      law = std::make_shared<Truncated>(law_, rows_.below[first], rows_.above[first]);
    }
    for_each_draw_block(
        branch(stream, first).key, last - first,
        [&](Stream block, size_t at, size_t count) { law->draw(block, &x[first + at], count); });
  }
}

// Takes three uniforms.
Interval Simulator::as_observed(size_t row, double x, const double* u) const {
  const double low = rows_.lower[row], high = rows_.upper[row];
  if (sharp_.empty()) {  // each row was inspected once
    const double limit = is_finite(low) ? low : high;
    return x > limit ? Interval{limit, kInf} : Interval{-kInf, limit};
  }
  const double right = high == kInf ? low : right_.draw(high, u[0]),
               left = low == -kInf ? high : -left_.draw(-low, u[1]);
  if (x > right) return {right, kInf};
  if (x <= left) return {-kInf, left};
  if (!is_finite(high - low))
    row = sharp_[static_cast<size_t>(u[2] * static_cast<double>(sharp_.size()))];
  const double start = rows_.lower[row], width = rows_.upper[row] - start;
  if (width == 0) return {x, x};
  if (cuts_.empty()) {
    const double cell = ceil((x - start) / width);
    return {start + (cell - 1) * width, start + cell * width};
  }
  if (x > cuts_.back()) return {cuts_.back(), kInf};
  const size_t cell = rank_in(cuts_, x);
  return {cell == 0 ? -kInf : cuts_[cell - 1], cuts_[cell]};
}

Observations Simulator::replicate(Stream stream) const {
  const size_t n = rows_.size();
  std::vector<double> x(n);
  draw_values(branch(stream, 0), x);
  Observations result;
  if (rows_.all_exact()) {
    result = Observations(Array(std::move(x)));
  } else {
    std::vector<double> u(3 * n), upper(n);
    kernels().uniforms(branch(stream, 1), u.data(), u.size());
    for (size_t i = 0; i < n; ++i) {
      const auto [low, high] = as_observed(i, x[i], &u[3 * i]);
      const bool clip = !rows_.below.empty() && low < high;
      x[i] = clip ? max(low, next_down(rows_.below[i])) : low,
      upper[i] = clip ? min(high, rows_.above[i]) : high;
    }
    result.lower = Array(std::move(x)), result.upper = Array(std::move(upper));
  }
  result.below = rows_.below, result.above = rows_.above;
  return result;
}

}  // namespace mixwell
