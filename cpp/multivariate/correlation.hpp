// Correlated standard normals: what the multivariate normal, the Gaussian copula and dependent
// competing risks have in common.
#pragma once

#include "multivariate/boxes.hpp"

namespace mixwell {

inline constexpr size_t kMaxVariables = 500;

// Reads a matrix given row by row, and refuses one that is not finite and symmetric with a
// positive diagonal. `what` is its name in messages.
Matrix read_symmetric(Points entries, size_t size, std::string_view what);

// The squared length of whitener * (x - centre), for at most kBlock points. The whitener is a
// lower triangular matrix, row by row, or only its diagonal.
void squared_distances(Points whitener, Points centre, Columns x, double* out);

class Correlation {
 public:
  // Of a covariance. Refuses an indefinite or singular one.
  Correlation(const Matrix& covariance, std::string_view what);

  // From a user's matrix, which must have a unit diagonal. For two variables one number will do.
  static Correlation read(const Value& entries, size_t size);

  [[nodiscard]] size_t size() const { return matrix_.size(); }
  [[nodiscard]] const Matrix& matrix() const { return matrix_; }
  [[nodiscard]] const Matrix& whitener() const { return whitener_; }  // the inverse of the factor
  [[nodiscard]] double log_determinant() const { return log_determinant_; }

  // On at most kBlock points.
  void probability(Columns lower, Columns upper, double tolerance, Chance* out) const;
  [[nodiscard]] ColumnStore draw(Stream stream, size_t n) const;

  // The law of the `kept` variables when those `given` have the values z.
  struct Conditional {
    Vector mean;
    Matrix covariance;
  };
  [[nodiscard]] Conditional conditional(const Positions& kept, const Positions& given,
                                        Points z) const;

 private:
  Matrix matrix_, factor_, whitener_;
  double log_determinant_ = 0;
};

}  // namespace mixwell
