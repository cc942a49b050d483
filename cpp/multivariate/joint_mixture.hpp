#pragma once

#include "multivariate/joint.hpp"

namespace mixwell {

class JointMixture final : public Joint {
 public:
  JointMixture(std::vector<JointLaw> components, Vector weights);

  void log_density(Columns x, double* out) const override;
  void probability(Columns lower, Columns upper, double tolerance, Chance* out) const override;
  [[nodiscard]] ColumnStore draw(Stream stream, size_t n) const override;
  [[nodiscard]] Law margin(size_t j) const override;
  [[nodiscard]] JointLaw marginal(const Positions& kept) const override;
  [[nodiscard]] JointLaw conditional(const Positions& given, Points values) const override;
  [[nodiscard]] bool has_atoms(size_t j) const override;
  [[nodiscard]] Vector mean() const override;
  [[nodiscard]] Matrix covariance() const override;
  [[nodiscard]] std::string family() const override { return "MultivariateMixture"; }
  [[nodiscard]] std::vector<Named> parameters() const override;
  [[nodiscard]] Value describe() const override;

  [[nodiscard]] const std::vector<JointLaw>& components() const { return components_; }
  [[nodiscard]] const Vector& weights() const { return weights_; }

  [[nodiscard]] ColumnStore draw_labelled(Stream stream, size_t n, double* labels) const;

  // A column for each component. A point that none can produce gets NaN.
  [[nodiscard]] ColumnStore posterior(Columns x) const;

 private:
  // The log of weight times density, a column for each component.
  [[nodiscard]] ColumnStore log_terms(Columns x) const;
  void prefer_atoms(Columns x, ColumnStore& terms) const;

  std::vector<JointLaw> components_;
  Vector weights_;
  size_t depth_ = 1, part_count_ = 0;
  // The variables in which atoms meet densities, with each component's margin.
  std::vector<std::pair<size_t, std::vector<Law>>> contested_;
};

// The first of the `classes` with the highest posterior at point i.
inline size_t likeliest(Columns posterior, size_t classes, size_t i) {
  size_t best = 0;
  for (size_t k = 1; k < classes; ++k) best = posterior[k][i] > posterior[best][i] ? k : best;
  return best;
}

}  // namespace mixwell
