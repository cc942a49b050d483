// A fast Gauss transform. The points of each box, half a bandwidth wide, are expanded in Hermite
// functions about its centre; sixteen terms leave 5e-17 of the box's weight. That error is
// absolute, so where the sum is thin it is taken directly over the nearby points, in logs.
#include <algorithm>

#include "base/threads.hpp"
#include "composites/kernel_sum.hpp"

namespace mixwell {
namespace {

constexpr size_t kTerms = GaussBoxes::kTerms;
constexpr double kReach = 9.25;  // in bandwidths; boxes beyond it add under 3e-18
constexpr double kThin = 1e-5;

// The coefficients of the Hermite polynomials He_m.
constexpr auto kHermite = [] {
  std::array<std::array<double, kTerms>, kTerms> h{{{1}, {0, 1}}};
  for (size_t m = 2; m < kTerms; ++m) {
    for (size_t j = 0; j <= m; ++j) {
      h[m][j] = (j > 0 ? h[m - 1][j - 1] : 0) - static_cast<double>(m - 1) * h[m - 2][j];
    }
  }
  return h;
}();

class GaussianSum final : public KernelSum {
 public:
  GaussianSum(const Tally& points, double bandwidth) : KernelSum(points, bandwidth, 1, 3) {
    const std::vector<size_t> starts = box_starts(x_, bandwidth / 2);
    const size_t boxes = starts.size() - 1;
    groups_.resize((boxes + kLanes - 1) / kLanes);
    parallel_pieces(boxes, x_.size() < 100'000 ? boxes : 1 + boxes / 64,
                    [&](size_t first, size_t n) {
                      for (size_t b = first; b < first + n; ++b)
                        fill_box(b, starts[b], starts[b + 1]);
                    });
    below_.resize(groups_.size() + 1), above_.resize(groups_.size() + 1);
    for (size_t g = 0, back = groups_.size(); g < groups_.size(); ++g, --back) {
      edges_.push_back(x_[starts[std::min((g + 1) * kLanes, boxes)] - 1]);
      below_[g + 1] = below_[g] + kernels().sum(groups_[g].weight, kLanes);
      above_[back - 1] = above_[back] + kernels().sum(groups_[back - 1].weight, kLanes);
    }
  }

  void density(Points x, double* out, bool in_logs) const override {
    Block sum;
    for (size_t i = 0; i < x.size(); ++i) {
      const auto [first, last] = groups_near(x[i]);
      sum[i] = kernels().gauss_density(groups_.data() + first, last - first, x[i], 1 / bandwidth_);
      out[i] = sum[i] / bandwidth_;
    }
    if (in_logs) kernels().log(out, out, x.size());
    for (size_t i = 0; i < x.size(); ++i) {
      if (sum[i] >= kThin) continue;
      const double y = direct_log_sum(x[i], nullptr) - (kLogSqrt2Pi + log(bandwidth_));
      out[i] = in_logs ? y : exp(y);
    }
  }

  void tail(Tail which, Points x, double* out) const override {
    const auto far = [&](Points some, double* y) {
      for (size_t i = 0; i < some.size(); ++i) y[i] = direct_log_sum(some[i], &which.upper);
    };
    if (which.log) return log_tail_from_plain(*this, which.upper, x, out, far);
    for (size_t i = 0; i < x.size(); ++i) {
      const auto [first, last] = groups_near(x[i]);
      out[i] = (which.upper ? above_[last] : below_[first]) +
               kernels().gauss_tail(groups_.data() + first, last - first, x[i], 1 / bandwidth_,
                                    which.upper);
      if (!(out[i] >= kThin) || is_nan(x[i])) out[i] = exp(direct_log_sum(x[i], &which.upper));
      if (out[i] > 1 - 4 * kEpsilon) out[i] = 1;
    }
  }

  [[nodiscard]] std::vector<double> landmarks() const override {
    std::vector<double> marks = grid(0.5, 4);
    for (const double z : {5., 6., 8., 11., 16., 24., 38.}) {
      marks.push_back(x_.front() - z * bandwidth_), marks.push_back(x_.back() + z * bandwidth_);
    }
    std::ranges::copy(grid(8, 12), back_inserter(marks));  // the slopes into wide gaps
    sort_distinct(marks);
    return marks;
  }

 private:
  void draw_kernel(double* u, size_t n) const override { kernels().probit(u, u, n); }

  // phi(d - e) = phi(d) sum of e^m / m! He_m(d), and Phi(d - e) is its integral.
  void fill_box(size_t box, size_t first, size_t last) {
    const double centre = x_[first] / 2 + x_[last - 1] / 2;
    const BoxMoments moments =
        box_moments({&x_[first], last - first}, &weights_[first], centre, bandwidth_);
    GaussBoxes& group = groups_[box / kLanes];
    const size_t lane = box % kLanes;
    group.centre[lane] = centre, group.weight[lane] = moments[0] / total_;
    for (size_t m = 0; m < kTerms; ++m) {
      const double a = moments[m] / (total_ * kSqrt2Pi);
      for (size_t j = m % 2; a != 0 && j <= m; j += 2) {
        group.density[j][lane] += a * kHermite[m][j];
        if (j > 0) group.tail[j - 1][lane] += a * kHermite[m - 1][j - 1];
      }
    }
  }

  [[nodiscard]] std::pair<size_t, size_t> groups_near(double x) const {
    const double reach = kReach * bandwidth_;
    const size_t first = x - reach > edges_.back() ? edges_.size() : rank_in(edges_, x - reach);
    size_t last = first;
    while (last < groups_.size() && groups_[last].centre[0] <= x + reach) ++last;
    return {first, last};
  }

  // The log of the mean of exp(-z^2 / 2), or of a tail of the kernel. Works outward from x, and
  // stops on each side once all the weight that is left there could no longer matter.
  [[nodiscard]] double direct_log_sum(double x, const bool* upper) const {
    if (is_nan(x)) return kNaN;
    const size_t split = first_at_or_after(x);
    double sum = -kInf;
    std::array<size_t, 2> done{0, 0};
    std::array<size_t, 2> left{split, x_.size() - split};
    for (size_t batch = 8; left[0] + left[1] > 0; batch = std::min(2 * batch, kBlock)) {
      for (const size_t side : {0, 1}) {
        const size_t count = std::min(batch, left[side]);
        if (count == 0) continue;
        const size_t first = side == 0 ? split - done[0] - count : split + done[1];
        Block terms;
        for (size_t j = 0; j < count; ++j) terms[j] = (x - x_[first + j]) / bandwidth_;
        const double farthest = abs(terms[side == 0 ? 0 : count - 1]);
        if (upper) {
          kernels().normal_tail({*upper, true}, terms.data(), terms.data(), count);
        } else {
          for (size_t j = 0; j < count; ++j) terms[j] *= -0.5 * terms[j];
        }
        const double top = max(terms[0], terms[count - 1]);
        for (size_t j = 0; j < count; ++j) terms[j] -= top;
        kernels().exp(terms.data(), terms.data(), count);
        for (size_t j = 0; j < count; ++j) terms[j] *= weights_[first + j];
        if (top > -kInf)
          sum = log_add_exp(sum, top + log(kernels().sum(terms.data(), count) / total_));
        done[side] += count, left[side] -= count;
        if (upper && *upper == (side == 1)) {  // on this side the kernels' tails rise to 1
          if (farthest < kReach) continue;
          sum = log_add_exp(sum, log(share(*upper, *upper ? first + count : first)));
          left[side] = 0;
        } else if (-0.5 * farthest * farthest <= sum - 38) {
          left[side] = 0;
        }
      }
    }
    return sum;
  }

  std::vector<GaussBoxes> groups_;
  std::vector<double> edges_;          // the last point of each group
  std::vector<double> below_, above_;  // the weight before each group, and from it on
};

}  // namespace

Law gaussian_sum(const Tally& points, double bandwidth) {
  return std::make_shared<GaussianSum>(points, bandwidth);
}

}  // namespace mixwell
