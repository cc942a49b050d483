// One variable in one component of a mixture of products.
#include "distribution/flat.hpp"
#include "multivariate/fit/products.hpp"

namespace mixwell {

// One that has no ends of a support to take along.
bool Products::Cell::is_plain_knot(int j) const {
  for (int i = 0; i < family->size; ++i) {
    if (parameter(i).role == Role::location) return false;
  }
  return parameter(j).role == Role::knot;
}

// Shrinks any tilt until the support holds these ascending values.
Parameters Products::Cell::widened(Parameters p, Points values) const {
  for (int j = 0; j < family->size; ++j) {
    for (int round = 0; round < 30 && is_free(j) && parameter(j).role == Role::tilt; ++round) {
      const Flat law(*family, p);
      if (law.support.lower <= values.front() && law.support.upper > values.back()) break;
      p[j] /= 2;
    }
  }
  return p;
}

double Products::Cell::coordinate(int j, double value) const {
  const Role role = parameter(j).role;
  if (!is_smooth(j)) return value;
  if (role == Role::probability) return log(value) - log1p(-value);
  const Seed seed = seed_of(role, 1, unit);
  return seed.curvature == 0 ? value / seed.slope : log(max(value, 0.0));
}

Parameters Products::Cell::read(const Vector& theta) const {
  Parameters p{};
  for (int j = 0; j < family->size; ++j) {
    const double t = theta[first + j];
    const Seed seed = seed_of(parameter(j).role, 1, unit);
    p[j] = !is_free(j)                              ? held[j]
           : is_stepped(j)                          ? t
           : parameter(j).role == Role::probability ? logistic_tail(t, {})
           : t <= range[j].lower && t > -kInf       ? limits(j).lower
           : t >= range[j].upper                    ? limits(j).upper
           : seed.curvature == 0                    ? t * seed.slope
                                                    : exp(t);
  }
  return p;
}

void Products::Cell::write(const Parameters& p, Vector& theta) const {
  for (int j = 0; j < family->size; ++j) {
    const auto [low, high] = limits(j);
    theta[first + j] = is_free(j) ? coordinate(j, min(max(p[j], low), high)) : 0;
  }
}

// The log density by which to tell a spike. With heavy tails the mean density does not show one,
// but the peak does.
double Products::Cell::spike_height(const Vector& theta, double mean_log_density) const {
  if (is_counts() || free_count() < 2) return -kInf;
  double height = mean_log_density;
  if (family->about.values == Values::real && family->modes) {
    Prepared law;
    family->prepare(read(theta).data(), law);
    double mode = family->modes(law).first, peak = kInf;
    family->density(law, true, &mode, &peak, 1);
    if (peak < kInf) height = max(height, peak);
  }
  return height;
}

// Damped by the squared gradients where the Hessian is not definite, and cut short at limits.
void Products::Cell::newton_step(const Vector& theta, const double* sums, Pass& pass) const {
  const auto n = static_cast<size_t>(family->smooth);
  const double count = sums[2], *gradient = sums + 4, *hessian = gradient + n,
               *squares = hessian + triangle(n);
  double *scale = &pass.scale[first], *step = &pass.step[first];
  for (size_t i = 0; i < n; ++i) {
    const double t = theta[first + i], bend = abs(hessian[triangle(i) + i]);
    const bool pinned = gradient[i] > 0 ? t >= range[i].upper : t <= range[i].lower;
    if (!is_smooth(static_cast<int>(i)) || pinned) continue;
    const bool is_place = parameter(static_cast<int>(i)).role <= Role::log_location;
    scale[i] = is_place ? sqrt(count / max(bend, 1e-3 * squares[triangle(i) + i] + kTiny)) : 1;
    step[i] = pass.gradient[first + i] = gradient[i];
  }
  Cholesky cholesky(n);
  for (double damping = 0;; damping = max(4 * damping, 0.05)) {
    const auto entry = [&](size_t i, size_t j) {
      if (scale[i] == 0 || scale[j] == 0) return i == j ? 1.0 : 0.0;
      const double ridge = i == j ? 1e-3 * count / square(scale[i]) : 0;
      return damping * (squares[triangle(i) + j] + ridge) - hessian[triangle(i) + j];
    };
    if (cholesky.factor(entry, 1e-14)) break;
    if (damping > 1e12) return static_cast<void>(pass.ending = Ending::collapsed);
  }
  cholesky.solve(step);
  double length = 1;
  for (size_t i = 0; i < n; ++i) {
    if (scale[i] == 0) continue;
    const double room = (step[i] > 0 ? range[i].upper : range[i].lower) - theta[first + i];
    length = max(length, abs(step[i]) / (1.2 * scale[i]));
    if (room != 0) length = max(length, step[i] / room * (1 - 1e-9));
  }
  for (size_t i = 0; i < n; ++i) step[i] /= length;
}

}  // namespace mixwell
