#pragma once

#include <optional>

#include "composites/kernel_sum.hpp"

namespace mixwell {

// Reads data, weights, kernel, bandwidth, bounded_by_data and bounds from its description.
class KernelDensity final : public Wrapper {
 public:
  explicit KernelDensity(const Value& description);

  // When bounded by its data, the law is conditioned on their range but reports the plain sum.
  void pdf(Points x, double* out, bool log) const override;
  [[nodiscard]] std::string family() const override { return "KernelDensity"; }
  [[nodiscard]] std::vector<Named> parameters() const override {
    return {{"bandwidth", bandwidth_}};
  }
  [[nodiscard]] Value describe() const override;

 private:
  void read_data(const Value& description);
  void add_reflections();

  std::optional<BoxedSample> data_, reflected_;
  Kernel kernel_;
  double bandwidth_ = 0;
  bool bounded_by_data_;
  std::vector<double> bounds_;
  Law sum_;
};

}  // namespace mixwell
