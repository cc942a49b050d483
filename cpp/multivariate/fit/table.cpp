#include "multivariate/fit/table.hpp"

#include <algorithm>
#include <bit>

#include "base/threads.hpp"
#include "distribution/data.hpp"

namespace mixwell {
namespace {

struct Entry {
  double key;  // the first value, which settles most comparisons
  size_t row;
  double weight;
};

void check_values(const Cases& cases, bool drop_missing) {
  const auto check = [&](auto is_bad, std::string_view what, std::string_view advice) {
    const auto first = std::ranges::find_if(cases.rows, is_bad);
    if (first == cases.rows.end()) return;
    const auto at = static_cast<size_t>(first - cases.rows.begin());
    refuse("the data have ",
           counted(static_cast<double>(std::ranges::count_if(cases.rows, is_bad)), what),
           ", the first in row ", at / cases.variables.size, " (counting from 0) of ",
           cases.variables.label(at % cases.variables.size), "; remove those rows", advice);
  };
  if (!drop_missing) {
    check([](double x) { return is_nan(x); }, "missing (NaN) value", " or pass missing='drop'");
  }
  check([](double x) { return abs(x) == kInf; }, "infinite value", "");
}

// Counts repeat so often that merging rows through a small cache leaves little to sort.
class Merger {
 public:
  explicit Merger(const Cases& cases)
      : cases_(cases), slots_(std::bit_ceil(std::min<size_t>(cases.size(), 1 << 16))) {}

  void add(size_t i) {
    const Points row = cases_.row(i);
    if (!gave_up_) {
      uint64_t hash = 0;
      for (const double x : row)
        hash = (std::rotr(hash, 29) ^ to_bits(x) ^ (to_bits(x) >> 32)) * 0x9E3779B97F4A7C15;
      size_t& slot = slots_[(hash >> 48) & (slots_.size() - 1)];
      if (slot > 0 && std::ranges::equal(row, cases_.row(entries[slot - 1].row))) {
        entries[slot - 1].weight += cases_.weight(i), ++hits_;
        return;
      }
      slot = entries.size() + 1;
      gave_up_ = entries.size() > 4096 + 100 * hits_;
    }
    entries.push_back({row[0], i, cases_.weight(i)});
  }

  void sort_and_merge() {
    std::ranges::sort(entries, [&](const Entry& a, const Entry& b) {
      if (a.key != b.key) return a.key < b.key;
      const Points x = cases_.row(a.row), y = cases_.row(b.row);
      const auto [p, q] = std::ranges::mismatch(x, y);
      return p == x.end() ? a.row < b.row : *p < *q;
    });
    size_t kept = 0;
    for (const Entry& entry : entries) {
      if (kept > 0 && entries[kept - 1].key == entry.key &&
          std::ranges::equal(cases_.row(entries[kept - 1].row), cases_.row(entry.row))) {
        entries[kept - 1].weight += entry.weight;
      } else {
        entries[kept++] = entry;
      }
    }
    entries.resize(kept);
  }

  std::vector<Entry> entries;

 private:
  const Cases& cases_;
  Positions slots_;
  size_t hits_ = 0;
  bool gave_up_ = false;
};

}  // namespace

Cases::Cases(const Value& data)
    : variables(Variables::read(static_cast<size_t>(data["columns"].integer(0, INT64_MAX)),
                                data.find("names"))),
      rows(data["rows"].numbers()) {
  require(rows.size() % variables.size == 0, "the data do not fill their last row");
  if (data.find("weights").is_null()) return;
  check_weights(weights = data["weights"].numbers(), size());
}

Table::Table(const Cases& cases, bool drop_missing) : variables(cases.variables) {
  require(cases.size() > 0, "the data are empty");
  const bool suspect = !is_finite(kernels().sum(cases.rows.data(), cases.rows.size()));
  if (suspect) check_values(cases, drop_missing);
  Merger merger(cases);
  for (size_t i = 0; i < cases.size(); ++i) {
    if (suspect && std::ranges::any_of(cases.row(i), is_nan<double>)) {
      ++missing;
    } else if (cases.weight(i) > 0) {
      merger.add(i);
    }
  }
  require(missing < cases.size(), "every row has a missing value");
  require(!merger.entries.empty(), "every weight is zero");
  merger.sort_and_merge();
  store_ = ColumnStore(width(), merger.entries.size());
  weights.resize(size());
  parallel_pieces(size(), 32 * kBlock, [&](size_t first, size_t count) {
    for (size_t i = first; i < first + count; ++i) {
      const Points row = cases.row(merger.entries[i].row);
      for (size_t j = 0; j < width(); ++j) store_[j][i] = row[j] + 0.0;
      weights[i] = merger.entries[i].weight;
    }
  });
  pad();
  require(total > 1e-100 && total < 1e100, "the weights sum to ", total,
          "; they count repeats, so rescale them");
  measure();
}

Table::Table(const Table& whole, size_t rows)
    : variables(whole.variables),
      mean(whole.mean),
      sd(whole.sd),
      thinning(max(whole.total / static_cast<double>(rows), 1.0)),
      store_(whole.width(), rows) {}

Observations Table::column(size_t j) const {
  Observations values{Array(columns()[j])};
  values.weights = Array(Points(weights).first(size()));
  return values;
}

void Table::pad() {
  weights.resize(whole_tiles(size()));
  for (size_t j = 0; j < width(); ++j) {
    std::fill(store_[j] + size(), store_[j] + weights.size(), store_[j][size() - 1]);
  }
  total = kernels().sum(weights.data(), size());
}

void Table::measure() {
  mean = weighted_mean(*this, weights);
  Scatter scatter(*this, weights, mean, true);
  scatter.recentre(total);
  for (size_t j = 0; j < width(); ++j) {
    const double variance = scatter.second(j, j) / total, first = store_[j][0];
    const bool constant = std::ranges::all_of(columns()[j], [&](double x) { return x == first; });
    require(constant || (variance > 1e-280 && variance < 1e280), "the variance of ",
            variables.label(j), " is beyond what a double can work with; rescale that variable");
    sd.push_back(constant ? 0 : sqrt(variance));
  }
}

Table Table::subsample(size_t count) const {
  Vector inverse_sd, chances(weights.size()), scratch(kTile * width());
  for (const double s : sd) inverse_sd.push_back(s > 0 ? 1 / s : 0);
  const Columns x = columns();
  kernels().joint->squared_lengths({width(), true, mean.data(), inverse_sd.data()},
                                   0.5 / static_cast<double>(width()), x.x, x.stride, x.stride,
                                   scratch.data(), chances.data());
  for (size_t i = 0; i < size(); ++i) {
    chances[i] = min((0.5 + chances[i]) * weights[i] * (static_cast<double>(count) / total), 1.0);
  }
  for (size_t j = 0; j < width(); ++j) {  // the extremes decide a law's support
    const auto [least, most] = std::ranges::minmax_element(x[j]);
    chances[least - x[j].begin()] = chances[most - x[j].begin()] = 1;
  }
  Positions kept;
  Block u;
  for (size_t i = 0; i < size(); ++i) {
    if (i % kBlock == 0) kernels().uniforms({0, i}, u.data(), kBlock);
    if (u[i % kBlock] < chances[i]) kept.push_back(i);
  }
  Table part(*this, kept.size());
  for (size_t i = 0; i < kept.size(); ++i) {
    for (size_t j = 0; j < width(); ++j) part.store_[j][i] = x[j][kept[i]];
    part.weights.push_back(weights[kept[i]] / chances[kept[i]]);
  }
  part.pad();
  return part;
}

Vector Table::sum_blocks(size_t count, size_t scratch_size, const Adder& add) const {
  constexpr size_t kLeastChunk = 64 * kRow, kMostChunks = 32;
  const size_t rows = weights.size(),
               chunk = kLeastChunk * (1 + rows / (kLeastChunk * kMostChunks));
  Vector totals((rows + chunk - 1) / chunk * count);
  const Columns padded{columns().x, rows, rows};
  parallel_pieces(rows, chunk, [&](size_t first, size_t size) {
    const auto room = std::make_unique_for_overwrite<double[]>((count + 1) * kLanes + scratch_size);
    const size_t misalignment = std::bit_cast<std::uintptr_t>(room.get()) / sizeof(double) % kLanes;
    double* lanes = room.get() + kLanes - misalignment;
    std::fill_n(lanes, count * kLanes, 0.0);
    for (size_t i = first; i < first + size; i += kRow) {
      add(padded.rows(i, kRow), &weights[i], lanes + count * kLanes, lanes);
    }
    kernels().fold(lanes, count, &totals[first / chunk * count]);
  });
  for (size_t first = count; first < totals.size(); first += count) {
    for (size_t i = 0; i < count; ++i) totals[i] += totals[first + i];
  }
  totals.resize(count);
  return totals;
}

Matrix Table::covariance() const {
  Scatter scatter(*this, weights, mean, false);
  scatter.recentre(total);
  Matrix& s = scatter.second;
  for (size_t i = 0; i < width(); ++i) {
    for (size_t j = 0; j <= i; ++j) s(j, i) = s(i, j) = min(sd[i], sd[j]) > 0 ? s(i, j) / total : 0;
  }
  return s;
}

Scatter::Scatter(size_t size, bool diagonal, const double* sums)
    : first(size), second(size), diagonal(diagonal) {
  for (size_t i = 0; i < size; ++i) {
    first[i] = *sums++;
    for (size_t j = diagonal ? i : 0; j <= i; ++j) second(i, j) = *sums++;
  }
}

Scatter::Scatter(const Table& table, Points weights, Points centre, bool diagonal)
    : Scatter(table.width(), diagonal,
              table
                  .sum_blocks(sum_count(table.width(), diagonal), scratch_size(table.width()),
                              [&](Columns x, const double*, double* scratch, double* lanes) {
                                kernels().joint->add_scatter(
                                    {table.width(), diagonal, centre.data()}, x.x, x.stride,
                                    &weights[x.x - table.columns().x], x.size, scratch, lanes);
                              })
                  .data()) {}

void Scatter::recentre(double count) {
  for (size_t i = 0; i < first.size(); ++i) {
    for (size_t j = diagonal ? i : 0; j <= i; ++j) second(i, j) -= first[i] * (first[j] / count);
  }
}

// Summed about the heaviest row, so that a large common offset costs no digits.
Vector weighted_mean(const Table& table, Points weights) {
  const auto heaviest = static_cast<size_t>(std::ranges::max_element(weights) - weights.begin());
  Vector mean;
  for (size_t j = 0; j < table.width(); ++j) mean.push_back(table.columns()[j][heaviest]);
  const Scatter scatter(table, weights, mean, true);
  const double count = kernels().sum(weights.data(), weights.size());
  for (size_t j = 0; j < table.width(); ++j) mean[j] += scatter.first[j] / count;
  return mean;
}

}  // namespace mixwell
