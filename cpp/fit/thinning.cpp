// A few rows that stand for many sorted ones: two for each run of neighbours.
#include <algorithm>

#include "base/threads.hpp"
#include "fit/dataset.hpp"
#include "fit/two_point_rule.hpp"

namespace mixwell {
namespace {

struct Run {
  const Rows& rows;
  size_t first, last;
};

TwoPointRule rule_of(const Run& run, Interval range, auto value) {
  const double width = range.upper - range.lower, inverse = width > kTiny ? 1 / width : 0;
  double weight = 0, first = 0, second = 0, third = 0;
  for (size_t i = run.first; i < run.last; ++i) {
    const double w = run.rows.weight(i), t = (value(i) - range.lower) * inverse;
    weight += w, first += w * t, second += w * t * t, third += w * t * t * t;
  }
  return {range, weight, first, second, third};
}

void add_row(Rows& to, const Rows& from, size_t i, double weight) {
  to.x.push_back(from.x[i]), to.weights.push_back(weight);
  if (!from.upper.empty()) to.upper.push_back(from.upper[i]);
}

// Counts must stay whole, so one row of the run takes all its weight.
void add_middle(Rows& to, const Run& run) {
  const auto& [rows, first, last] = run;
  double weight = 0;
  for (size_t i = first; i < last; ++i) weight += rows.weight(i);
  add_row(to, rows, std::min((first + last - to.x.size() % 2) / 2, last - 1), weight);
}

// Intervals vary in place and in width. The nodes follow whichever varies more.
void add_nodes(Rows& to, const Run& run) {
  const auto& [rows, first, last] = run;
  const TwoPointRule places =
      rule_of(run, {rows.x[first], rows.x[last - 1]}, [&x = rows.x](size_t i) { return x[i]; });
  const auto add = [&](double x, double weight) {
    to.x.push_back(x), to.weights.push_back(weight);
  };
  if (rows.upper.empty()) return places.for_each_node(add);
  const auto width_of = [&](size_t i) { return min(run.rows.upper[i] - run.rows.x[i], kHuge); };
  Interval range{kInf, 0};
  for (size_t i = first; i < last; ++i)
    range = {min(range.lower, width_of(i)), max(range.upper, width_of(i))};
  const TwoPointRule widths = rule_of(run, range, width_of);
  const bool by_width = widths.sd() > places.sd();
  (by_width ? widths : places).for_each_node([&](double node, double weight) {
    const double x = by_width ? places.mean() : node;
    add(x, weight), to.upper.push_back(max(x + (by_width ? node : widths.mean()), next_up(x)));
  });
}

// Merges runs of the rows of a piece, cutting whenever `measure` has grown by 1 for each row that
// the run will become. Runs stay short near the two ends of all rows, where single points steer a
// fit.
Rows merge_runs(const Run& piece, bool counts, auto measure) {
  const Rows& rows = piece.rows;
  const size_t nodes = counts ? 1 : 2;
  Rows merged;
  for (size_t first = piece.first, last = first; first < piece.last; first = last) {
    const size_t longest = nodes * (1 + std::min(first, rows.size - first) / 4);
    const size_t end = std::min(piece.last, first + longest);
    for (double taken = measure(last++); last < end; ++last) {
      taken += measure(last);
      if (taken > static_cast<double>(nodes)) break;
    }
    if (last - first > nodes) {
      (counts ? add_middle : add_nodes)(merged, {rows, first, last});
    } else {
      for (size_t i = first; i < last; ++i) add_row(merged, rows, i, rows.weight(i));
    }
  }
  return merged;
}

}  // namespace

Dataset Dataset::thinned(size_t rows, std::span<const std::vector<double>> shares) const {
  Dataset result;
  result.total = total, result.unit = unit, result.covered = covered, result.offset = offset;
  result.counts_ = counts_, result.with_logs_ = with_logs_;
  std::vector<double> inverse_totals;
  for (const auto& share : shares)
    inverse_totals.push_back(1 / kernels().sum(share.data(), share.size()));
  for (const Rows& group : groups_) {
    // A row's part of each share, on average, for each unit of its weight.
    const auto density_in_shares = [&](size_t i) {
      const Rows& guide = typical();
      const size_t at = &group == &guide ? i : rank_in({guide.x.data(), guide.size}, group.x[i]);
      double sum = 0;
      for (size_t k = 0; k < shares.size(); ++k) sum += shares[k][at] * inverse_totals[k];
      return sum / (guide.weights[at] * static_cast<double>(shares.size()));
    };
    // A run is limited in weight and in width, so that none straddles a gap between clusters.
    const double by_weight = 0.8 * static_cast<double>(rows), even = by_weight / total,
                 by_width = 0.2 * static_cast<double>(rows) / unit;
    const auto measure = [&, x = group.x.data()](size_t i) {
      const double before = x[i == 0 ? 0 : i - 1];
      if ((x[i] == 0) != (before == 0) || (x[i] == 0 && i == 0)) return kInf;  // for a point mass
      return group.weight(i) * (shares.empty() ? even : by_weight * density_in_shares(i)) +
             by_width * (x[i] - before);
    };
    std::vector<Rows> pieces((group.size + kManyRows - 1) / kManyRows);
    parallel_pieces(group.size, kManyRows, [&](size_t first, size_t count) {
      pieces[first / kManyRows] = merge_runs({group, first, first + count}, counts_, measure);
    });
    Rows merged{group.kind, group.truncation};
    for (const Rows& piece : pieces) {
      for (const auto column : {&Rows::x, &Rows::upper, &Rows::weights})
        std::ranges::copy(piece.*column, back_inserter(merged.*column));
    }
    result.add_group(std::move(merged));
  }
  if (groups_.size() > 1 || !exact()) result.typical_ = std::make_shared<Lazy<Rows>>();
  return result;
}

}  // namespace mixwell
