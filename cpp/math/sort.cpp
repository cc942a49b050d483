// Deals items into equal-width buckets and sorts each. Comparison sorts lose most of their time to
// mispredicted branches; this one leaves few comparisons to make.
#include "math/sort.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>

#include "base/threads.hpp"
#include "math/range.hpp"

namespace mixwell {
namespace {

constexpr size_t kCached = 8192, kParallel = 1 << 16;  // items

// Faults on fresh small pages would take a fifth of a sort's time, and on one thread.
template <class Item>
Item* on_large_pages(Item* items, [[maybe_unused]] size_t n) {
#ifdef MADV_HUGEPAGE
  constexpr size_t kPage = 4096, kLarge = size_t{1} << 22;
  const size_t bytes = n * sizeof(Item), skip = -reinterpret_cast<uintptr_t>(items) % kPage;
  if (bytes >= kLarge) madvise(reinterpret_cast<char*>(items) + skip, bytes - skip, MADV_HUGEPAGE);
#endif
  return items;
}

template <class Item>
std::unique_ptr<Item[]> room_for(size_t n) {
  return std::unique_ptr<Item[]>(on_large_pages(new Item[n], n));
}

// An item is a number or a row of them. Its key is its entry in some column.
double key(double x, size_t /*column*/) { return x; }
double key(const auto& row, size_t column) { return row[column]; }

Interval range_of_keys(const double* x, size_t n, size_t /*column*/) {
  if (n <= kParallel) return range_of(x, n);
  std::vector<double> ends(2 * ((n + kParallel - 1) / kParallel));
  parallel_pieces(n, kParallel, [&](size_t first, size_t count) {
    const auto [least, most] = range_of(x + first, count);
    ends[2 * (first / kParallel)] = least, ends[2 * (first / kParallel) + 1] = most;
  });
  return range_of(ends.data(), ends.size());
}
Interval range_of_keys(const auto* rows, size_t n, size_t column) {
  Interval range{kInf, -kInf};
  for (size_t i = 0; i < n; ++i)
    range = {min(range.lower, rows[i][column]), max(range.upper, rows[i][column])};
  return range;
}

// Equal-width buckets over the range of one column.
struct Buckets {
  Buckets(Interval range, size_t count, size_t column)
      : low(range.lower),
        scale((static_cast<double>(count) - 0.5) / (range.upper - low)),
        count(count),
        column(column) {}

  [[nodiscard]] bool usable() const { return scale > 0 && scale < kInf; }
  [[nodiscard]] std::int32_t of(const auto& item) const {
    return static_cast<std::int32_t>((key(item, column) - low) * scale);
  }

  double low, scale;
  size_t count, column;
};

// Any copy that holds `from` is let go before the next level makes its own.
template <class Item>
void bucket_sort(const Item* from, Item* to, size_t n, int depth,
                 std::unique_ptr<Item[]> copy = nullptr);

template <class Item>
void sort_in_place(Item* x, size_t n, int depth) {
  auto copy = room_for<Item>(n);
  const Item* from = copy.get();
  std::copy_n(x, n, copy.get());
  bucket_sort(from, x, n, depth, std::move(copy));
}

template <class Item>
void insertion_sort(Item* x, size_t n) {
  for (size_t i = 1; i < n; ++i) {
    const Item item = x[i];
    size_t j = i;
    for (; j > 0 && item < x[j - 1]; --j) x[j] = x[j - 1];
    x[j] = item;
  }
}

// Orders without a branch the buckets that hold two values; a second pass, those of three.
void bubble_pass(double* x, size_t n) {
  double carried = x[0];
  for (size_t i = 1; i < n; ++i) {
    const double next = x[i];
    x[i - 1] = std::min(carried, next), carried = std::max(next, carried);
  }
  x[n - 1] = carried;
}

// With twice as many buckets as items, few items share one.
template <class Item>
void sort_cached(const Item* from, Item* to, size_t n, Buckets buckets, int depth) {
  constexpr std::uint16_t kFew = 24;
  std::vector<std::uint16_t> numbers(3 * n);
  const std::span ends(numbers.data(), 2 * n), homes(numbers.data() + 2 * n, n);
  for (size_t i = 0; i < n; ++i) homes[i] = static_cast<std::uint16_t>(buckets.of(from[i]));
  std::uint16_t fullest = 0;
  for (size_t i = 0; i < n; ++i) fullest = std::max(fullest, ++ends[homes[i]]);
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::uint16_t{0});
  for (size_t i = 0; i < n; ++i) to[ends[homes[i]]++] = from[i];
  for (size_t b = 0, start = 0; fullest > kFew && b < 2 * n; start = ends[b++]) {
    if (ends[b] - start > kFew) sort_in_place(to + start, ends[b] - start, depth + 1);
  }
  if constexpr (std::is_same_v<Item, double>) bubble_pass(to, n), bubble_pass(to, n);
  insertion_sort(to, n);  // no item is now more than kFew places from its own
}

// Gives where each bucket starts. Each piece of the input counts its own share of each bucket, and
// so knows where to write.
template <class Item>
std::vector<size_t> deal(const Item* from, Item* to, size_t n, Buckets buckets) {
  const size_t count = buckets.count;
  std::vector<size_t> places((n + kParallel - 1) / kParallel * count), starts(count + 1);
  const auto pass = [&](auto place) {
    parallel_pieces(n, kParallel, [&, buckets](size_t first, size_t size) {
      size_t* own = &places[first / kParallel * count];
      for (const Item& x : std::span(from + first, size)) place(own[buckets.of(x)]++, x);
    });
  };
  pass([](size_t, const Item&) {});
  for (size_t b = 0, passed = 0; b < count; starts[++b] = passed) {
    for (size_t at = b; at < places.size(); at += count)
      passed += std::exchange(places[at], passed);
  }
  pass([to](size_t at, const Item& x) { to[at] = x; });
  return starts;
}

template <class Item>
void bucket_sort(const Item* from, Item* to, size_t n, int depth, std::unique_ptr<Item[]> copy) {
  constexpr int kDeepest = 6;
  if (std::is_sorted(from, from + n)) return void(std::copy_n(from, n, to));
  size_t column = 0;
  Interval range = range_of_keys(from, n, column);
  while (range.lower == range.upper) range = range_of_keys(from, n, ++column);
  // Writing to more places at once than these would overflow the caches.
  const Buckets buckets(range, n <= kCached ? 2 * n : std::min<size_t>(n / 512, 1024), column);
  if (!buckets.usable() || depth == kDeepest) return std::sort(to, std::copy_n(from, n, to));
  if (n <= kCached) return sort_cached(from, to, n, buckets, depth);
  const std::vector<size_t> starts = deal(from, to, n, buckets);
  copy.reset();
  parallel_pieces(buckets.count, n <= kParallel ? buckets.count : 2,
                  [&](size_t first, size_t size) {
                    for (size_t b = first; b < first + size; ++b)
                      sort_in_place(to + starts[b], starts[b + 1] - starts[b], depth + 1);
                  });
}

// Gives sorted values one zero for both signs, and tells whether any are tied.
bool has_ties(std::span<double> x) {
  for (double& zero : std::ranges::equal_range(x, 0.0)) zero = 0;
  std::atomic<bool> tied = false;
  parallel_pieces(x.size(), kParallel, [&](size_t first, size_t count) {
    const auto piece = x.subspan(first, std::min(count + 1, x.size() - first));
    if (std::ranges::adjacent_find(piece) != piece.end()) tied = true;
  });
  return tied;
}

// With room for the padding that kernels want.
void reserve(std::vector<double>& column, size_t n) {
  column.reserve(n + kLanes), on_large_pages(column.data(), n);
}

// Fills the tally from n ascending rows. Its values may be the ones that are read.
void merge_ties(Tally& result, size_t n, auto row) {
  std::vector<double>&x = result.values, &w = result.weights;
  reserve(x, n), x.resize(n), reserve(w, n);
  for (size_t i = 0; i < n; ++i) {
    const auto [value, weight] = row(i);
    if (!w.empty() && value == x[w.size() - 1]) {
      w.back() += weight;
    } else if (weight > 0) {
      x[w.size()] = value + 0.0;  // one zero for both signs
      w.push_back(weight);
    }
  }
  x.resize(w.size());
}

// Many whole numbers from a short range are counted, not sorted. Nothing for other values.
std::optional<Tally> count_whole_numbers(std::span<const double> values) {
  if (values.size() < 256 || floor(values[0]) != values[0]) return {};
  const auto [least, most] = range_of(values.data(), values.size());
  if (!(most - least < static_cast<double>(std::min(values.size(), kParallel)))) return {};
  std::vector<size_t> counts(static_cast<size_t>(most - least) + 1);
  for (const double x : values) {
    const auto place = static_cast<std::int32_t>(x - least);
    if (least + place != x) return {};
    ++counts[place];
  }
  Tally result;
  merge_ties(result, counts.size(), [&, least = least](size_t i) {
    return std::array{least + static_cast<double>(i), static_cast<double>(counts[i])};
  });
  return result;
}

}  // namespace

Tally lean_tally(std::span<const double> values, std::span<const double> weights) {
  using Row = std::array<double, 2>;
  const size_t n = values.size();
  Tally result;
  if (std::ranges::all_of(weights, [](double weight) { return weight == 1; })) {
    if (auto counted = count_whole_numbers(values)) return std::move(*counted);
    reserve(result.values, n), result.values.resize(n);
    bucket_sort(values.data(), result.values.data(), n, 0);
    if (has_ties(result.values))
      merge_ties(result, n, [&](size_t i) { return Row{result.values[i], 1}; });
    return result;
  }
  auto rows = room_for<Row>(n);
  const auto sorted = room_for<Row>(n);
  for (size_t i = 0; i < n; ++i) rows[i] = {values[i], weights[i]};
  const Row* from = rows.get();
  bucket_sort(from, sorted.get(), n, 0, std::move(rows));  // by weight too, which fixes the sums
  merge_ties(result, n, [&](size_t i) { return sorted[i]; });
  return result;
}

Tally tally(std::span<const double> values, std::span<const double> weights) {
  Tally result = lean_tally(values, weights);
  reserve(result.weights, result.values.size()), result.weights.resize(result.values.size(), 1);
  return result;
}

void sort_rows(std::span<std::array<double, 3>> rows) {
  sort_in_place(rows.data(), rows.size(), 0);
}

}  // namespace mixwell
