#pragma once

#include "multivariate/joint.hpp"

namespace mixwell {

// Works on standardised variables throughout, so that their units cannot matter.
class MultivariateNormal final : public Joint {
 public:
  MultivariateNormal(Vector mean, Matrix covariance, Variables variables);

  void log_density(Columns x, double* out) const override;
  void probability(Columns lower, Columns upper, double tolerance, Chance* out) const override;
  [[nodiscard]] ColumnStore draw(Stream stream, size_t n) const override;
  [[nodiscard]] Law margin(size_t j) const override;
  [[nodiscard]] JointLaw marginal(const Positions& kept) const override;
  [[nodiscard]] JointLaw conditional(const Positions& given, Points values) const override;
  [[nodiscard]] Vector mean() const override { return mean_; }
  [[nodiscard]] Matrix covariance() const override { return covariance_; }
  [[nodiscard]] std::string family() const override { return "MultivariateNormal"; }
  [[nodiscard]] std::vector<Named> parameters() const override;
  [[nodiscard]] Value describe() const override;

  static Names parameter_names(const Variables& variables);

  void mahalanobis(Columns x, double* out) const;

 private:
  [[nodiscard]] ColumnStore standardised(Columns x) const;

  Vector mean_, sd_;
  Matrix covariance_;
  Correlation correlation_;
  Vector whitener_;
  double log_peak_;
};

}  // namespace mixwell
