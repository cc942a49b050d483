#include "fit/dataset.hpp"

#include <algorithm>
#include <optional>

#include "distribution/data.hpp"

namespace mixwell {
namespace {

// A guess at a censored value: `step` past its limit, but only halfway to 0 or 1 if the `range` of
// the data suggests that they end there.
double beyond_limit(double limit, double step, Interval range) {
  if (step < 0 && range.lower > 0) return max(limit + step, limit / 2);
  if (step > 0 && range.lower >= 0 && range.upper < 1) return min(limit + step, (limit + 1) / 2);
  return limit + step;
}

// A limit of each row, to check and to measure.
std::vector<double> some_limit_of_each(const Observations& data) {
  std::vector<double> limits(data.size());
  for (size_t i = 0; i < limits.size(); ++i) {
    const double low = data.lower[i], high = data.upper[i];
    limits[i] = data.is_missing(i)           ? kNaN
                : low == high || low > -kInf ? low
                : high < kInf                ? high
                                             : 0;
  }
  return limits;
}

Sample sample_of(const Tally& distinct) {
  return {distinct.values.data(), distinct.weights.data(), distinct.values.size()};
}

double interquartile_range(const Tally& values) {
  const Sample sample = sample_of(values);
  return sample.quantile(0.75) - sample.quantile(0.25);
}

Rows rows_of(RowKind kind, bool truncation, Tally distinct) {
  return {kind, truncation, 0, std::move(distinct.values), {}, {}, std::move(distinct.weights)};
}

}  // namespace

void Rows::pad(bool with_logs) {
  size = x.size();
  if (size == 0) return;
  const size_t padded = (size + kLanes - 1) / kLanes * kLanes;
  x.resize(padded, x.back());
  if (!upper.empty()) upper.resize(padded, upper.back());
  if (size <= kManyRows || !weights.empty())
    weights.reserve(padded), weights.resize(size, 1), weights.resize(padded, 0);
  if (with_logs && kind == RowKind::exact && size <= kManyRows) {
    log_x.resize(padded);
    kernels().log(x.data(), log_x.data(), padded);
  }
}

const double* Rows::block_of_weights(size_t first) const {
  static constexpr auto kOnesThenZeros = [] {
    std::array<double, kRow + kLanes> entries{};
    std::fill_n(entries.begin(), kRow, 1);
    return entries;
  }();
  return weights.empty() ? &kOnesThenZeros[kRow - std::min(kRow, size - first)] : &weights[first];
}

// Rows of one kind in any order.
struct Dataset::Columns {
  std::vector<double> x, weights;
  std::vector<std::array<double, 3>> intervals;  // two ends and a weight

  // Files row i of the data, with these ends, among the columns of its kind.
  static void add(std::array<Columns, 4>& kinds, double low, double high, const Observations& data,
                  size_t i) {
    if (low == -kInf && high == kInf) return;
    const RowKind kind = low == high    ? RowKind::exact
                         : low == -kInf ? RowKind::up_to
                         : high == kInf ? RowKind::above
                                        : RowKind::between;
    Columns& to = kinds[static_cast<size_t>(kind)];
    const size_t most = data.size() - i;  // memory that is never touched costs nothing
    if (kind == RowKind::between) {
      to.intervals.reserve(most), to.intervals.push_back({low, high, data.weight(i)});
      return;
    }
    to.x.reserve(most), to.x.push_back(kind == RowKind::up_to ? high : low);
    if (!data.weights.empty()) to.weights.reserve(most), to.weights.push_back(data.weights[i]);
  }
};

Dataset::Dataset(const Observations& data, bool counts, bool with_logs)
    : counts_(counts), with_logs_(with_logs) {
  constexpr std::string_view kWayOut = " or fit a model with missing='drop'";
  require(data.size() > 0, "the data are empty");
  if (data.all_exact()) {
    check_finite(data.lower, kWayOut);
    add_group(rows_of(RowKind::exact, false, lean_tally(data.lower, data.weights)));
  } else {
    check_finite(some_limit_of_each(data), kWayOut);
    add_censored(data);
  }
  require(!groups_.empty(), "no observation has any weight or any limit");
  measure();
  if (groups_.size() > 1 || !exact() || exact()->weights.empty())
    typical_ = std::make_shared<Lazy<Rows>>();
  std::array<Columns, 4> limits;
  for (size_t i = 0; i < data.below.size(); ++i)
    Columns::add(limits, next_down(data.below[i]), data.above[i], data, i);
  add_groups(limits, true);
}

void Dataset::add_censored(const Observations& data) {
  std::optional<double> spread;
  // The tails of a very narrow interval cancel, and its density times its width is exact enough.
  const auto is_narrow = [&](double low, double high) {
    if (counts_ || !(high > low && high - low < 1e-6 * min(abs(low), abs(high)))) return false;
    if (!spread) spread = interquartile_range(tally(some_limit_of_each(data)));
    return high - low < 1e-6 * *spread;
  };
  std::array<Columns, 4> rows;
  for (size_t i = 0; i < data.size(); ++i) {
    double low = data.lower[i], high = data.upper[i];
    if (is_narrow(low, high))
      offset += data.weight(i) * log(high - low), low = high = low + (high - low) / 2;
    Columns::add(rows, low, high, data, i);
  }
  add_groups(rows, false);
}

void Dataset::add_groups(std::array<Columns, 4>& kinds, bool truncation) {
  for (size_t kind = 0; kind < kinds.size(); ++kind) {
    Columns rows = std::move(kinds[kind]);
    Rows group = rows_of(static_cast<RowKind>(kind), truncation,
                         rows.x.empty() ? Tally() : lean_tally(rows.x, rows.weights));
    if (!rows.intervals.empty()) {
      sort_rows(rows.intervals);
      for (auto* column : {&group.x, &group.upper, &group.weights})
        column->reserve(rows.intervals.size() + kLanes);
    }
    for (const auto& [low, high, weight] : rows.intervals) {
      if (!group.x.empty() && group.x.back() == low && group.upper.back() == high) {
        group.weights.back() += weight;
      } else if (weight > 0) {
        group.x.push_back(low), group.upper.push_back(high), group.weights.push_back(weight);
      }
    }
    add_group(std::move(group));
  }
}

void Dataset::add_group(Rows rows) {
  rows.pad(with_logs_);
  if (rows.size > 0) groups_.push_back(std::move(rows));
}

void Dataset::measure() {
  double least = kInf, most = -kInf;
  for (const Rows& rows : groups_) {
    total += total_weight({rows.x.data(), rows.size}, rows.weights);
    const double top = rows.upper.empty() ? rows.x[0] : std::ranges::min(rows.upper);
    if (rows.kind != RowKind::above) covered.lower = min(covered.lower, top);
    if (rows.kind != RowKind::up_to) covered.upper = max(covered.upper, rows.x.back());
    least = min(least, centre(rows, 0)), most = max(most, centre(rows, rows.size - 1));
  }
  require(abs(most - least) < kInf, "the data span more than a double can hold; rescale them");
  unit = most != least ? abs(most - least) : max(abs(most), 1e-100);
}

// A row's value, its one limit, or the middle of its interval: in logs for lifetimes.
double Dataset::centre(const Rows& rows, size_t i) const {
  const double low = rows.x[i];
  if (rows.kind != RowKind::between) return low;
  const double high = rows.upper[i];
  const double middle =
      low > 0 ? sqrt(low) * sqrt(high) : (high > 0 && -low <= high ? 0 : low / 2) + high / 2;
  return counts_ ? min(floor(middle) + 1, floor(high)) : middle;
}

const Rows& Dataset::typical() const {
  return typical_ ? typical_->get([&] { return choose_typical_values(); }) : groups_.front();
}

Rows Dataset::choose_typical_values() const {
  std::vector<double> x, weights;
  bool one_sided = false;
  for (const Rows& rows : groups_) {
    for (size_t i = 0; !rows.truncation && i < rows.size; ++i)
      x.push_back(centre(rows, i)), weights.push_back(rows.weight(i));
    one_sided |= !rows.truncation && rows.kind > RowKind::between;
  }
  Tally values = tally(x, weights);
  if (one_sided) {
    const Sample sample = sample_of(values);
    const Interval range = sample.range();
    const double step = max(sample.spread().sd, 1e-3 * abs(sample.x[0])) / 2;
    for (size_t at = 0; const Rows& rows : groups_) {
      for (size_t i = 0; !rows.truncation && i < rows.size; ++i, ++at) {
        if (rows.kind <= RowKind::between) continue;
        const bool above = rows.kind == RowKind::above;
        x[at] = min(max(beyond_limit(x[at], above ? step : -step, range), -kHuge), kHuge);
        if (counts_) x[at] = above ? floor(x[at]) + 1 : floor(rows.x[i]);
      }
    }
    values = tally(x, weights);
  }
  Rows rows = rows_of(RowKind::exact, false, std::move(values));
  rows.pad(with_logs_);
  return rows;
}

Dataset Dataset::with_censored_pair(double x, double below, double above) const {
  Dataset result = *this;
  static_cast<void>(typical());  // which the copy shares, and the heavy pair must not join
  result.add_group(rows_of(RowKind::up_to, false, {{x}, {below}}));
  result.add_group(rows_of(RowKind::above, false, {{x}, {above}}));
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
