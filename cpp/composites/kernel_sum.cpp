#include "composites/kernel_sum.hpp"

#include <algorithm>

namespace mixwell {

KernelSum::KernelSum(const BoxedSample& sample, double bandwidth, double variance, double kurtosis)
    : sample_(sample),
      bandwidth_(bandwidth),
      total_(sample.total),
      variance_(variance),
      kurtosis_(kurtosis) {}

// Summed inward from each end, so that both tails keep their relative accuracy.
const std::vector<double>& KernelSum::shares(bool upper) const {
  return shares_[upper ? 1 : 0].get([&] {
    const Points weights = sample_.sorted().weights;
    std::vector<double> sums = upper ? running_sums(weights.rbegin(), weights.rend())
                                     : running_sums(weights.begin(), weights.end());
    for (double& sum : sums) sum = min(sum / total_, 1.0);
    sums.back() = 1;
    if (upper) std::ranges::reverse(sums);
    return sums;
  });
}

size_t KernelSum::first_at_or_after(double x) const {
  const Points values = sample_.sorted().values;
  return x > values.back() ? values.size() : rank_in(values, x);
}

void KernelSum::draw(Stream stream, double* out, size_t n) const {
  Block u;
  kernels().uniforms(stream, u.data(), n);
  kernels().uniforms(branch(stream, 0), out, n);
  draw_kernel(out, n);
  const Points values = sample_.sorted().values;
  const Ranks chosen = ranks_in(Points(shares(false)).subspan(1), {u.data(), n});
  for (size_t i = 0; i < n; ++i) out[i] = values[chosen[i]] + bandwidth_ * out[i];
}

Bulk KernelSum::bulk() const {
  const auto near_share = [&](double share) {
    size_t b = 0;
    for (double left = share * total_; b + 1 < sample_.size(); ++b) {
      left -= sample_.weight(b);
      if (left < 0) break;
    }
    return sample_.centre(b);
  };
  return {near_share(0.5), near_share(0.84) / 2 - near_share(0.16) / 2 + bandwidth_};
}

Moments KernelSum::finite_moments() const {
  const auto& [x, w] = sample_.sorted();
  const Moments points = Sample{x.data(), w.data(), x.size()}.moments();
  if (points.unit == 0) return {points.mean, variance_, 0, kurtosis_, bandwidth_};
  const double unit = max(points.unit, bandwidth_);
  const double a = square(points.unit / unit), b = variance_ * square(bandwidth_ / unit), v = a + b;
  return {points.mean, v, points.skewness * (a / v) * sqrt(a / v),
          (points.kurtosis * a * a + 6 * a * b + kurtosis_ * b * b) / (v * v), unit};
}

std::vector<double> KernelSum::grid(double step, double reach) const {
  std::vector<double> marks;
  const double stride = step * bandwidth_, margin = reach * bandwidth_;
  for (size_t b = 0; b < sample_.size(); ++b) {
    const double first = sample_.lows[b] - margin, last = sample_.highs[b] + margin;
    if (marks.empty() || marks.back() < first) marks.push_back(first);
    while (marks.back() < last) marks.push_back(max(marks.back() + stride, next_up(marks.back())));
  }
  return marks;
}

}  // namespace mixwell
