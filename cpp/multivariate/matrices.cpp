#include "multivariate/matrices.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "kernels/composite.hpp"

namespace mixwell {

// This and the inverse work in place, and pass over zeros so that a diagonal matrix costs little.
Triangle::Triangle(Matrix a, double tolerance) : lower(std::move(a)) {
  for (; rank < lower.size(); ++rank) {
    const size_t i = rank;
    const double diagonal = lower(i, i);
    double pivot = diagonal;
    size_t first = 0;
    while (first < i && lower(i, first) == 0) ++first;
    for (size_t j = first; j < i; ++j) {
      double sum = lower(i, j);
      for (size_t k = first; k < j; ++k) sum -= lower(i, k) * lower(j, k);
      lower(i, j) = sum / lower(j, j), lower(j, i) = 0;
      pivot -= square(lower(i, j));
    }
    if (!(pivot > tolerance * abs(diagonal) && pivot < kInf)) {
      last_share = pivot / abs(diagonal);
      return;
    }
    lower(i, i) = sqrt(pivot);
  }
}

Matrix inverse_of_lower(Matrix a) {
  for (size_t i = 0; i < a.size(); ++i) {
    const double diagonal = std::exchange(a(i, i), 1);
    for (size_t k = 0; k < i; ++k) {
      const double factor = std::exchange(a(i, k), 0);
      if (factor == 0) continue;
      for (size_t j = 0; j <= k; ++j) a(i, j) -= factor * a(k, j);
    }
    for (size_t j = 0; j <= i; ++j) a(i, j) /= diagonal;
  }
  return a;
}

Matrix times_transpose(const Matrix& a, const Matrix& b) {
  Matrix product(a.size());
  for (size_t i = 0; i < a.size(); ++i) {
    for (size_t j = 0; j < a.size(); ++j) {
      double sum = 0;
      for (size_t k = 0; k < a.size(); ++k) sum += a(i, k) * b(j, k);
      product(i, j) = sum;
    }
  }
  return product;
}

void add_multiple(double factor, const Matrix& a, Matrix& to) {
  kernels().composite->add_multiple(factor, a.entries().data(), &to(0, 0), a.entries().size());
}

Matrix submatrix(const Matrix& a, const Positions& kept) {
  Matrix part(kept.size());
  for (size_t i = 0; i < kept.size(); ++i) {
    for (size_t j = 0; j < kept.size(); ++j) part(i, j) = a(kept[i], kept[j]);
  }
  return part;
}

Matrix correlation_of(const Matrix& covariance) {
  Matrix r(covariance.size());
  for (size_t i = 0; i < r.size(); ++i) {
    for (size_t j = 0; j <= i; ++j) {
      const double ratio = covariance(i, j) / (sqrt(covariance(i, i)) * sqrt(covariance(j, j)));
      r(i, j) = r(j, i) = is_nan(ratio) ? kNaN : i == j ? 1 : ratio;
    }
  }
  return r;
}

// Jacobi's rotations.
Eigensystem::Eigensystem(Matrix a, double tolerance) : vectors(a.size()) {
  const size_t n = a.size();
  Matrix axes(n);
  for (size_t i = 0; i < n; ++i) axes(i, i) = 1;
  for (int sweep = 0, rotations = 1; sweep < 30 && rotations > 0; ++sweep) {
    rotations = 0;
    for (size_t p = 0; p < n; ++p) {
      for (size_t q = 0; q < p; ++q) {
        if (!(square(a(p, q)) > square(tolerance) * abs(a(p, p) * a(q, q)))) continue;
        const double cotangent = (a(q, q) - a(p, p)) / (2 * a(p, q));
        const double t = copy_sign(1 / (abs(cotangent) + sqrt(1 + square(cotangent))), cotangent);
        const double c = 1 / sqrt(1 + t * t), s = t * c;
        const auto rotate = [&](double& x, double& y) {
          const double turned = c * x - s * y;
          y = s * x + c * y, x = turned;
        };
        for (size_t k = 0; k < n; ++k) rotate(a(p, k), a(q, k)), rotate(axes(p, k), axes(q, k));
        for (size_t k = 0; k < n; ++k) rotate(a(k, p), a(k, q));
        ++rotations;
      }
    }
  }
  Positions order(n);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](size_t i) { return a(i, i); });
  for (size_t i = 0; i < n; ++i) {
    values.push_back(a(order[i], order[i]));
    std::copy_n(&axes(order[i], 0), n, &vectors(i, 0));
  }
}

}  // namespace mixwell
