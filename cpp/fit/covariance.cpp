#include <algorithm>

#include "fit/fit.hpp"

namespace mixwell {

void add_covariance(const Climber& climber, Fit& fit) {
  const Model& model = fit.model;
  const std::vector<double> held = model.flatten(model.held());
  const size_t n = held.size(), m = climber.likelihood.coordinates.size();
  fit.covariance = Matrix(n), fit.errors.assign(n, 0);
  std::vector<std::uint8_t> known(n);
  Cholesky cholesky(m);
  if (!fit.boundary && cholesky.factor(climber.surface().information, 0)) {
    const Matrix inverse = cholesky.inverse();
    const auto slopes = climber.likelihood.coordinates.jacobian(fit.estimate);
    std::vector<double> units(n),
        carried(m);  // scaled out, so that extreme units keep their errors
    for (size_t i = 0; i < n; ++i) {
      for (size_t a = 0; a < m; ++a) units[i] = max(units[i], abs(slopes[a][i]));
      known[i] = units[i] > 0 || (model.kind == Model::Kind::mixture && i < model.size()) ? 1 : 0;
      if (units[i] == 0) continue;
      std::ranges::fill(carried, 0);
      for (size_t a = 0; a < m; ++a) {
        for (size_t b = 0; slopes[a][i] != 0 && b < m; ++b)
          carried[b] += slopes[a][i] / units[i] * inverse(a, b);
      }
      for (size_t j = 0; j <= i; ++j) {
        double sum = 0;
        for (size_t b = 0; units[j] > 0 && b < m; ++b)
          sum += carried[b] * (slopes[b][j] / units[j]);
        fit.covariance(i, j) = fit.covariance(j, i) = units[i] * sum * units[j];
        if (i == j) fit.errors[i] = units[i] * sqrt(sum);
      }
    }
  }
  // An estimated n or shift trades off against its neighbours, whose curvature ignores that.
  for (size_t k = 0; k < model.size(); ++k) {
    const Component& c = model.components[k];
    for (int j = 0; j < c.family->size; ++j) {
      if (c.is_free(j) && c.parameter(j).role >= Role::count)
        std::fill_n(&known[model.index_of(k, 0)], c.family->size, 0);
    }
  }
  for (size_t i = 0; i < n; ++i) {
    if (known[i] != 0 || !is_nan(held[i])) continue;
    fit.errors[i] = kNaN;
    for (size_t j = 0; j < n; ++j)
      fit.covariance(i, j) = fit.covariance(j, i) = is_nan(held[j]) ? kNaN : 0;
  }
}

}  // namespace mixwell
