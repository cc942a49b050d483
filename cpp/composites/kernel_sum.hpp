// Weighted sums of one kernel placed at many points, on the whole line.
#pragma once

#include "composites/boxed_sample.hpp"
#include "composites/wrapper.hpp"

namespace mixwell {

enum class Kernel : std::uint8_t { gaussian, epanechnikov, triangular, uniform };

class KernelSum : public Internal {
 public:
  void draw(Stream stream, double* out, size_t n) const override;
  [[nodiscard]] Bulk bulk() const override;
  [[nodiscard]] Moments finite_moments() const override;

 protected:
  KernelSum(const BoxedSample& sample, double bandwidth, double variance, double kurtosis);

  // Turns uniforms into draws from the unit kernel.
  virtual void draw_kernel(double* u, size_t n) const = 0;

  // Steps of `step` bandwidths wherever a point is within `reach` of them.
  [[nodiscard]] std::vector<double> grid(double step, double reach) const;

  // Places count in the sorted sample.
  [[nodiscard]] size_t first_at_or_after(double x) const;

  // The share of the weight before point i, or from it on.
  [[nodiscard]] double share(bool upper, size_t i) const { return shares(upper)[i]; }

  const BoxedSample& sample_;
  double bandwidth_, total_;

 private:
  [[nodiscard]] const std::vector<double>& shares(bool upper) const;

  double variance_, kurtosis_;  // of the unit kernel
  std::array<Lazy<std::vector<double>>, 2> shares_;
};

// The width of the boxes that a kernel needs, in bandwidths.
constexpr double box_width(Kernel kernel) { return kernel == Kernel::gaussian ? 0.5 : 1; }

// The sample must outlive the result.
Law gaussian_sum(const BoxedSample& sample, double bandwidth);
Law compact_sum(const BoxedSample& sample, double bandwidth, Kernel kernel);

}  // namespace mixwell
