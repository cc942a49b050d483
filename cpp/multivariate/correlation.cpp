#include "multivariate/correlation.hpp"

#include <algorithm>

#include "kernels/composite.hpp"

namespace mixwell {

Matrix read_symmetric(Points entries, size_t size, std::string_view what) {
  require(entries.size() == size * size, "the ", what, " of ", size, " variables must be a ", size,
          " x ", size, " matrix, but has ", entries.size(), " entries");
  for (const double x : entries) require(is_finite(x), "the ", what, " must be finite, not ", x);
  Matrix a(size);
  for (size_t i = 0; i < size; ++i) {
    a(i, i) = entries[i * size + i];
    require(a(i, i) >= 0, "the ", what, " is indefinite: variable ", i, " has the variance ",
            a(i, i));
    require(a(i, i) > 0, "the ", what, " is singular: variable ", i,
            " has no variance; leave it out");
    for (size_t j = 0; j < i; ++j) {
      const double below = entries[i * size + j], above = entries[j * size + i];
      require(abs(below - above) <= 1e-8 * sqrt(a(i, i)) * sqrt(a(j, j)), "the ", what,
              " is not symmetric: entry (", j, ", ", i, ") is ", above, " but (", i, ", ", j,
              ") is ", below);
      a(i, j) = a(j, i) = below + (above - below) / 2 + 0.0;
    }
  }
  return a;
}

void squared_distances(Points whitener, Points centre, Columns x, double* out) {
  Vector scratch(kTile * centre.size());
  Block lengths;
  const Whitener map{centre.size(), whitener.size() == centre.size(), centre.data(),
                     whitener.data()};
  kernels().joint->squared_lengths(map, 1, x.x, x.stride, whole_tiles(x.size), scratch.data(),
                                   lengths.data());
  // Infinite coordinates meet as inf - inf.
  for (size_t i = 0; i < x.size; ++i) out[i] = is_nan(lengths[i]) ? kInf : lengths[i];
}

Correlation::Correlation(const Matrix& covariance, std::string_view what)
    : matrix_(correlation_of(covariance)) {
  Triangle root(matrix_);
  require(root.last_share > -1e-9, "the ", what,
          " is indefinite (not positive definite): no variables can have the correlations that it "
          "gives to variables 0 to ",
          root.rank, "; check them, or estimate them all from the same complete rows");
  require(root.is_complete(), "the ", what, " is singular: variable ", root.rank,
          " is a linear function of those before it; leave it out");
  factor_ = std::move(root.lower), whitener_ = inverse_of_lower(factor_);
  for (size_t i = 0; i < size(); ++i) log_determinant_ += 2 * log(factor_(i, i));
}

Correlation Correlation::read(const Value& entries, size_t size) {
  Vector given = entries.get<double>() ? Vector{entries.number()} : entries.numbers().copy();
  if (size == 2 && given.size() == 1) given = {1, given[0], given[0], 1};
  Matrix r = read_symmetric(given, size, "correlation");
  for (size_t i = 0; i < size; ++i) {
    require(abs(r(i, i) - 1) <= 1e-8, "the correlation must have 1 on its diagonal, not ", r(i, i));
    r(i, i) = 1;
  }
  return {r, "correlation"};
}

void Correlation::probability(Columns lower, Columns upper, double tolerance, Chance* out) const {
  if (size() == 2) {
    Block p;
    pair_probabilities(matrix_(1, 0), lower, upper, p.data());
    for (size_t i = 0; i < lower.size; ++i) out[i] = {p[i], min(kExactBoxError, 1e-6 * p[i])};
    return;
  }
  Vector a(size()), b(size());
  for (size_t i = 0; i < lower.size; ++i) {
    for (size_t j = 0; j < size(); ++j) a[j] = lower[j][i], b[j] = upper[j][i];
    out[i] = box_probability(matrix_, a, b, tolerance);
  }
}

ColumnStore Correlation::draw(Stream stream, size_t n) const {
  ColumnStore z(size(), n);
  for (size_t j = 0; j < size(); ++j) standard_normal().draw(branch(stream, j), z[j], n);
  for (size_t v = size(); v-- > 0;) {  // from the last, so that each sees independent ones
    double* to = z[v];
    for (size_t i = 0; i < n; ++i) to[i] *= factor_(v, v);
    for (size_t j = 0; j < v; ++j) kernels().composite->add_multiple(factor_(v, j), z[j], to, n);
  }
  return z;
}

// From the factor with the given variables first, so that the result is definite by construction.
Correlation::Conditional Correlation::conditional(const Positions& kept, const Positions& given,
                                                  Points z) const {
  Positions order = given;
  order.insert(order.end(), kept.begin(), kept.end());
  const Triangle root(submatrix(matrix_, order), 0);
  require(root.is_complete(),
          "the covariance is too nearly singular to condition on these variables");
  const size_t m = given.size();
  Vector white(z.begin(), z.end());
  for (size_t i = 0; i < m; ++i) {
    for (size_t j = 0; j < i; ++j) white[i] -= root.lower(i, j) * white[j];
    white[i] /= root.lower(i, i);
  }
  Vector mean(kept.size());
  Matrix rest(kept.size());
  for (size_t i = 0; i < kept.size(); ++i) {
    for (size_t j = 0; j < m; ++j) mean[i] += root.lower(m + i, j) * white[j];
    for (size_t j = 0; j <= i; ++j) rest(i, j) = root.lower(m + i, m + j);
  }
  return {mean, times_transpose(rest, rest)};
}

}  // namespace mixwell
