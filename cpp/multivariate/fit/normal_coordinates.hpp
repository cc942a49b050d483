// The coordinates of a mixture of normals. A block holds the log weight and the mean, then the
// covariance as a chain of regressions of each variable on those before it: the logs of the
// residual variances, and the rows of the unit triangle M with M Sigma M' diagonal. Any values of
// these give a valid covariance. A tied covariance is that of the first block, and a spherical
// variance is the first of its block.
#pragma once

#include "multivariate/fit/structure.hpp"

namespace mixwell {

class NormalCoordinates {
 public:
  NormalCoordinates(const JointModel& model, const Table& table);

  [[nodiscard]] size_t mean_at(size_t k) const { return k * block + 1; }
  [[nodiscard]] size_t variance_at(size_t k, size_t i) const {
    return mean_at(tied ? 0 : k) + d + (spherical ? 0 : i);
  }

  // Fills the matrix of component k's Whitener, and gives the log of its highest density.
  [[nodiscard]] size_t whitener_size() const { return diagonal ? d : d * d; }
  double whiten(const Vector& theta, size_t k, double* w) const;

  [[nodiscard]] Matrix covariance(const Vector& theta, size_t k) const;

  // From the component's whitener, and its scatter about its mean.
  void add_gradient(size_t k, const double* w, const Scatter& scatter, Pass& pass) const;

  // From each component's sum of squares about its mean. Gives the first that is singular, or else
  // their number.
  size_t set_covariances(Vector& theta, std::vector<Matrix> squares, Points counts) const;

  size_t d;
  bool tied, spherical, diagonal;
  size_t block;
  double ridge;
  Vector units;  // the variances of the data

 private:
  [[nodiscard]] size_t slope_at(size_t k, size_t i, size_t j) const {
    return variance_at(k, d) + i * (i - 1) / 2 + j;
  }
  // The layout of a Whitener's matrix.
  [[nodiscard]] size_t entry(size_t i, size_t j) const { return diagonal ? i : i * d + j; }
  [[nodiscard]] size_t first_in_row(size_t i) const { return diagonal ? i : 0; }
};

}  // namespace mixwell
