// Weighted sums of one kernel placed at many points, on the whole line.
#pragma once

#include "composites/wrapper.hpp"
#include "math/sort.hpp"

namespace mixwell {

enum class Kernel : std::uint8_t { gaussian, epanechnikov, triangular, uniform };

class KernelSum : public Internal {
 public:
  void draw(Stream stream, double* out, size_t n) const override;
  [[nodiscard]] Bulk bulk() const override;
  [[nodiscard]] Moments finite_moments() const override;

 protected:
  KernelSum(const Tally& points, double bandwidth, double variance, double kurtosis);

  // Turns uniforms into draws from the unit kernel.
  virtual void draw_kernel(double* u, size_t n) const = 0;

  // Steps of `step` bandwidths wherever a point is within `reach` of them.
  [[nodiscard]] std::vector<double> grid(double step, double reach) const;

  [[nodiscard]] size_t first_at_or_after(double x) const;

  // The share of the weight before point i, or from it on.
  [[nodiscard]] double share(bool upper, size_t i) const { return shares(upper)[i]; }

  const std::vector<double>&x_, &weights_;
  double bandwidth_, total_;

 private:
  [[nodiscard]] const std::vector<double>& shares(bool upper) const;

  double variance_, kurtosis_;  // of the unit kernel
  std::array<Lazy<std::vector<double>>, 2> shares_;
};

// `points` must outlive the result.
Law gaussian_sum(const Tally& points, double bandwidth);
Law compact_sum(const Tally& points, double bandwidth, Kernel kernel);

// Runs of points that span at most `width`: box b is [starts[b], starts[b + 1]).
std::vector<size_t> box_starts(Points x, double width);

// The sums of w d^m / m!, with d = (x - centre) / bandwidth.
using BoxMoments = std::array<double, GaussBoxes::kTerms>;
BoxMoments box_moments(Points x, const double* weights, double centre, double bandwidth);

}  // namespace mixwell
