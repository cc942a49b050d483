#include "math/sort.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/threads.hpp"
#include "math/moments.hpp"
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

Interval range_of(const double* x, size_t n) {
  Pack low[2] = {load(x, n), load(x, n)}, high[2] = {low[0], low[0]};
  for (size_t i = 0; i < n; i += 2 * kWidth) {
    for (size_t h = 0; h < 2; ++h) {
      const size_t at = std::min(i + h * kWidth, n - 1);
      low[h] = min(low[h], load(x + at, n - at)), high[h] = max(high[h], load(x + at, n - at));
    }
  }
  const Pack least = min(low[0], low[1]), most = max(high[0], high[1]);
  return {min(least[0], least[1]), max(most[0], most[1])};
}

// Deals values into equal-width buckets and sorts each. Comparison sorts lose most of their time
// to mispredicted branches; this one leaves few comparisons to make. `spare` may be `from`.
void bucket_sort(const double* from, double* to, double* spare, size_t n, int depth) {
  constexpr size_t kCached = 8192, kFew = 24, kParallel = 100'000;
  constexpr int kDeepest = 6;
  const auto [low, high] = range_of(from, n);
  // Writing to more places at once than these would overflow the caches.
  const size_t buckets = n <= kCached ? 2 * n : std::min<size_t>(n / 1024, 512);
  const double scale = (static_cast<double>(buckets) - 0.5) / (high - low);
  if (!(scale > 0 && scale < kInf) || depth == kDeepest) {
    std::copy_n(from, n, to);
    if (low != high) std::sort(to, to + n);
    return;
  }
  const auto bucket = [scale, low = low](double x) {
    return static_cast<std::int32_t>((x - low) * scale);
  };
  std::vector<size_t> ends(buckets + 1), crowded;
  for (size_t i = 0; i < n; ++i) ++ends[bucket(from[i]) + 1];
  for (size_t b = 0, passed = 0; b < buckets; ++b) {
    if (ends[b + 1] > kFew) crowded.push_back(b);
    ends[b + 1] = passed += ends[b + 1];
  }
  for (size_t i = 0; i < n; ++i) to[ends[bucket(from[i])]++] = from[i];
  parallel_pieces(crowded.size(), n < kParallel ? buckets : 4, [&](size_t first, size_t count) {
    for (const size_t b : std::span(crowded).subspan(first, count)) {
      const size_t start = b == 0 ? 0 : ends[b - 1], size = ends[b] - start;
      std::copy_n(to + start, size, spare + start);
      bucket_sort(spare + start, to + start, spare + start, size, depth + 1);
    }
  });
  insertion_sort(to, n);  // no value is now more than kFew places from its own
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
