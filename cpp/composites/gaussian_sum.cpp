// A sum of Gaussian kernels, by the cheapest means that keeps its relative accuracy: a polynomial
// beside a crowded box, a Gauss transform elsewhere, one with finer boxes where the sum is thin,
// and the points themselves far from them all. Which serves depends only on the data and on x.
#include <algorithm>

#include "composites/gauss_transform.hpp"
#include "composites/interpolant.hpp"
#include "composites/kernel_sum.hpp"

namespace mixwell {
namespace {

// Lengths are in bandwidths.
constexpr double kReach = 9.25;                          // boxes beyond it add under 3e-18
constexpr double kThin = 1e-5;                           // the transform's error is absolute
constexpr double kFineWidth = 1. / 32, kFineReach = 56;  // their product bounds the relative error
constexpr double kPatchRadius = 0.3;
constexpr double kCrowd = 16;  // points, which cost about as much to box as a patch to make

class GaussianSum final : public KernelSum {
 public:
  GaussianSum(const BoxedSample& sample, double bandwidth)
      : KernelSum(sample, bandwidth, 1, 3),
        coarse_(sample, bandwidth, total_),
        fine_(coarse_.groups()),
        patches_(sample.size()),
        log_least_share_(log(sample.unit / total_)) {}

  void density(Points x, double* out, bool in_logs) const override {
    Block sum;
    sums(GaussFunction::density, x, sum.data());
    for (size_t i = 0; i < x.size(); ++i) out[i] = sum[i] / bandwidth_;
    if (in_logs) kernels().log(out, out, x.size());
    for (size_t i = 0; i < x.size(); ++i) {
      if (sum[i] >= kThin) continue;
      const double log_bandwidth = log(bandwidth_);
      const double least = in_logs ? -kInf : kLogOfZero + log_bandwidth;
      const double y = thin_log_sum(GaussFunction::density, x[i], least) - log_bandwidth;
      out[i] = in_logs ? y : exp(y);
    }
  }

  void tail(Tail which, Points x, double* out) const override {
    const GaussFunction function = which.upper ? GaussFunction::sf : GaussFunction::cdf;
    const auto far = [&](Points some, double* y) {
      for (size_t i = 0; i < some.size(); ++i) y[i] = thin_log_sum(function, some[i], -kInf);
    };
    if (which.log) return log_tail_from_plain(*this, which.upper, x, out, far);
    sums(function, x, out);
    for (size_t i = 0; i < x.size(); ++i) {
      if (!(out[i] >= kThin) || is_nan(x[i]))
        out[i] = exp(thin_log_sum(function, x[i], kLogOfZero));
      if (out[i] > 1 - 4 * kEpsilon) out[i] = 1;
    }
  }

  [[nodiscard]] std::vector<double> landmarks() const override {
    std::vector<double> marks = grid(0.5, 4);
    const auto [least, most] = sample_.range();
    for (const double z : {5., 6., 8., 11., 16., 24., 38.}) {
      marks.push_back(least - z * bandwidth_), marks.push_back(most + z * bandwidth_);
    }
    std::ranges::copy(grid(8, 12), back_inserter(marks));  // the slopes into wide gaps
    sort_distinct(marks);
    return marks;
  }

 private:
  static constexpr double kLogOfZero = -746;

  void draw_kernel(double* u, size_t n) const override { kernels().probit(u, u, n); }

  void sums(GaussFunction function, Points x, double* out) const {
    const Ranks boxes = ranks_in(sample_.highs, x);
    const double scale = 1 / bandwidth_, crowd = kCrowd * sample_.unit;
    for (size_t i = 0; i < x.size(); ++i) {
      const double centre = sample_.centre(boxes[i]),
                   t = (x[i] - centre) * (scale * (1 / kPatchRadius));
      if (!(abs(t) <= 1 && sample_.weight(boxes[i]) >= crowd)) {
        out[i] = coarse_.sum(function, {x[i], scale}, kReach * bandwidth_);
        continue;
      }
      const Interpolant& patch = patches_[boxes[i]][static_cast<size_t>(function)].get([&] {
        return Interpolant([&](double node) {
          return coarse_.sum(function, {centre, scale, node * kPatchRadius},
                             (kReach + kPatchRadius) * bandwidth_);
        });
      });
      out[i] = patch(t);
    }
  }

  // The log of a sum, or -inf if that is plainly below `least`.
  [[nodiscard]] double thin_log_sum(GaussFunction function, double x, double least) const {
    if (is_nan(x)) return kNaN;
    const auto [lowest, highest] = sample_.range();
    const double gap = function == GaussFunction::cdf  ? lowest - x
                       : function == GaussFunction::sf ? x - highest
                                                       : sample_.distance_to(x);
    const double lift = 0.5 * square(max(gap, 0.0) / bandwidth_);
    if (-lift <= least) return -kInf;
    const double reach = sqrt(2 * (lift + 38 - log_least_share_));
    if (reach > kFineReach || log_least_share_ < -90) return direct_log_sum(function, x);
    return log(lifted_sum(function, {x, 1 / bandwidth_, 0, lift}, reach * bandwidth_)) - lift;
  }

  // The nearest group gives a floor under the sum, beside which the coarse boxes of the further
  // ones are mostly good enough. At a distance d their error is about phi(d) He_16(d) / 4^16 / 16!.
  [[nodiscard]] double lifted_sum(GaussFunction function, const GaussPoint& at,
                                  double reach) const {
    const auto [first, last] = coarse_.groups_near(at.x, reach);
    const auto distance = [&](size_t g) { return coarse_.distance(g, at.x) / bandwidth_; };
    double sum = coarse_.beyond(function, first, last);
    if (first == last) return sum;
    size_t nearest = first;
    while (nearest + 1 < last && distance(nearest + 1) < distance(nearest)) ++nearest;
    sum += fine(nearest).sum(function, at, reach);
    for (size_t g = first; g < last; ++g) {
      if (g == nearest) continue;
      const double d2 = square(distance(g)),
                   error = 2e-23 * square(square(square(d2 + 16))) * exp(at.lift - 0.5 * d2);
      sum += error < 1e-16 * sum ? coarse_.sum_of(function, g, g + 1, at)
                                 : fine(g).sum(function, at, reach);
    }
    return sum;
  }

  [[nodiscard]] const GaussTransform& fine(size_t group) const {
    return fine_[group].get([&] {
      const size_t first = group * kLanes, last = std::min(first + kLanes, sample_.size());
      return GaussTransform(BoxedSample(sample_, first, last, kFineWidth * bandwidth_), bandwidth_,
                            total_);
    });
  }

  // The same from the points themselves. Works outward from x, and stops on each side once all the
  // weight that is left there could no longer matter.
  [[nodiscard]] double direct_log_sum(GaussFunction function, double x) const {
    const bool is_tail = function != GaussFunction::density, upper = function == GaussFunction::sf;
    const auto& [values, weights] = sample_.sorted();
    const size_t split = first_at_or_after(x);
    double sum = -kInf;
    std::array<size_t, 2> done{0, 0};
    std::array<size_t, 2> left{split, values.size() - split};
    for (size_t batch = 8; left[0] + left[1] > 0; batch = std::min(2 * batch, kBlock)) {
      for (const size_t side : {0, 1}) {
        const size_t count = std::min(batch, left[side]);
        if (count == 0) continue;
        const size_t first = side == 0 ? split - done[0] - count : split + done[1];
        Block terms;
        for (size_t j = 0; j < count; ++j) terms[j] = (x - values[first + j]) / bandwidth_;
        const double farthest = abs(terms[side == 0 ? 0 : count - 1]);
        if (is_tail) {
          kernels().normal_tail({upper, true}, terms.data(), terms.data(), count);
        } else {
          for (size_t j = 0; j < count; ++j) terms[j] = -0.5 * square(terms[j]) - kLogSqrt2Pi;
        }
        const double top = max(terms[0], terms[count - 1]);
        for (size_t j = 0; j < count; ++j) terms[j] -= top;
        kernels().exp(terms.data(), terms.data(), count);
        for (size_t j = 0; j < count; ++j) terms[j] *= weights[first + j];
        if (top > -kInf)
          sum = log_add_exp(sum, top + log(kernels().sum(terms.data(), count) / total_));
        done[side] += count, left[side] -= count;
        if (is_tail && upper == (side == 1)) {  // on this side the kernels' tails rise to 1
          if (farthest < kReach) continue;
          sum = log_add_exp(sum, log(share(upper, upper ? first + count : first)));
          left[side] = 0;
        } else if (-0.5 * farthest * farthest <= sum - 38) {
          left[side] = 0;
        }
      }
    }
    return sum;
  }

  GaussTransform coarse_;
  std::vector<Lazy<GaussTransform>> fine_;                 // for each group of coarse boxes
  std::vector<std::array<Lazy<Interpolant>, 3>> patches_;  // for each box and function
  double log_least_share_;
};

}  // namespace

Law gaussian_sum(const BoxedSample& sample, double bandwidth) {
  return std::make_shared<GaussianSum>(sample, bandwidth);
}

}  // namespace mixwell
