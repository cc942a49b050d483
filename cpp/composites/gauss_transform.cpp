#include "composites/gauss_transform.hpp"

#include <algorithm>

#include "base/threads.hpp"

namespace mixwell {
namespace {

constexpr size_t kTerms = GaussBoxes::kTerms;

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

}  // namespace

GaussTransform::GaussTransform(const BoxedSample& sample, double bandwidth, double total)
    : groups_((sample.size() + kLanes - 1) / kLanes),
      below_(groups_.size() + 1),
      above_(groups_.size() + 1) {
  const size_t boxes = sample.size();
  const bool few = sample.members(0, boxes).first.size() < 100'000;
  parallel_pieces(boxes, few ? boxes : 1 + boxes / 64, [&](size_t first, size_t n) {
    for (size_t b = first; b < first + n; ++b)
      fill_box(b, sample.centre(b), sample.moments(b, bandwidth), total);
  });
  for (size_t g = 0, back = groups_.size(); g < groups_.size(); ++g, --back) {
    lows_.push_back(sample.lows[g * kLanes]);
    highs_.push_back(sample.highs[std::min((g + 1) * kLanes, boxes) - 1]);
    below_[g + 1] = below_[g] + kernels().sum(groups_[g].weight, kLanes);
    above_[back - 1] = above_[back] + kernels().sum(groups_[back - 1].weight, kLanes);
  }
}

// phi(d - e) = phi(d) sum of e^m / m! He_m(d), and Phi(d - e) is its integral.
void GaussTransform::fill_box(size_t box, double centre, const BoxMoments& moments, double total) {
  GaussBoxes& group = groups_[box / kLanes];
  const size_t lane = box % kLanes;
  group.centre[lane] = centre, group.weight[lane] = moments[0] / total;
  for (size_t m = 0; m < kTerms; ++m) {
    if (moments[m] == 0) continue;
    const double a = moments[m] / (total * kSqrt2Pi);
    for (size_t j = m % 2; j <= m; j += 2) {
      group.density[j][lane] += a * kHermite[m][j];
      if (j > 0) group.tail[j - 1][lane] += a * kHermite[m - 1][j - 1];
    }
  }
}

std::pair<size_t, size_t> GaussTransform::groups_near(double x, double reach) const {
  const size_t first = x - reach > highs_.back() ? groups() : rank_in(highs_, x - reach);
  size_t last = first;
  while (last < groups() && lows_[last] <= x + reach) ++last;
  return {first, last};
}

double GaussTransform::sum(GaussFunction function, const GaussPoint& at, double reach) const {
  const auto [first, last] = groups_near(at.x, reach);
  return beyond(function, first, last) + sum_of(function, first, last, at);
}

double GaussTransform::sum_of(GaussFunction function, size_t first, size_t last,
                              const GaussPoint& at) const {
  const GaussBoxes* boxes = groups_.data() + first;
  const CompositeKernels& kernel = *kernels().composite;
  return function == GaussFunction::density
             ? kernel.gauss_density(boxes, last - first, at)
             : kernel.gauss_tail(boxes, last - first, at, function == GaussFunction::sf);
}

}  // namespace mixwell
