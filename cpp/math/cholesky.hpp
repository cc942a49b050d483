#pragma once

#include <vector>

#include "math/pack.hpp"

namespace mixwell {

// A square matrix, row by row.
class Matrix {
 public:
  Matrix() = default;
  explicit Matrix(size_t size) : size_(size), entries_(size * size) {}

  [[nodiscard]] size_t size() const { return size_; }
  double& operator()(size_t i, size_t j) { return entries_[i * size_ + j]; }
  double operator()(size_t i, size_t j) const { return entries_[i * size_ + j]; }
  [[nodiscard]] const std::vector<double>& entries() const { return entries_; }
  void clear() { entries_.assign(entries_.size(), 0); }

 private:
  size_t size_ = 0;
  std::vector<double> entries_;
};

// The factors L D L' of a symmetric positive definite matrix.
class Cholesky {
 public:
  explicit Cholesky(size_t size) : factors_(size) {}

  // Reads the lower triangle from entry(i, j). Fails if a pivot keeps no more than the share
  // `tolerance` of its diagonal entry, a test that the units of the variables cannot affect.
  bool factor(auto entry, double tolerance = 1e-12) {
    Matrix& f = factors_;  // L below the diagonal, 1 / D on it, L D above it
    for (size_t i = 0; i < f.size(); ++i) {
      const double diagonal = entry(i, i);
      double pivot = diagonal;
      for (size_t j = 0; j < i; ++j) {
        double sum = entry(i, j);
        for (size_t k = 0; k < j; ++k) sum -= f(k, i) * f(j, k);
        f(j, i) = sum;
        f(i, j) = sum * f(j, j);
        pivot -= sum * f(i, j);
      }
      if (!(pivot > tolerance * abs(diagonal) && pivot < kInf)) return false;
      f(i, i) = 1 / pivot;
    }
    return true;
  }

  // Replaces b by the solution of A x = b.
  void solve(double* b) const {
    const size_t n = factors_.size();
    for (size_t i = 0; i < n; ++i) {
      for (size_t j = 0; j < i; ++j) b[i] -= factors_(i, j) * b[j];
    }
    for (size_t i = 0; i < n; ++i) b[i] *= factors_(i, i);
    substitute_back(b);
  }

  // Column i of a square root of the inverse.
  [[nodiscard]] std::vector<double> whitening_axis(size_t i) const {
    std::vector<double> axis(factors_.size());
    axis[i] = sqrt(factors_(i, i));
    substitute_back(axis.data());
    return axis;
  }

  [[nodiscard]] Matrix inverse() const {
    Matrix result(factors_.size());
    for (size_t i = 0; i < result.size(); ++i) {
      result(i, i) = 1;
      solve(&result(i, 0));
    }
    return result;
  }

 private:
  void substitute_back(double* b) const {
    for (size_t i = factors_.size(); i-- > 0;) {
      for (size_t j = 0; j < i; ++j) b[j] -= factors_(i, j) * b[i];
    }
  }

  Matrix factors_;
};

}  // namespace mixwell
