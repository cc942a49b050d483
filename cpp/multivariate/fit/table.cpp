#include "multivariate/fit/table.hpp"

#include <algorithm>
#include <bit>

#include "base/threads.hpp"
#include "kernels/composite.hpp"
#include "multivariate/fit/row_order.hpp"

namespace mixwell {
namespace {

struct Repeats {
  Vector rows, weights;
};

// Counts repeat so often that merging rows through a small cache leaves little to sort. Gives
// nothing if few rows repeat, or if the sums of their weights could depend on their order.
Repeats merge_repeats(const Cases& cases, const CompleteCases& complete) {
  const size_t d = cases.variables.size;
  Repeats found;
  Positions slots(std::bit_ceil(std::min<size_t>(cases.size(), 1 << 16)));
  for (size_t i = 0, hits = 0; i < cases.size(); ++i) {
    const Points row = cases.row(i);
    const double weight = complete.weight(i);
    if (weight == 0) continue;
    if (!cases.weights.empty() && (floor(weight) != weight || complete.total > 0x1p52)) return {};
    uint64_t hash = 0;
    for (const double x : row)
      hash = (std::rotr(hash, 29) ^ to_bits(x) ^ (to_bits(x) >> 32)) * 0x9E3779B97F4A7C15;
    size_t& slot = slots[(hash >> 48) & (slots.size() - 1)];
    if (slot > 0 && std::equal(row.begin(), row.end(), &found.rows[(slot - 1) * d])) {
      found.weights[slot - 1] += weight, ++hits;
      continue;
    }
    found.rows.insert(found.rows.end(), row.begin(), row.end());
    found.weights.push_back(weight);
    slot = found.weights.size();
    if (slot > std::min(4096 + 100 * hits, cases.size() / 4)) return {};
  }
  return found;
}

}  // namespace

Table::Table(const Cases& given, bool drop_missing) : variables(given.variables) {
  const CompleteCases complete(given, drop_missing);
  missing = complete.missing;
  const Repeats repeats = merge_repeats(given, complete);
  const Cases merged(variables, repeats.rows, repeats.weights);
  const Cases& cases = repeats.rows.empty() ? given : merged;
  weights = lexical_order(cases, repeats.rows.empty() ? complete : CompleteCases(merged, false));
  store_ = ColumnStore(width(), weights.size());
  parallel_pieces(size(), 32 * kBlock, [&](size_t first, size_t count) {
    const auto source = [&](size_t i) {
      return static_cast<size_t>(weights[std::min(i, first + count - 1)]);
    };
    for (size_t i = first; i < first + count; ++i) {
      __builtin_prefetch(cases.row(source(i + 16)).data());
      const Points row = cases.row(source(i));
      for (size_t j = 0; j < width(); ++j) store_[j][i] = row[j] + 0.0;
      weights[i] = cases.weight(source(i));
    }
  });
  merge_ties();
  pad();
  measure();
}

Table::Table(const Table& whole, const Positions& kept, Vector weights)
    : variables(whole.variables),
      weights(std::move(weights)),
      mean(whole.mean),
      sd(whole.sd),
      thinning(whole.thinning),
      store_(whole.width(), kept.size()) {
  for (size_t j = 0; j < width(); ++j) {
    const Points column = whole.columns()[j];
    std::ranges::transform(kept, store_[j], [&](size_t i) { return column[i]; });
  }
  pad();
}

void Table::merge_ties() {
  size_t last = 0;
  for (size_t i = 1; i < size(); ++i) {
    size_t j = 0;
    while (j < width() && store_[j][i] == store_[j][last]) ++j;
    if (j == width()) {
      weights[last] += weights[i];
    } else if (++last < i) {
      for (j = 0; j < width(); ++j) store_[j][last] = store_[j][i];
      weights[last] = weights[i];
    }
  }
  store_.shorten(last + 1), weights.resize(last + 1);
}

Observations Table::column(size_t j) const {
  Observations values{Array(columns()[j])};
  values.weights = Array(Points(weights).first(size()));
  return values;
}

void Table::pad() {
  weights.resize(whole_tiles(size()));
  for (size_t j = 0; j < width() && size() > 0; ++j) {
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
  const Columns x = columns();
  Vector inverse_sd, scratch(kTile * width()), kept_weights;
  Positions extremes, kept;  // the extremes decide a law's support
  for (size_t j = 0; j < width(); ++j) {
    inverse_sd.push_back(sd[j] > 0 ? 1 / sd[j] : 0);
    const auto [least, most] = kernels().composite->range(x[j].data(), size());
    for (const double end : {least, most})
      extremes.push_back(std::ranges::find(x[j], end) - x[j].begin());
  }
  for (size_t first = 0; first < size(); first += kBlock) {
    const Columns block = x.rows(first, kBlock);
    Block chances, u;
    kernels().joint->squared_lengths({width(), true, mean.data(), inverse_sd.data()},
                                     0.5 / static_cast<double>(width()), block.x, x.stride,
                                     whole_tiles(block.size), scratch.data(), chances.data());
    for (const size_t i : extremes) {
      if (i - first < kBlock) chances[i - first] = kInf;
    }
    kernels().uniforms({0, first}, u.data(), kBlock);
    for (size_t i = 0; i < block.size; ++i) {
      const double weight = weights[first + i];
      const double chance =
          min((0.5 + chances[i]) * weight * (static_cast<double>(count) / total), 1.0);
      if (u[i] < chance) kept.push_back(first + i), kept_weights.push_back(weight / chance);
    }
  }
  Table sample(*this, kept, std::move(kept_weights));
  sample.thinning = max(total / static_cast<double>(kept.size()), 1.0);
  return sample;
}

Table Table::part(Points members) const {
  Positions kept;
  Vector kept_weights;
  for (size_t i = 0; i < size(); ++i) {
    if (members[i] > 0) kept.push_back(i), kept_weights.push_back(members[i]);
  }
  return {*this, kept, std::move(kept_weights)};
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
