#include "fit/dataset.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "distribution/data.hpp"

namespace mixwell {
namespace {

constexpr size_t kManyRows = 1 << 16;

Rows exact_rows(Tally values, bool with_logs) {
  Rows rows;
  rows.size = values.values.size();
  rows.x = std::move(values.values), rows.weights = std::move(values.weights);
  rows.pad(with_logs);
  return rows;
}

// A guess at a censored value: `step` past its limit, but only halfway to 0 or 1 if the `range` of
// the data suggests that they end there.
double beyond_limit(double limit, double step, Interval range) {
  if (step < 0 && range.lower > 0) return max(limit + step, limit / 2);
  if (step > 0 && range.lower >= 0 && range.upper < 1) return min(limit + step, (limit + 1) / 2);
  return limit + step;
}

// Merges runs of the rows from `begin` to `end`, cutting whenever `measure` has grown by `step`.
// Runs stay short near the two ends of all rows, where single points steer a fit.
Rows merge_runs(const Rows& rows, size_t begin, size_t end, double step, bool to_mean,
                auto measure) {
  Rows merged;
  for (size_t first = begin, last = begin; first < end; first = last) {
    const size_t longest = 1 + std::min(first, rows.size - first) / 4;
    double taken = 0, weight = 0, moment = 0;
    for (; last < end && last - first < longest; ++last) {
      taken += measure(last);
      if (last > first && taken > step) break;
      weight += rows.weights[last], moment += rows.weights[last] * (rows.x[last] - rows.x[first]);
    }
    const size_t middle = (first + last - merged.size % 2) / 2;
    merged.x.push_back(to_mean ? rows.x[first] + moment / weight
                               : rows.x[std::min(middle, last - 1)]);
    if (!rows.upper.empty()) merged.upper.push_back(rows.upper[std::min(middle, last - 1)]);
    merged.weights.push_back(weight), ++merged.size;
  }
  return merged;
}

}  // namespace

void Rows::pad(bool with_logs) {
  const size_t padded = (size + kLanes - 1) / kLanes * kLanes;
  if (size == 0) return;
  x.resize(padded, x.back()), weights.resize(padded, 0);
  if (!upper.empty()) upper.resize(padded, upper.back());
  if (with_logs && kind == RowKind::exact && size <= kManyRows) {
    log_x.resize(padded);
    kernels().log(x.data(), log_x.data(), padded);
  }
}

Dataset::Dataset(const Observations& data, bool counts, bool with_logs)
    : counts_(counts), with_logs_(with_logs) {
  require(data.size() > 0, "the data are empty");
  if (data.all_exact()) {
    check_finite(data.lower, " or pass missing='drop'");
    groups_.push_back(exact_rows(tally(data.lower, data.weights), with_logs));
  } else {
    add_censored(data);
  }
  std::array<std::vector<std::array<double, 3>>, 4> limits;
  for (size_t i = 0; i < data.below.size(); ++i) {
    const double low = next_down(data.below[i]), high = data.above[i];
    if (low > -kInf && high < kInf) limits[1].push_back({low, high, data.weight(i)});
    if (low > -kInf && high == kInf) limits[2].push_back({low, 0, data.weight(i)});
    if (low == -kInf && high < kInf) limits[3].push_back({high, 0, data.weight(i)});
  }
  for (size_t kind = 1; kind < 4; ++kind)
    add_group(static_cast<RowKind>(kind), true, std::move(limits[kind]));
  for (const Rows& rows : groups_) {
    if (!rows.truncation) total += kernels().sum(rows.weights.data(), rows.size);
  }
  require(total > 0, "no observation has any weight or any limit");
  choose_typical_values();
  const double width = typical().x.back() - typical().x.front();
  require(width < kInf, "the data span more than a double can hold; rescale them");
  unit = width > 0 ? width : max(abs(typical().x.back()), 1e-100);
}

void Dataset::add_censored(const Observations& data) {
  std::vector<double> values(data.size());  // the value of each row, to check and to measure
  for (size_t i = 0; i < values.size(); ++i) {
    const double low = data.lower[i], high = data.upper[i];
    values[i] = data.is_missing(i)           ? kNaN
                : low == high || low > -kInf ? low
                : high < kInf                ? high
                                             : 0;
  }
  check_finite(values, " or pass missing='drop'");
  const Tally distinct = tally(values);
  const Sample sample{distinct.values.data(), distinct.weights.data(), distinct.values.size()};
  const double spread = sample.quantile(0.75) - sample.quantile(0.25);
  std::array<std::vector<std::array<double, 3>>, 4> rows;
  for (size_t i = 0; i < data.size(); ++i) {
    const double low = data.lower[i], high = data.upper[i], weight = data.weight(i);
    // The tails of a very narrow interval cancel, and its density times its width is exact enough.
    if (low == high || (!counts_ && high - low < 1e-6 * min(spread, min(abs(low), abs(high))))) {
      rows[0].push_back({low + (high - low) / 2, 0, weight});
      if (high > low) offset += weight * log(high - low);
    } else if (low > -kInf) {
      rows[high < kInf ? 1 : 2].push_back({low, high < kInf ? high : 0, weight});
    } else if (high < kInf) {
      rows[3].push_back({high, 0, weight});
    }
  }
  for (size_t kind = 0; kind < 4; ++kind)
    add_group(static_cast<RowKind>(kind), false, std::move(rows[kind]));
}

void Dataset::add_group(RowKind kind, bool truncation, std::vector<std::array<double, 3>> rows) {
  if (rows.empty()) return;
  Rows group{kind, truncation};
  if (kind == RowKind::between) {
    std::ranges::sort(rows);
    for (const auto& [low, high, weight] : rows) {
      if (!group.x.empty() && group.x.back() == low && group.upper.back() == high) {
        group.weights.back() += weight;
      } else if (weight > 0) {
        group.x.push_back(low), group.upper.push_back(high), group.weights.push_back(weight);
      }
    }
  } else {
    for (const auto& [x, unused, weight] : rows)
      group.x.push_back(x), group.weights.push_back(weight);
    Tally distinct = tally(group.x, group.weights);
    group.x = std::move(distinct.values), group.weights = std::move(distinct.weights);
  }
  group.size = group.x.size();
  group.pad(with_logs_);
  if (group.size > 0) groups_.push_back(std::move(group));
}

void Dataset::choose_typical_values() {
  const auto observed = std::ranges::count(groups_, false, &Rows::truncation);
  if (observed == 1 && groups_.front().kind == RowKind::exact) return;
  std::vector<double> x, weights;
  for (const Rows& rows : groups_) {
    for (size_t i = 0; !rows.truncation && i < rows.size; ++i) {
      double value = rows.x[i];
      if (rows.kind == RowKind::between) {
        const double high = rows.upper[i];  // a wide interval of lifetimes is centred in logs
        value = value > 0 ? sqrt(value) * sqrt(high)
                          : (high > 0 && -value <= high ? 0 : value / 2) + high / 2;
        if (counts_) value = min(floor(value) + 1, floor(high));
      }
      x.push_back(value), weights.push_back(rows.weights[i]);
    }
  }
  const Tally limits = tally(x, weights);
  const Sample sample{limits.values.data(), limits.weights.data(), limits.values.size()};
  const double step = max(sample.spread().sd, 1e-3 * abs(sample.x[0])) / 2;
  for (size_t at = 0; const Rows& rows : groups_) {
    for (size_t i = 0; !rows.truncation && i < rows.size; ++i, ++at) {
      if (rows.kind <= RowKind::between) continue;
      const bool above = rows.kind == RowKind::above;
      x[at] = beyond_limit(x[at], above ? step : -step, sample.range());
      if (counts_) x[at] = above ? floor(x[at]) + 1 : floor(rows.x[i]);
    }
  }
  typical_ = exact_rows(tally(x, weights), with_logs_);
}

Dataset Dataset::thinned(size_t rows, std::span<const std::vector<double>> shares) const {
  Dataset result;
  result.total = total, result.unit = unit, result.offset = offset;
  result.counts_ = counts_, result.with_logs_ = with_logs_;
  const Rows& guide = typical();
  std::vector<double> inverse_totals;
  for (const auto& share : shares)
    inverse_totals.push_back(1 / kernels().sum(share.data(), guide.size));
  for (const Rows& group : groups_) {
    // A run is limited in weight and in width, so that none straddles a gap between clusters.
    const double by_weight = 0.8 / total, by_width = 0.2 / unit;
    const auto measure = [&](size_t i) {
      double part = by_weight * group.weights[i];
      if (!shares.empty()) {
        const size_t at = &group == &guide ? i : rank_in({guide.x.data(), guide.size}, group.x[i]);
        part = 0;
        for (size_t k = 0; k < shares.size(); ++k) part += shares[k][at] * inverse_totals[k];
        part *= 0.8 * group.weights[i] / (guide.weights[at] * static_cast<double>(shares.size()));
      }
      return i == 0 ? part : part + by_width * (group.x[i] - group.x[i - 1]);
    };
    // Zeros stay apart and exact, for a point mass to claim.
    const auto with_zero_apart = [&](size_t i) {
      return group.x[i] == 0 || (i > 0 && group.x[i - 1] == 0) ? kInf : measure(i);
    };
    const bool to_mean = group.kind == RowKind::exact && !counts_;
    std::vector<Rows> pieces((group.size + kManyRows - 1) / kManyRows);
    parallel_pieces(group.size, kManyRows, [&](size_t first, size_t count) {
      pieces[first / kManyRows] = merge_runs(
          group, first, first + count, 1 / static_cast<double>(rows), to_mean, with_zero_apart);
    });
    Rows& merged = result.groups_.emplace_back(Rows{group.kind, group.truncation});
    for (const Rows& piece : pieces) {
      for (const auto column : {&Rows::x, &Rows::upper, &Rows::weights})
        std::ranges::copy(piece.*column, back_inserter(merged.*column));
      merged.size += piece.size;
    }
    merged.pad(with_logs_);
  }
  result.choose_typical_values();
  return result;
}

Dataset Dataset::with_censored_pair(double x, double below, double above) const {
  Dataset result = *this;
  result.add_group(RowKind::up_to, false, {{x, 0, below}});
  result.add_group(RowKind::above, false, {{x, 0, above}});
  return result;
}

const Rows* Dataset::exact() const {
  return groups_.front().kind == RowKind::exact ? groups_.data() : nullptr;
}

size_t Dataset::row_count() const {
  size_t count = 0;
  for (const Rows& rows : groups_) count += rows.size;
  return count;
}

bool Dataset::is_sharp(const Rows& rows) const {
  return !rows.truncation &&
         (rows.kind <= RowKind::between || groups_.front().kind > RowKind::between);
}

}  // namespace mixwell
