#pragma once

#include "composites/wrapper.hpp"

namespace mixwell {

// The body conditioned on values up to the threshold, and the tail on those above it.
class Spliced final : public Wrapper {
 public:
  // A NaN `tail_weight` keeps the body's own probability above the threshold.
  Spliced(const Law& body, const Law& tail, double threshold, double tail_weight);

  void invert(bool upper, Points p, double* out) const override;
  [[nodiscard]] std::string family() const override { return "Spliced"; }
  [[nodiscard]] std::vector<Named> parameters() const override;
  [[nodiscard]] Value describe() const override;

 private:
  double threshold_, tail_weight_;
  std::vector<Law> pieces_;  // those of the body and the tail that have weight
  std::vector<double> weights_;
};

}  // namespace mixwell
