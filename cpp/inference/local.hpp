// Intervals from the likelihood around an interior maximum. `z` is the signed normal score of the
// end that is wanted.
#pragma once

#include "inference/bootstrap.hpp"

namespace mixwell {

// The probability below a quantile, or above it: 1 - 1 / T would lose a long period's digits.
struct QuantileLevel {
  double p;
  bool upper = false;

  [[nodiscard]] double on(const Distribution& law) const { return law.quantile(p, upper); }
  [[nodiscard]] double logit() const { return (upper ? -1 : 1) * log(p / (1 - p)); }  // of the cdf
};

class LocalInference {
 public:
  explicit LocalInference(const Fitted& fit);

  [[nodiscard]] double delta_parameter(size_t index, double z) const;
  [[nodiscard]] double delta_quantile(QuantileLevel level, double z) const;
  [[nodiscard]] double profile_parameter(size_t index, double z) const;
  [[nodiscard]] double profile_quantile(QuantileLevel level, double z) const;

 private:
  // The standard error of f(distribution), by differences along the axes of the covariance.
  [[nodiscard]] double error_of(const std::function<double(const Distribution&)>& f) const;
  [[nodiscard]] double error_of_parameter(size_t index) const;  // in its own coordinate
  [[nodiscard]] Role role_of(size_t index) const;
  [[nodiscard]] double logit_error(double x) const;

  // For counts: the last value, moving one way from the estimate, at which plausible(x) holds.
  [[nodiscard]] double count_quantile(double estimate, double z,
                                      const std::function<bool(double)>& plausible) const;

  // How far the likelihood falls at the best fit whose cdf at x has the logit `wanted`. That fit
  // replaces `start`.
  [[nodiscard]] double drop_at_quantile(double x, double wanted, double stiffness,
                                        Estimate& start) const;

  const Fitted& fit_;
  Dataset data_;
  Coordinates coordinates_;
  double top_;  // the log-likelihood
  Matrix covariance_;
  std::vector<Law> ahead_, behind_;  // a small step each way along each axis
};

}  // namespace mixwell
