// Dense linear algebra on small symmetric and triangular matrices.
#pragma once

#include <optional>

#include "math/cholesky.hpp"
#include "multivariate/columns.hpp"

namespace mixwell {

// The lower triangular L with L L' = A, from the lower triangle of A. It stops at the first pivot
// that keeps no more than the share `tolerance` of its diagonal entry, a test free of units.
struct Triangle {
  explicit Triangle(Matrix a, double tolerance = 1e-13);

  [[nodiscard]] bool is_complete() const { return rank == lower.size(); }

  Matrix lower;
  size_t rank = 0;
  double last_share = 1;  // of the pivot at which it stopped
};

Matrix inverse_of_lower(Matrix a);
Matrix times_transpose(const Matrix& a, const Matrix& b);  // A B'
void add_multiple(double factor, const Matrix& a, Matrix& to);
Matrix submatrix(const Matrix& a, const Positions& kept);

// A covariance scaled to a unit diagonal.
Matrix correlation_of(const Matrix& covariance);

// Of a symmetric matrix, in descending order. The vectors are rows. What is left off the diagonal,
// as a correlation, is below the tolerance.
struct Eigensystem {
  explicit Eigensystem(Matrix a, double tolerance = 1e-11);

  Vector values;
  Matrix vectors;
};

}  // namespace mixwell
