#include "multivariate/fit/table.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/threads.hpp"
#include "kernels/composite.hpp"

namespace mixwell {
namespace {

struct Entry {
  double key;  // the first value, which settles most comparisons
  size_t row;
  double weight;
};

// A radix sort on the keys as floats leaves only short runs for `is_before`, whose comparisons
// would be mispredicted. Keys are taken from a middling one, so that an offset costs no digits.
void sort_by_key(std::vector<Entry>& entries, auto is_before) {
  constexpr int kDigit = 11;
  constexpr size_t kBuckets = 1 << kDigit;
  const size_t n = entries.size();
  if (n < 512 || n > UINT32_MAX) return std::ranges::sort(entries, is_before), void();
  std::vector<uint64_t> tags(n), spare(n);  // the float's rank, then the entry's place
  std::vector<std::array<std::uint32_t, kBuckets>> next(3);
  const auto digit = [](uint64_t tag, size_t d) { return (tag >> (32 + d * kDigit)) % kBuckets; };
  for (size_t i = 0; i < n; ++i) {
    const double offset = min(max(entries[i].key - entries[n / 2].key + 0.0, -1e38), 1e38);
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(offset));
    tags[i] = uint64_t{bits ^ (-(bits >> 31) | 0x80000000)} << 32 | i;
    for (size_t d = 0; d < 3; ++d) ++next[d][digit(tags[i], d)];
  }
  for (size_t d = 0; d < 3; ++d, tags.swap(spare)) {
    std::exclusive_scan(next[d].begin(), next[d].end(), next[d].begin(), 0U);
    for (const uint64_t tag : tags) spare[next[d][digit(tag, d)]++] = tag;
  }
  std::vector<Entry> sorted;
  sorted.reserve(n);
  for (const uint64_t tag : tags) sorted.push_back(entries[tag & UINT32_MAX]);
  for (size_t first = 0, last = 1; first < n; first = last++) {
    while (last < n && tags[last] >> 32 == tags[first] >> 32) ++last;
    if (last - first > 1) std::sort(&sorted[first], sorted.data() + last, is_before);
  }
  entries = std::move(sorted);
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
      if (gave_up_) entries.reserve(cases_.size());
    }
    entries.push_back({row[0], i, cases_.weight(i)});
  }

  void sort_and_merge() {
    sort_by_key(entries, [&](const Entry& a, const Entry& b) {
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

Table::Table(const Cases& cases, bool drop_missing) : variables(cases.variables) {
  const CompleteCases complete(cases, drop_missing);
  missing = complete.missing;
  Merger merger(cases);
  for (size_t i = 0; i < cases.size(); ++i) {
    if (complete.weight(i) > 0) merger.add(i);
  }
  merger.sort_and_merge();
  store_ = ColumnStore(width(), merger.entries.size());
  weights.resize(size());
  parallel_pieces(size(), 32 * kBlock, [&](size_t first, size_t count) {
    for (size_t i = first; i < first + count; ++i) {
      __builtin_prefetch(cases.row(merger.entries[std::min(i + 16, size() - 1)].row).data());
      const Points row = cases.row(merger.entries[i].row);
      for (size_t j = 0; j < width(); ++j) store_[j][i] = row[j] + 0.0;
      weights[i] = merger.entries[i].weight;
    }
  });
  pad();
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
    if (!constant) check_variance(variables, j, variance);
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
    const auto [least, most] = kernels().composite->range(x[j].data(), size());
    for (const double end : {least, most}) chances[std::ranges::find(x[j], end) - x[j].begin()] = 1;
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

Vector Table::sum_blocks(size_t count, size_t scratch_size, const Adder& add, size_t block) const {
  const Columns padded{columns().x, weights.size(), weights.size()};
  return sum_in_lanes(padded.size, block, count, scratch_size,
                      [&](size_t first, double* scratch, double* lanes) {
                        add(padded.rows(first, block), &weights[first], scratch, lanes);
                      });
}

Matrix Table::covariance() const { return Scatter(*this, weights, mean, false).covariance(total); }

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
                  .sum_blocks(
                      sum_count(table.width(), diagonal), scratch_size(table.width()),
                      [&](Columns x, const double*, double* scratch, double* lanes) {
                        kernels().joint->add_scatter({table.width(), diagonal, centre.data()}, x.x,
                                                     x.stride, &weights[x.x - table.columns().x],
                                                     x.size, scratch, lanes);
                      },
                      kBlock)
                  .data()) {}

void Scatter::recentre(double count) {
  for (size_t i = 0; i < first.size(); ++i) {
    for (size_t j = diagonal ? i : 0; j <= i; ++j) second(i, j) -= first[i] * (first[j] / count);
  }
}

Matrix Scatter::covariance(double count) && {
  recentre(count);
  for (size_t i = 0; i < first.size(); ++i) {
    for (size_t j = 0; j <= i; ++j) second(j, i) = second(i, j) = second(i, j) / count + 0.0;
  }
  return std::move(second);
}

// Summed about the heaviest row, so that a large common offset costs no digits.
Vector weighted_mean(const Table& table, Points weights) {
  const double most = kernels().composite->range(weights.data(), weights.size()).upper;
  const auto heaviest = static_cast<size_t>(std::ranges::find(weights, most) - weights.begin());
  Vector mean;
  for (size_t j = 0; j < table.width(); ++j) mean.push_back(table.columns()[j][heaviest]);
  const Scatter scatter(table, weights, mean, true);
  const double count = kernels().sum(weights.data(), weights.size());
  for (size_t j = 0; j < table.width(); ++j) mean[j] += scatter.first[j] / count;
  return mean;
}

}  // namespace mixwell
