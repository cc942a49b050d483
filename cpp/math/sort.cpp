#include "math/sort.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <numeric>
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

constexpr size_t kCached = 8192, kParallel = 1 << 16;  // values

// Equal-width buckets over a range.
struct Buckets {
  Buckets(Interval range, size_t count)
      : low(range.lower), scale((static_cast<double>(count) - 0.5) / (range.upper - low)) {}

  [[nodiscard]] bool usable() const { return scale > 0 && scale < kInf; }
  [[nodiscard]] std::int32_t of(double x) const {
    return static_cast<std::int32_t>((x - low) * scale);
  }

  double low, scale;
};

void bucket_sort(const double* from, double* to, double* spare, size_t n, int depth);

void sort_in_place(double* x, double* spare, size_t n, int depth) {
  std::copy_n(x, n, spare);
  bucket_sort(spare, x, spare, n, depth);
}

// With twice as many buckets as values, few values share one.
void sort_cached(const double* from, double* to, double* spare, size_t n, Buckets buckets,
                 int depth) {
  constexpr std::uint16_t kFew = 24;
  std::vector<std::uint16_t> numbers(3 * n);
  const std::span ends(numbers.data(), 2 * n), homes(numbers.data() + 2 * n, n);
  for (size_t i = 0; i < n; ++i) homes[i] = static_cast<std::uint16_t>(buckets.of(from[i]));
  std::uint16_t fullest = 0;
  for (size_t i = 0; i < n; ++i) fullest = std::max(fullest, ++ends[homes[i]]);
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::uint16_t{0});
  for (size_t i = 0; i < n; ++i) to[ends[homes[i]]++] = from[i];
  for (size_t b = 0, start = 0; fullest > kFew && b < 2 * n; start = ends[b++]) {
    if (ends[b] - start > kFew)
      sort_in_place(to + start, spare + start, ends[b] - start, depth + 1);
  }
  // Two bubble passes order every bucket of up to three without a branch.
  for (int pass = 0; pass < 2; ++pass) {
    double carried = to[0];
    for (size_t i = 1; i < n; ++i) {
      const double x = to[i];
      to[i - 1] = std::min(carried, x), carried = std::max(x, carried);
    }
    to[n - 1] = carried;
  }
  insertion_sort(to, n);  // no value is now more than kFew places from its own
}

// Each piece of the input counts its own share of each bucket, and so knows where to write.
void sort_large(const double* from, double* to, double* spare, size_t n, Buckets buckets,
                size_t count, int depth) {
  std::vector<size_t> places((n + kParallel - 1) / kParallel * count), starts(count + 1);
  const auto deal = [&](auto place) {
    parallel_pieces(n, kParallel, [&, buckets](size_t first, size_t size) {
      size_t* own = &places[first / kParallel * count];
      for (const double x : std::span(from + first, size)) place(own[buckets.of(x)]++, x);
    });
  };
  deal([](size_t, double) {});
  for (size_t b = 0, passed = 0; b < count; starts[++b] = passed) {
    for (size_t at = b; at < places.size(); at += count)
      passed += std::exchange(places[at], passed);
  }
  deal([to](size_t at, double x) { to[at] = x; });
  parallel_pieces(count, n <= kParallel ? count : 2, [&](size_t first, size_t size) {
    for (size_t b = first; b < first + size; ++b)
      sort_in_place(to + starts[b], spare + starts[b], starts[b + 1] - starts[b], depth + 1);
  });
}

// Deals values into equal-width buckets and sorts each. Comparison sorts lose most of their time
// to mispredicted branches; this one leaves few comparisons to make. `spare` may be `from`.
void bucket_sort(const double* from, double* to, double* spare, size_t n, int depth) {
  constexpr int kDeepest = 6;
  if (n == 0) return;
  const Interval range = range_of(from, n);
  // Writing to more places at once than these would overflow the caches.
  const size_t count = n <= kCached ? 2 * n : std::min<size_t>(n / 512, 1024);
  const Buckets buckets(range, count);
  if (!buckets.usable() || depth == kDeepest) {
    std::copy_n(from, n, to);
    if (range.lower != range.upper) std::sort(to, to + n);
  } else if (n <= kCached) {
    sort_cached(from, to, spare, n, buckets, depth);
  } else {
    sort_large(from, to, spare, n, buckets, count, depth);
  }
}

// Gives sorted values the weight 1 and one zero for both signs, and tells whether any are tied.
bool weigh_singly(double* x, double* w, size_t n) {
  std::atomic<bool> tied = false;
  parallel_pieces(n, kParallel, [&](size_t first, size_t count) {
    for (size_t i = first; i < first + count; ++i) x[i] += 0.0, w[i] = 1;
    if (std::adjacent_find(x + first, x + first + count) != x + first + count) tied = true;
  });
  for (size_t i = kParallel; i < n; i += kParallel) tied = tied || x[i - 1] == x[i];
  return tied;
}

}  // namespace

Tally tally(std::span<const double> values, std::span<const double> weights) {
  Tally result;
  std::vector<double>&x = result.values, &w = result.weights;
  const size_t n = values.size();
  // Fresh memory is slow to touch, so large columns get a thread each.
  parallel_pieces(2, n > kParallel ? 1 : 2, [&](size_t first, size_t count) {
    for (size_t c = first; c < first + count; ++c) {
      (c == 0 ? x : w).reserve(n + kLanes);  // room for the padding that kernels want
      (c == 0 ? x : w).resize(n);
    }
  });
  if (std::ranges::all_of(weights, [](double weight) { return weight == 1; })) {
    bucket_sort(values.data(), x.data(), w.data(), n, 0);
    if (!weigh_singly(x.data(), w.data(), n)) return result;
  } else {
    std::vector<std::pair<double, double>> rows(n);
    for (size_t i = 0; i < n; ++i) rows[i] = {values[i], weights[i]};
    std::ranges::sort(rows);
    for (size_t i = 0; i < n; ++i) x[i] = rows[i].first, w[i] = rows[i].second;
  }
  size_t kept = 0;
  for (size_t i = 0; i < n; ++i) {
    if (kept > 0 && x[i] == x[kept - 1]) {
      w[kept - 1] += w[i];
    } else if (w[i] > 0) {
      x[kept] = x[i] + 0.0;  // one zero for both signs
      w[kept++] = w[i];
    }
  }
  x.resize(kept), w.resize(kept);
  return result;
}

}  // namespace mixwell
