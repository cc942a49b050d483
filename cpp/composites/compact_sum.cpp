// Sums of kernels that are polynomials on each half of [-1, 1]. Running sums of powers make a
// point's cost independent of how many kernels cover it. They restart in each box, one bandwidth
// wide, so that no large powers cancel.
#include <algorithm>

#include "composites/kernel_sum.hpp"

namespace mixwell {
namespace {

// A cubic in t = 1 - |u|, the distance from the nearer end of the kernel.
using Cubic = std::array<double, 4>;

constexpr size_t kStride = 4;  // a running sum for every point would take longer than the sort

struct Shape {
  Cubic density, tail;
  double variance, kurtosis;
};

constexpr std::array<Shape, 3> kShapes{{
    {{0, 1.5, -0.75, 0}, {0, 0, 0.75, -0.25}, 1. / 5, 15. / 7},
    {{0, 1, 0, 0}, {0, 0, 0.5, 0}, 1. / 6, 2.4},
    {{0.5, 0, 0, 0}, {0, 0.5, 0, 0}, 1. / 3, 1.8},
}};

double at(const Cubic& c, double t) { return c[0] + t * (c[1] + t * (c[2] + t * c[3])); }

class CompactSum final : public KernelSum {
 public:
  CompactSum(const BoxedSample& sample, double bandwidth, Kernel kernel, const Shape& shape)
      : KernelSum(sample, bandwidth, shape.variance, shape.kurtosis),
        x_(sample.sorted().values),
        weights_(sample.sorted().weights),
        kernel_(kernel),
        shape_(shape),
        starts_(box_starts(x_, bandwidth)),
        running_(x_.size() / kStride + 1) {
    support = {x_.front() - bandwidth, x_.back() + bandwidth};
    for (size_t b = 0; b + 1 < starts_.size(); ++b) {
      Cubic sum{}, lost{};
      for (size_t i = starts_[b], end; (end = (i / kStride + 1) * kStride) <= starts_[b + 1];
           i = end) {
        const Cubic part = add_powers({}, starts_[b], i, end);
        for (size_t m = 0; m < 4; ++m) {
          const auto [high, low] = exact_sum(sum[m], part[m]);
          sum[m] = high, running_[end / kStride][m] = high + (lost[m] += low);
        }
      }
      totals_.push_back(powers_before(starts_[b], starts_[b + 1]));
    }
  }

  void density(Points x, double* out, bool in_logs) const override {
    const Windows windows = windows_of(x);
    for (size_t i = 0; i < x.size(); ++i) {
      const size_t first = windows[0][i], split = windows[1][i], last = windows[2][i];
      const double sum = half_sum(shape_.density, x[i], first, split, 1) +
                         half_sum(shape_.density, x[i], split, last, -1);
      out[i] = is_nan(x[i]) ? kNaN : sum / bandwidth_;
    }
    if (in_logs) kernels().log(out, out, x.size());
  }

  void tail(Tail which, Points x, double* out) const override {
    if (which.log) return log_tail_from_plain(*this, which.upper, x, out);
    const Windows windows = windows_of(x);
    for (size_t i = 0; i < x.size(); ++i) {
      const size_t first = windows[0][i], split = windows[1][i], last = windows[2][i];
      const double begun = half_sum(shape_.tail, x[i], split, last, -1) -
                           half_sum(shape_.tail, x[i], first, split, 1);
      out[i] = is_nan(x[i]) ? kNaN
                            : min(share(which.upper, split) + (which.upper ? -begun : begun), 1.0);
    }
  }

  // Every kink, unless there are so many that each is negligible.
  [[nodiscard]] std::vector<double> landmarks() const override {
    std::vector<double> marks = grid(x_.size() <= 20'000 ? 1 : 1. / 64, 1);
    for (size_t i = 0; i < x_.size(); ++i) {
      if (weights_[i] < total_ / 20'000 && i > 0 && i + 1 < x_.size()) continue;
      for (const double side : {-1, 0, 1}) marks.push_back(x_[i] + side * bandwidth_);
    }
    std::erase_if(marks, [&](double x) { return x > support.upper; });
    sort_distinct(marks);
    return marks;
  }

 private:
  void draw_kernel(double* u, size_t n) const override {
    for (size_t i = 0; i < n; ++i) {
      const double centred = 2 * u[i] - 1;
      if (kernel_ == Kernel::uniform) u[i] = centred;
      if (kernel_ == Kernel::triangular) u[i] = copy_sign(1 - sqrt(1 - abs(centred)), centred);
      if (kernel_ == Kernel::epanechnikov) {
        u[i] = 2 * sin(atan(centred / sqrt((1 - centred) * (1 + centred))) / 3);
      }
    }
  }

  // The kernels that cover x: those centred before it, then the rest.
  using Windows = std::array<Ranks, 3>;
  [[nodiscard]] Windows windows_of(Points x) const {
    const auto places = [&](auto end_of) {
      Block ends;
      for (size_t i = 0; i < x.size(); ++i) ends[i] = is_finite(x[i]) ? end_of(x[i]) : x[i];
      Ranks ranks = ranks_in(x_, {ends.data(), x.size()});
      for (size_t i = 0; i < x.size(); ++i) ranks[i] += ends[i] > x_.back() ? 1 : 0;
      return ranks;
    };
    return {places([&](double at) { return at - bandwidth_; }),
            places([](double at) { return at; }),
            places([&](double at) { return next_up(at + bandwidth_); })};
  }

  // Adds the weighted powers of points [first, last) about the point that starts their box.
  [[nodiscard]] Cubic add_powers(Cubic sum, size_t start, size_t first, size_t last) const {
    const double scale = 1 / bandwidth_;
    for (size_t i = first; i < last; ++i) {
      const double d = (x_[i] - x_[start]) * scale, w = weights_[i], wd = w * d;
      sum = {sum[0] + w, sum[1] + wd, sum[2] + wd * d, sum[3] + wd * (d * d)};
    }
    return sum;
  }

  [[nodiscard]] Cubic powers_before(size_t start, size_t end) const {
    const size_t kept = end / kStride * kStride;
    return kept > start ? add_powers(running_[end / kStride], start, kept, end)
                        : add_powers({}, start, start, end);
  }

  // The weighted mean of c(1 - side (x - x_i) / bandwidth) over points [first, last).
  [[nodiscard]] double half_sum(const Cubic& c, double x, size_t first, size_t last,
                                double side) const {
    double sum = 0, size = 0;
    if (last - first > 16) {
      for (auto box = std::ranges::upper_bound(starts_, first) - 1; *box < last; ++box) {
        const Cubic end =
            last < box[1] ? powers_before(*box, last) : totals_[box - starts_.begin()];
        const Cubic begin = first > *box ? powers_before(*box, first) : Cubic{};
        const double t = 1 - side * (x - x_[*box]) / bandwidth_;
        const Cubic taylor{at(c, t), side * (c[1] + t * (2 * c[2] + 3 * t * c[3])),
                           c[2] + 3 * t * c[3], side * c[3]};
        for (size_t m = 0; m < 4; ++m) sum += taylor[m] * (end[m] - begin[m]);
        size += end[0];
      }
      if (sum > 1e-3 * size) return sum / total_;
    }
    sum = 0;  // few points, or ones so near the kernel's end that the powers cancel
    for (size_t i = first; i < last; ++i) {
      sum += weights_[i] * at(c, max((bandwidth_ - side * (x - x_[i])) / bandwidth_, 0.0));
    }
    return sum / total_;
  }

  Points x_, weights_;
  Kernel kernel_;
  const Shape& shape_;
  std::vector<size_t> starts_;
  std::vector<Cubic> running_, totals_;  // before every kStride-th point, and of each box
};

}  // namespace

Law compact_sum(const BoxedSample& sample, double bandwidth, Kernel kernel) {
  return std::make_shared<CompactSum>(sample, bandwidth, kernel,
                                      kShapes[static_cast<size_t>(kernel) - 1]);
}

}  // namespace mixwell
