// EM accelerated by limited-memory BFGS, with the EM step in place of the preconditioned gradient.
// It needs no Hessian, so a pass costs no more than one of EM, however many parameters there are.
#include <algorithm>
#include <deque>
#include <numeric>

#include "base/watch.hpp"
#include "fit/rule.hpp"
#include "multivariate/fit/structure.hpp"

namespace mixwell {
namespace {

constexpr size_t kMemory = 16;
constexpr double kNearby = 0.2;  // in log-likelihood: well within a standard error

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Vector plus(Vector a, double factor, const Vector& b) {
  for (size_t i = 0; i < a.size(); ++i) a[i] += factor * b[i];
  return a;
}

// A move, with the fall in the gradient and in the EM step that came of it.
struct Secant {
  Vector move, gradient_fall, step_fall;
  double curvature;
};

Vector direction_at(const Pass& here, const std::deque<Secant>& memory) {
  Vector gradient = here.gradient, direction = here.step;
  std::array<double, kMemory> factors;
  for (size_t m = 0; const Secant& secant : memory) {
    const double factor = factors[m++] = dot(secant.move, gradient) / secant.curvature;
    gradient = plus(std::move(gradient), -factor, secant.gradient_fall);
    direction = plus(std::move(direction), -factor, secant.step_fall);
  }
  for (size_t m = memory.size(); m-- > 0;) {
    const double factor =
        factors[m] - dot(memory[m].gradient_fall, direction) / memory[m].curvature;
    direction = plus(std::move(direction), factor, memory[m].move);
  }
  for (size_t i = 0; i < direction.size(); ++i) direction[i] = here.scale[i] > 0 ? direction[i] : 0;
  return direction;
}

// The sum over the components of their squared log spread, relative to the common one, per distinct
// row.
double unevenness(const Structure& structure, const Summit& summit) {
  const std::vector<Vector> logs = structure.log_spreads(summit.theta);
  const Vector weights = structure.weights(summit.theta);
  double sum = 0;
  for (size_t i = 0; i < logs[0].size(); ++i) {
    double common = 0;
    for (size_t k = 0; k < logs.size(); ++k) common += weights[k] * logs[k][i];
    for (size_t k = 0; k < logs.size(); ++k)
      sum += square(logs[k][i] - common) / summit.pass.shares[k].distinct();
  }
  return sum;
}

void judge(const Structure& structure, const Table& table, Summit& summit) {
  summit.admissible = summit.is_alive(),
  summit.score = summit.is_alive() ? summit.pass.value : -kInf;
  const std::vector<Surface::Share>& shares = summit.pass.shares;
  if (!summit.is_alive() || shares.size() == 1) return;
  for (size_t k = 0; k < shares.size(); ++k) {
    summit.admissible &= shares[k].count >= structure.needed_count(k) + kSpareCount;
  }
  summit.score -= table.thinning * kSpreadPenalty * unevenness(structure, summit);
  if (is_nan(summit.score)) summit.admissible = false, summit.score = -kInf;
}

// Whether a summit has the height that the next step promises, and components of the same sizes.
bool is_ahead(const Summit& summit, const Pass& here, double decrement) {
  const double rise = summit.pass.value - here.value;
  if (summit.pass.ending != Ending::reached || rise < 0.25 * decrement || rise > 2 * decrement)
    return false;
  const auto sizes = [](const Pass& pass) {
    Vector counts;
    for (const Surface::Share& share : pass.shares) counts.push_back(share.count);
    std::ranges::sort(counts);
    return counts;
  };
  return std::ranges::equal(sizes(here), sizes(summit.pass),
                            [](double a, double b) { return abs(a - b) < 0.02 * (a + b); });
}

}  // namespace

Summit ascend(const Structure& structure, const Table& table, Summit from, double tolerance,
              int iterations, std::span<const Summit> known) {
  Vector& theta = from.theta;
  Pass& here = from.pass;
  if (theta.empty()) return from;
  if (here.shares.empty()) here = structure.evaluate(table, theta);
  const auto moved = [&](double share, const Vector& direction) {
    Vector next = plus(theta, share, direction);
    structure.confine(next);
    return next;
  };
  std::deque<Secant> memory;  // the latest first
  double stretch = 1;         // of the step, where the surface bends the wrong way or too sharply
  for (int iteration = 0, idle = 0; from.is_alive(); ++iteration) {
    checkpoint();
    const double reach = length_of(here.step, here.scale);
    if (structure.steps_are_newtons && reach < 0.1) memory.clear();  // it could only cost digits
    Vector direction = direction_at(here, memory);
    if (!(dot(here.gradient, direction) > 0)) memory.clear(), direction = here.step;
    const double decrement = abs(dot(here.gradient, direction));
    // Rounding in the parameters themselves can keep the decrement above the tolerance.
    if (decrement < tolerance || idle > 12 || stretch < 1e-9) {
      if (decrement < tolerance && length_of(direction, here.scale) < 1e-2) {
        theta = moved(1, direction);
      }
      here.ending = Ending::reached;
      break;
    }
    for (const Summit& summit : known) {
      if (decrement < kNearby * table.thinning && is_ahead(summit, here, decrement)) return summit;
    }
    if (iteration == iterations) {
      here.ending = Ending::unfinished;
      break;
    }
    // Long steps would leap between basins, so only those of EM itself may be long.
    const double share = min(stretch, max(reach, 1.0) / length_of(direction, here.scale));
    Vector next = moved(share, direction);
    Pass trial = structure.evaluate(table, next);
    const double noise = 1e-14 * (abs(here.value) + table.total);
    const bool is_plain = memory.empty() && share <= 1;
    if (!(trial.value >= here.value - noise) || (trial.ending != Ending::reached && !is_plain)) {
      const bool start_afresh = !is_plain && stretch != 1;
      if (start_afresh) memory.clear();
      stretch = start_afresh ? 1 : share / 4;
      continue;
    }
    idle = trial.value > here.value + noise ? 0 : idle + 1;
    if (trial.ending == Ending::reached) {
      Secant secant{plus(next, -1, theta), plus(std::move(here.gradient), -1, trial.gradient),
                    plus(std::move(here.step), -1, trial.step)};
      secant.curvature = dot(secant.move, secant.gradient_fall);
      if (secant.curvature > 0) {
        stretch = 1;
        if (reach < 0.5 || share < 1) memory.push_front(std::move(secant));
        if (memory.size() > kMemory) memory.pop_back();
      } else {
        stretch = min(2 * max(stretch, share), 1e6);
      }
    }
    theta = std::move(next), here = std::move(trial);
  }
  judge(structure, table, from);
  return from;
}

}  // namespace mixwell
