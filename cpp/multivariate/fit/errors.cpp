// The uncertainty of a fit of several variables.
#include <algorithm>
#include <numeric>

#include "base/threads.hpp"
#include "multivariate/fit/joint_fit.hpp"

namespace mixwell {
namespace {

// One normal's likelihood sees only the first two moments of the data. These are its own, and two
// rows along each axis of its covariance have them too, unless rounding would blur those rows.
std::optional<Table> moment_table(const Joint& normal, double total) {
  const size_t d = normal.size();
  const Vector mean = normal.mean();
  const Triangle root(normal.covariance(), 0);
  const double reach = sqrt(static_cast<double>(d));
  for (size_t j = 0; j < d; ++j) {
    if (root.lower(j, j) < 1e-7 * abs(mean[j])) return {};
  }
  Vector rows;
  for (size_t i = 0; i < 2 * d; ++i) {
    for (size_t j = 0; j < d; ++j)
      rows.push_back(mean[j] + (i < d ? reach : -reach) * root.lower(j, i % d));
  }
  const Vector weights(2 * d, total / static_cast<double>(2 * d));
  return Table(Cases(normal.variables, rows, weights), false);
}

}  // namespace

// The information is the central difference of the exact gradient, in coordinates of unit scale.
Matrix parameter_covariance(const JointModel& model, const Table& data, const JointLaw& law,
                            bool boundary) {
  const size_t n = law->parameters().size();
  require(n <= kMaxParametersWithErrors, "standard errors are limited to ",
          kMaxParametersWithErrors, " parameters, and this fit has ", n,
          "; refit resampled data instead");
  const auto few = model.is_one_normal() ? moment_table(*law, data.total) : std::nullopt;
  const Table& table = few ? *few : data;
  const auto owner = structure_of(model, table);
  const Structure& structure = *owner;
  const Vector theta = coordinates_of(model, structure, table, law);
  const Vector scale = structure.evaluate(table, theta).scale;
  Positions free;
  for (size_t c = 1; c < scale.size(); ++c) {  // the first weight follows from the others
    if (scale[c] > 0) free.push_back(c);
  }
  // The slopes of f's entries in free coordinate a.
  const auto slopes = [&](size_t a, double step, auto f) {
    const size_t c = free[a];
    Vector ahead = theta, behind = theta;
    ahead[c] = max(theta[c] + step * scale[c], next_up(theta[c])), behind[c] -= ahead[c] - theta[c];
    Vector rise = f(ahead);
    const Vector before = f(behind);
    rise.resize(std::min(rise.size(), before.size()));
    for (size_t i = 0; i < rise.size(); ++i)
      rise[i] = (rise[i] - before[i]) * (scale[c] / (ahead[c] - behind[c]));
    return rise;
  };
  const size_t m = free.size();
  Matrix information(m);
  std::vector<Vector> jacobian(m);
  parallel_for(m, [&](size_t a) {
    jacobian[a] = slopes(a, 1e-4, [&](const Vector& at) {
      Vector values;
      for (const Named& p :
           model.assemble(structure.components(at), structure.weights(at))->parameters()) {
        values.push_back(p.value);
      }
      return values;
    });
    if (boundary) return;
    const Vector bend =
        slopes(a, 1e-4, [&](const Vector& at) { return structure.evaluate(table, at).gradient; });
    for (size_t b = 0; b < m; ++b)
      information(a, b) = bend.empty() ? kNaN : -bend[free[b]] * scale[free[b]];
  });

  const Triangle root(information, 1e-9);
  const Matrix inverse = root.is_complete() ? inverse_of_lower(root.lower) : Matrix(m);
  const size_t weights = model.is_mixture ? model.count : 0;
  Matrix factor(std::max(n, m));
  for (size_t i = 0; i < n; ++i) {
    for (size_t b = 0; b < m; ++b) {
      // Normalising the weights leaves rounding in them whatever the coordinate.
      if (jacobian[b][i] == 0 || (i < weights && free[b] % structure.block != 0)) continue;
      for (size_t a = b; a < m; ++a)
        factor(i, a) += root.is_complete() ? inverse(a, b) * jacobian[b][i] : kNaN;
    }
    if (i < weights || i - weights >= structure.freedoms.size()) continue;
    const Freedom freedom = structure.freedoms[i - weights];
    if (freedom == Freedom::stepped || (freedom == Freedom::smooth && boundary))
      factor(i, 0) = kNaN;
  }
  Positions kept(n);
  std::iota(kept.begin(), kept.end(), 0);
  Matrix covariance = submatrix(times_transpose(factor, factor), kept);
  for (size_t i = 0; i < n; ++i) {
    for (size_t j = 0; covariance(i, i) == 0 && j < n; ++j) covariance(i, j) = covariance(j, i) = 0;
  }
  return covariance;
}

}  // namespace mixwell
