#include "composites/kernel_sum.hpp"

#include <algorithm>

namespace mixwell {

KernelSum::KernelSum(const Tally& points, double bandwidth, double variance, double kurtosis)
    : x_(points.values),
      weights_(points.weights),
      bandwidth_(bandwidth),
      total_(kernels().sum(weights_.data(), weights_.size())),
      variance_(variance),
      kurtosis_(kurtosis) {}

// Summed inward from each end, so that both tails keep their relative accuracy.
const std::vector<double>& KernelSum::shares(bool upper) const {
  return shares_[upper ? 1 : 0].get([&] {
    const size_t n = x_.size();
    std::vector<double> sums(n + 1);
    Exact<double> sum{0, 0};
    for (size_t step = 0; step < n; ++step) {
      const size_t i = upper ? n - 1 - step : step;
      const auto [high, low] = exact_sum(sum.high, weights_[i]);
      sum = {high, sum.low + low};
      sums[upper ? i : i + 1] = min((sum.high + sum.low) / total_, 1.0);
    }
    sums[upper ? 0 : n] = 1;
    return sums;
  });
}

size_t KernelSum::first_at_or_after(double x) const {
  return x > x_.back() ? x_.size() : rank_in(x_, x);
}

void KernelSum::draw(Stream stream, double* out, size_t n) const {
  Block u;
  kernels().uniforms(stream, u.data(), n);
  kernels().uniforms(branch(stream, 0), out, n);
  draw_kernel(out, n);
  const Points through = Points(shares(false)).subspan(1);
  for (size_t i = 0; i < n; ++i) out[i] = x_[rank_in(through, u[i])] + bandwidth_ * out[i];
}

Bulk KernelSum::bulk() const {
  const size_t n = x_.size();
  return {x_[n / 2], x_[n - 1 - n / 6] / 2 - x_[n / 6] / 2 + bandwidth_};
}

Moments KernelSum::finite_moments() const {
  const Moments points = Sample{x_.data(), weights_.data(), x_.size()}.moments();
  if (points.unit == 0) return {points.mean, variance_, 0, kurtosis_, bandwidth_};
  const double unit = max(points.unit, bandwidth_);
  const double a = square(points.unit / unit), b = variance_ * square(bandwidth_ / unit), v = a + b;
  return {points.mean, v, points.skewness * (a / v) * sqrt(a / v),
          (points.kurtosis * a * a + 6 * a * b + kurtosis_ * b * b) / (v * v), unit};
}

std::vector<double> KernelSum::grid(double step, double reach) const {
  std::vector<double> marks;
  const double stride = step * bandwidth_, margin = reach * bandwidth_;
  for (const double x : x_) {
    if (marks.empty() || marks.back() < x - margin) marks.push_back(x - margin);
    while (marks.back() < x + margin)
      marks.push_back(max(marks.back() + stride, next_up(marks.back())));
  }
  return marks;
}

std::vector<size_t> box_starts(Points x, double width) {
  std::vector<size_t> starts{0};
  while (starts.back() < x.size()) {
    const double end = x[starts.back()] + width;
    size_t inside = starts.back(), stride = 1;  // gallops, since boxes may hold one point or most
    for (; inside + stride < x.size() && x[inside + stride] <= end; stride *= 2) inside += stride;
    const double* last = x.data() + std::min(inside + stride, x.size());
    starts.push_back(std::upper_bound(x.data() + inside, last, end) - x.data());
  }
  return starts;
}

BoxMoments box_moments(Points x, const double* weights, double centre, double bandwidth) {
  BoxMoments moments{}, part{};
  constexpr size_t kRun = 4096;  // summing in two levels keeps the digits of a full box
  for (size_t i = 0; i < x.size(); i += kRun) {
    kernels().power_sums(&x[i], weights + i, std::min(kRun, x.size() - i), centre, 1 / bandwidth,
                         part.data());
    for (size_t m = 0; m < moments.size(); ++m) moments[m] += part[m];
  }
  double factorial = 1;
  for (size_t m = 1; m < moments.size(); ++m) moments[m] /= factorial *= static_cast<double>(m);
  return moments;
}

}  // namespace mixwell
