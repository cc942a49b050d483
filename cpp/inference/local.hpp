// Intervals from the likelihood around an interior maximum. `z` is the signed normal score of the
// end that is wanted.
#pragma once

#include <optional>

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

  // Rows, and the log-likelihood of the fit's peak on them.
  struct Summit {
    Dataset data;
    double top;
  };
  // Where a fit with a given cdf is sought from, and the logit at which it is pulled.
  struct Pull {
    Estimate start;
    double aim;
  };

  // How far the likelihood falls at the best fit whose cdf at x has the logit `wanted`. Leaves
  // `pull` at that fit.
  [[nodiscard]] double drop_at_quantile(const Summit& summit, double x, double wanted,
                                        double stiffness, Pull& pull) const;

  const Fitted& fit_;
  Summit whole_;
  std::optional<Summit> merged_;  // stands in for many rows, until a search is nearly over
  Coordinates coordinates_;
  Matrix covariance_;
  std::vector<Law> ahead_, behind_;  // a small step each way along each axis
};

}  // namespace mixwell
