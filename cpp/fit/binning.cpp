// A value's bin is the leading bits of its distance from an origin, so bins narrow towards zero,
// where densities have their poles, and widen among outliers. The bits after those give its place
// in the bin, whose powers are summed as whole numbers.
#include "fit/binning.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "fit/two_point_rule.hpp"
#include "kernels/composite.hpp"

namespace mixwell {
namespace {

constexpr size_t kFewest = 1 << 13;
constexpr int kPlaceBits = 31;
constexpr uint64_t kOctaves = 40;  // that the bins span; values nearer to the origin stay exact
// Values beyond this share of the greatest distance stay exact, since a support may end close by.
constexpr double kRim = 0.94;

struct alignas(32) Bin {
  uint64_t count, first, second, third;
};

struct Histogram {
  std::vector<Bin> bins;
  std::vector<double> exact;
};

class Grid {
 public:
  // Each octave has 2^bits bins. `kept` is widened by a bin's width, so that no node falls in it.
  Grid(Interval range, int bits, Interval kept)
      : range_(range),
        origin_(range.lower > range.upper / 5 && range.lower > 0   ? range.lower
                : range.upper < range.lower / 5 && range.upper < 0 ? range.upper
                                                                   : 0),
        shift_(52 - bits),
        side_(kOctaves << bits),
        top_(rounded(kRim * max(range.upper - origin_, origin_ - range.lower)) >> shift_),
        kept_{kept.lower - abs(kept.lower - origin_) / (1 << bits),
              kept.upper + abs(kept.upper - origin_) / (1 << bits)} {}

  [[nodiscard]] size_t size() const { return 2 * side_; }

  // Finding a block's bins first lets the CPU wait for many of them at once.
  [[nodiscard]] Histogram count(Points values) const {
    Histogram found{std::vector<Bin>(size())};
    std::array<std::uint32_t, kBlock> homes, places;
    for (size_t first = 0; first < values.size(); first += kBlock) {
      size_t n = 0;
      for (const double x : values.subspan(first, std::min(kBlock, values.size() - first))) {
        const double distance = x - origin_;
        const uint64_t bits = rounded(abs(distance)), below_top = top_ - (bits >> shift_);
        if (below_top >= side_ || x <= range_.lower || x >= range_.upper ||
            ((x >= kept_.lower) & (x <= kept_.upper))) [[unlikely]] {
          found.exact.push_back(double{x});
          continue;
        }
        homes[n] = static_cast<std::uint32_t>(below_top + (to_bits(distance) >> 63) * side_);
        places[n++] = static_cast<std::uint32_t>(bits << (64 - shift_) >> (64 - kPlaceBits));
      }
      for (size_t i = 0; i < n; ++i) {
        Bin& bin = found.bins[homes[i]];
        const uint64_t t = places[i], t2 = t * t >> kPlaceBits;
        ++bin.count, bin.first += t, bin.second += t2, bin.third += t2 * t >> kPlaceBits;
      }
    }
    return found;
  }

  void add_nodes(size_t index, const Bin& bin, std::vector<double>& x,
                 std::vector<double>& weights) const {
    const uint64_t start = top_ - index % side_;
    const auto sum = [](uint64_t units) { return static_cast<double>(units) / (1U << kPlaceBits); };
    const TwoPointRule rule({from_bits(start << shift_), from_bits((start + 1) << shift_)},
                            static_cast<double>(bin.count), sum(bin.first), sum(bin.second),
                            sum(bin.third));
    rule.for_each_node([&](double distance, double weight) {
      const double node = origin_ + (index < side_ ? distance : -distance);
      x.push_back(min(max(node, range_.lower), range_.upper)), weights.push_back(weight);
    });
  }

 private:
  // So that dropping the bits after the place rounds to nearest.
  [[nodiscard]] uint64_t rounded(double distance) const {
    return to_bits(distance) + (1U << (shift_ - kPlaceBits - 1));
  }

  Interval range_;
  double origin_;
  int shift_;
  uint64_t side_, top_;  // the bins of each sign, and the outermost
  Interval kept_;
};

}  // namespace

std::optional<Observations> binned(const Observations& data, Interval kept) {
  const size_t n = data.size();
  if (n < kFewest || n >> (64 - kPlaceBits) > 0 || !data.all_exact() || !data.weights.empty() ||
      !data.below.empty())
    return {};
  const Interval range = kernels().composite->range(data.lower.data(), n);
  const double width = range.upper - range.lower;
  if (!(width > 1e-280 && width < 1e280)) return {};
  const int bits = n < 4 * kFewest ? 7 : 8;  // in a small sample, fine bins would merge few values
  const Grid grid(range, bits, kept);
  const size_t piece = std::max<size_t>(n / thread_count() + 1, 1 << 18);
  std::vector<std::optional<Histogram>> pieces((n + piece - 1) / piece);
  parallel_pieces(n, piece, [&](size_t first, size_t count) {
    pieces[first / piece] = grid.count(data.lower.subspan(first, count));
  });
  std::vector<double> x, weights;
  for (const auto& found : pieces) std::ranges::copy(found->exact, back_inserter(x));
  weights.assign(x.size(), 1);
  for (size_t i = 0; i < grid.size(); ++i) {
    Bin all{};
    for (const auto& found : pieces) {
      const auto& [count, first, second, third] = found->bins[i];
      all = {all.count + count, all.first + first, all.second + second, all.third + third};
    }
    if (all.count > 0) grid.add_nodes(i, all, x, weights);
  }
  Observations result(Array(std::move(x)));
  result.weights = Array(std::move(weights));
  return result;
}

}  // namespace mixwell
