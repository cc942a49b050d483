// Sums of independent counts.
#pragma once

#include "composites/tabulated.hpp"

namespace mixwell {

class Convolution final : public Tabulated {
 public:
  explicit Convolution(std::vector<Law> components);

  [[nodiscard]] Moments finite_moments() const override;
  [[nodiscard]] std::string family() const override { return "Convolution"; }
  [[nodiscard]] Value describe() const override;

 private:
  [[nodiscard]] LogSeries log_masses(size_t size) const override;
};

// The sum of `count` draws of `term`.
class Compound final : public Tabulated {
 public:
  Compound(const Law& count, const Law& term);

  [[nodiscard]] Moments finite_moments() const override;
  [[nodiscard]] std::string family() const override { return "Compound"; }
  [[nodiscard]] Value describe() const override;

 private:
  [[nodiscard]] LogSeries log_masses(size_t size) const override;
};

}  // namespace mixwell
