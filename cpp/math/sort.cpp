#include "math/sort.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/threads.hpp"
#include "math/pack.hpp"

namespace mixwell {
namespace {

void insertion_sort(double* x, size_t n) {
  for (size_t i = 1; i < n; ++i) {
    const double value = x[i];
    size_t j = i;
    for (; j > 0 && x[j - 1] > value; --j) x[j] = x[j - 1];
    x[j] = value;
  }
}

// Deals values into equal-width buckets and sorts each. Comparison sorts lose most of their time
// to mispredicted branches; this one leaves few comparisons to make. `spare` may be `from`.
void bucket_sort(const double* from, double* to, double* spare, size_t n, int depth) {
  constexpr size_t kMostBuckets = 2048, kFew = 16, kDeepest = 6, kParallel = 100'000;
  double low = from[0], high = from[0];
  for (size_t i = 1; i < n; ++i) low = min(low, from[i]), high = max(high, from[i]);
  const size_t buckets = std::min(2 * n, kMostBuckets);
  const double scale = (static_cast<double>(buckets) - 0.5) / (high - low);
  if (!(scale > 0 && scale < kInf) || std::cmp_equal(depth, kDeepest)) {
    std::copy_n(from, n, to);
    if (low != high) std::sort(to, to + n);
    return;
  }
  const auto bucket = [&](double x) { return static_cast<std::int32_t>((x - low) * scale); };
  size_t ends[kMostBuckets + 1];
  std::fill_n(ends, buckets + 1, 0);
  for (size_t i = 0; i < n; ++i) ++ends[bucket(from[i]) + 1];
  size_t fullest = 0;
  for (size_t b = 1; b <= buckets; ++b)
    fullest = std::max(fullest, ends[b]), ends[b] += ends[b - 1];
  for (size_t i = 0; i < n; ++i) to[ends[bucket(from[i])]++] = from[i];
  if (fullest <= kFew) return insertion_sort(to, n);
  parallel_pieces(buckets, n < kParallel ? buckets : 16, [&](size_t first, size_t count) {
    for (size_t b = first; b < first + count; ++b) {
      const size_t start = b == 0 ? 0 : ends[b - 1], size = ends[b] - start;
      if (size <= kFew) {
        insertion_sort(to + start, size);
      } else {
        std::copy_n(to + start, size, spare + start);
        bucket_sort(spare + start, to + start, spare + start, size, depth + 1);
      }
    }
  });
}

}  // namespace

Tally tally(std::span<const double> values, std::span<const double> weights) {
  Tally result;
  auto& [x, w] = result;
  const size_t n = values.size();
  for (auto* column : {&x, &w}) {
    column->reserve(n + kLanes);  // room for the padding that kernels want
    column->resize(n);
  }
  if (n == 0) return result;
  if (weights.empty()) {
    bucket_sort(values.data(), x.data(), w.data(), n, 0);
  } else {
    std::vector<std::pair<double, double>> rows(n);
    for (size_t i = 0; i < n; ++i) rows[i] = {values[i], weights[i]};
    std::ranges::sort(rows);
    for (size_t i = 0; i < n; ++i) x[i] = rows[i].first, w[i] = rows[i].second;
  }
  size_t kept = 0;
  for (size_t i = 0; i < n; ++i) {
    const double weight = weights.empty() ? 1 : w[i];
    if (kept > 0 && x[i] == x[kept - 1]) {
      w[kept - 1] += weight;
    } else if (weight > 0) {
      x[kept] = x[i] + 0.0;  // one zero for both signs
      w[kept++] = weight;
    }
  }
  x.resize(kept), w.resize(kept);
  return result;
}

}  // namespace mixwell
