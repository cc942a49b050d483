#pragma once

#include "composites/wrapper.hpp"

namespace mixwell {

// The body conditioned on values up to the threshold, and the tail on those above it.
class Spliced final : public Wrapper {
 public:
  // A NaN `tail_weight` keeps the body's own probability above the threshold.
  Spliced(const Law& body, const Law& tail, double threshold, double tail_weight);

  [[nodiscard]] std::string family() const override { return "Spliced"; }
  [[nodiscard]] std::vector<Named> parameters() const override;
  [[nodiscard]] Value describe() const override;

 private:
  double threshold_, tail_weight_;
};

}  // namespace mixwell
