#include "multivariate/fit/normal_coordinates.hpp"

namespace mixwell {

NormalCoordinates::NormalCoordinates(const JointModel& model, const Table& table)
    : d(table.width()),
      tied(model.covariance == JointModel::Covariance::tied),
      spherical(model.covariance == JointModel::Covariance::spherical),
      diagonal(model.is_diagonal()),
      block(1 + d + model.covariance_parameters(d)),
      ridge(model.ridge) {
  for (const double sd : table.sd) units.push_back(sd > 0 ? sd * sd : 1);
}

// With a ridge, EM is exact for the log density averaged over noise of that size.
double NormalCoordinates::whiten(const Vector& theta, size_t k, double* w) const {
  double log_peak = 0;
  for (size_t i = 0; i < d; ++i) {
    const double log_own = -0.5 * theta[variance_at(k, i)], own = w[entry(i, i)] = exp(log_own);
    for (size_t j = first_in_row(i); j < i; ++j) w[entry(i, j)] = own * theta[slope_at(k, i, j)];
    log_peak += log_own - kLogSqrt2Pi;
    for (size_t j = first_in_row(i); ridge > 0 && j <= i; ++j)
      log_peak -= 0.5 * ridge * units[j] * square(w[entry(i, j)]);
  }
  return log_peak;
}

Matrix NormalCoordinates::covariance(const Vector& theta, size_t k) const {
  Matrix result(d);
  if (diagonal) {
    for (size_t i = 0; i < d; ++i) result(i, i) = exp(theta[variance_at(k, i)]);
    return result;
  }
  whiten(theta, k, &result(0, 0));
  const Matrix factor = inverse_of_lower(std::move(result));
  return times_transpose(factor, factor);
}

void NormalCoordinates::add_gradient(size_t k, const double* w, const Scatter& scatter,
                                     Pass& pass) const {
  const double n = pass.shares[k].count;
  const Matrix& s = scatter.second;
  double *mean_gradient = &pass.gradient[mean_at(k)], *mean_scale = &pass.scale[mean_at(k)];
  for (size_t i = 0; i < d; ++i) {
    const size_t first = first_in_row(i);
    const double own = w[entry(i, i)];
    double residual = 0, squares = 0;
    for (size_t j = first; j <= i; ++j) residual += w[entry(i, j)] * scatter.first[j];
    for (size_t j = first; j <= i; ++j) {
      mean_gradient[j] += w[entry(i, j)] * residual, mean_scale[j] += square(w[entry(i, j)]);
      double cross = 0;  // of the residual with variable j
      for (size_t l = first; l <= i; ++l) cross += w[entry(i, l)] * (l < j ? s(j, l) : s(l, j));
      squares += cross * w[entry(i, j)];
      if (j == i) continue;
      pass.gradient[slope_at(k, i, j)] -= own * cross;
      pass.scale[slope_at(k, i, j)] = sqrt(n / s(j, j)) / own;
    }
    pass.gradient[variance_at(k, i)] += 0.5 * (squares - n), pass.scale[variance_at(k, i)] = 1;
  }
  for (size_t j = 0; j < d; ++j) mean_scale[j] = 1 / sqrt(mean_scale[j]);
}

size_t NormalCoordinates::set_covariances(Vector& theta, std::vector<Matrix> squares,
                                          Points counts) const {
  for (size_t k = 1; tied && k < counts.size(); ++k) add_multiple(1, squares[k], squares[0]);
  for (size_t k = 0; k < (tied ? 1 : counts.size()); ++k) {
    const double n = tied ? kernels().sum(counts.data(), counts.size()) : counts[k];
    Matrix& s = squares[k];
    if (!diagonal) {
      Triangle root(std::move(s), 1e-12);
      if (!root.is_complete()) return k;
      s = inverse_of_lower(std::move(root.lower));
      for (size_t i = 0; i < d; ++i) {
        const double sd = 1 / s(i, i);
        for (size_t j = 0; j < i; ++j) theta[slope_at(k, i, j)] = s(i, j) * sd;
        s(i, i) = sd * sd;
      }
    }
    double trace = 0;  // the diagonal now holds the residual sums of squares
    for (size_t i = 0; i < d; ++i) trace += s(i, i);
    for (size_t i = 0; i < d; ++i) {
      const double variance = (spherical ? trace / static_cast<double>(d) : s(i, i)) / n;
      if (!(variance > 1e-24 * units[i])) return k;
      theta[variance_at(k, i)] = log(variance);
    }
  }
  return counts.size();
}

}  // namespace mixwell
