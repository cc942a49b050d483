#include "multivariate/fit/row_order.hpp"

#include <algorithm>
#include <bit>

#include "math/sort.hpp"

namespace mixwell {
namespace {

// A row's tag is a whole number: its place in the range of a column, then its own number. Sorting
// tags as plain values leaves only short runs for comparisons, which would be mispredicted.
class Sorter {
 public:
  explicit Sorter(const Cases& cases)
      : cases_(cases), step_(static_cast<std::int64_t>(std::bit_ceil(cases.size()))) {}

  // Of rows that agree before column j.
  void sort(std::span<double> tags, size_t j, int depth) const {
    constexpr size_t kFew = 24;
    constexpr int kDeepest = 8;
    Interval range{kInf, -kInf};
    for (; tags.size() > kFew && depth < kDeepest; ++j, range = {kInf, -kInf}) {
      if (j == columns()) return;
      for (const double tag : tags)
        range = {min(range.lower, value(tag, j)), max(range.upper, value(tag, j))};
      if (range.lower < range.upper) break;
    }
    const double scale = 0x1p52 / static_cast<double>(step_) / (range.upper - range.lower);
    if (!(scale > 0 && scale < kInf)) {
      std::ranges::sort(tags, [&](double a, double b) {
        size_t at = j;
        while (at + 1 < columns() && value(a, at) == value(b, at)) ++at;
        return value(a, at) < value(b, at);
      });
      return;
    }
    for (double& tag : tags) {
      const auto place = static_cast<std::int64_t>((value(tag, j) - range.lower) * scale);
      tag = static_cast<double>(place * step_ + number(tag));
    }
    std::ranges::copy(tally(tags).values, tags.begin());
    for (size_t first = 0, last = 1; first < tags.size(); first = last++) {
      const double next = tags[first] + static_cast<double>(step_ - number(tags[first]));
      while (last < tags.size() && tags[last] < next) ++last;
      if (last - first > 1) sort(tags.subspan(first, last - first), j, depth + 1);
    }
  }

  [[nodiscard]] std::int64_t number(double tag) const {
    return static_cast<std::int64_t>(tag) & (step_ - 1);
  }

 private:
  // Any weights come as a last column.
  [[nodiscard]] size_t columns() const {
    return cases_.variables.size + (cases_.weights.empty() ? 0 : 1);
  }
  [[nodiscard]] double value(double tag, size_t j) const {
    const auto i = static_cast<size_t>(number(tag));
    return j < cases_.variables.size ? cases_.row(i)[j] : cases_.weight(i);
  }

  const Cases& cases_;
  std::int64_t step_;
};

}  // namespace

Vector lexical_order(const Cases& cases, const CompleteCases& complete) {
  Vector order;
  order.reserve(whole_tiles(cases.size()));
  for (size_t i = 0; i < cases.size(); ++i) {
    if (complete.weight(i) > 0) order.push_back(static_cast<double>(i));
  }
  const Sorter sorter(cases);
  sorter.sort(order, 0, 0);
  for (double& tag : order) tag = static_cast<double>(sorter.number(tag));
  return order;
}

}  // namespace mixwell
