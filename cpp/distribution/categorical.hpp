// A law on 0, 1, ..., k - 1 with any masses. It stands apart from the families, whose parameter
// vectors have a fixed length.
#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// From a flat vector, the keyword p, or the keywords p_0, p_1, ...
std::vector<double> read_probabilities(const Value& given);

class Categorical final : public Distribution {
 public:
  static constexpr const char* kName = "Categorical";
  static constexpr size_t kMaxClasses = 100'000;

  explicit Categorical(std::vector<double> probabilities);

  void mass(Points x, double* out, bool log) const override;
  void tail(Tail which, Points x, double* out) const override;
  [[nodiscard]] double next_atom(double x) const override;
  [[nodiscard]] double previous_atom(double x) const override;
  [[nodiscard]] Bulk bulk() const override;
  [[nodiscard]] std::vector<double> landmarks() const override { return atoms_; }
  [[nodiscard]] Moments finite_moments() const override;
  [[nodiscard]] std::vector<Mode> modes() const override;
  [[nodiscard]] double entropy() const override;
  [[nodiscard]] std::string family() const override { return kName; }
  [[nodiscard]] std::vector<Named> parameters() const override;
  [[nodiscard]] Value describe() const override;

 private:
  std::vector<double> p_;
  std::vector<double> atoms_;         // the classes with mass
  std::vector<double> below_, from_;  // P(X < i) and P(X >= i), for i from 0 to k
};

}  // namespace mixwell
