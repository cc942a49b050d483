#include "multivariate/boxes.hpp"

#include <algorithm>
#include <utility>

#include "distribution/flat.hpp"
#include "distribution/quadrature.hpp"

namespace mixwell {
namespace {

using LogIntegrand = std::function<void(Points x, double* out)>;

// The log of the integral of phi(x) g(x) from the first to the last of the `marks`, for a
// log-concave g that is smooth between them. Such an integrand has one peak and falls at least
// exponentially, so zooming in on the highest points cannot lose any of its mass.
double log_normal_integral(Vector marks, const LogIntegrand& log_g) {
  constexpr double kNegligible = 42;
  const auto log_f = [&](Points x, double* out) {
    log_g(x, out);
    for (size_t i = 0; i < x.size(); ++i) out[i] -= 0.5 * x[i] * x[i];
  };
  double top = -kInf;
  for (int round = 0; round < 60; ++round) {
    sort_distinct(marks);
    Vector heights(marks.size());
    in_blocks(marks, heights.data(), log_f);
    const double before = std::exchange(top, std::ranges::max(heights));
    if (top == -kInf || marks.size() < 2) return -kInf;
    const double drop = kNegligible - 1e-10 * top;  // a remote log has only so many digits
    const auto peak = static_cast<size_t>(std::ranges::max_element(heights) - heights.begin());
    size_t first = peak, last = peak;
    while (first > 0 && heights[first] > top - drop) --first;
    while (last + 1 < marks.size() && heights[last] > top - drop) ++last;
    Vector kept(&marks[first], &marks[last] + 1);
    const size_t count = kept.size();
    // A panel could hide its mass from the nodes if it falls steeply, or holds a higher peak.
    for (size_t i = first; i < last; ++i) {
      const auto [low, high] = std::minmax(heights[i], heights[i + 1]);
      const double width = marks[i + 1] - marks[i];
      const bool suspect = high - low > 1.5 * drop || (high == top && top > before + drop / 40);
      if (!suspect || width < 1e-14 * abs(marks[i])) continue;
      for (const double share : {0.25, 0.5, 0.75}) kept.push_back(marks[i] + share * width);
    }
    marks = std::move(kept);
    if (marks.size() == count) break;
  }
  if (top < -1e11) return top;
  sort_distinct(marks);
  const auto relative_f = [&](Points x, Four* values) {
    Block y;
    log_f(x, y.data());
    for (size_t i = 0; i < x.size(); ++i) y[i] = min(y[i] - top, 300.0);
    kernels().exp(y.data(), y.data(), x.size());
    for (size_t i = 0; i < x.size(); ++i) values[i] = {y[i]};
  };
  // The rounding in the integrand grows with its log, and a small result can bear that.
  return top + log(integrate(marks, relative_f, max(-1e-11 * (top + 2), 1e-12))[0] / kSqrt2Pi);
}

// A variable given that the first is x: its standardised limits are intercept - slope * x.
struct Given {
  Given(double rho, double lower, double upper)
      : sd(sqrt((1 - rho) * (1 + rho))), slope(rho / sd), intercepts{lower / sd, upper / sd} {}

  void limits(Points x, double* lower, double* upper) const {
    for (size_t i = 0; i < x.size(); ++i) {
      lower[i] = intercepts[0] - slope * x[i], upper[i] = intercepts[1] - slope * x[i];
    }
  }

  double sd, slope;
  std::array<double, 2> intercepts;
};

// Where an integrand over the first variable needs its panels cut.
class Marks {
 public:
  // `reach` bounds the distance from the origin of the likeliest point in the box.
  Marks(double lower, double upper, double reach)
      : lower_(max(lower, -reach - 10)), upper_(min(upper, reach + 10)), places{lower_, upper_} {
    for (const double x : {-9.5, -6.0, -3.0, 0.0, 3.0, 6.0, 9.5}) add(x);
  }

  // A normal cdf of intercept - slope * x, which turns sharply if the slope is steep.
  void add_turn(double intercept, double slope) {
    if (abs(slope) < 2) return;
    for (const double z : {-8.5, -3.0, 0.0, 3.0, 8.5}) add((intercept + z) / slope);
  }

 private:
  void add(double x) {
    if (x > lower_ && x < upper_) places.push_back(x);
  }

  double lower_, upper_;

 public:
  Vector places;
};

double distance_from_origin(double lower, double upper) { return max(max(lower, -upper), 0.0); }

double log_pair_by_integral(double rho, Interval x, Interval y) {
  const Given given(rho, y.lower, y.upper);
  const double reach =
      distance_from_origin(x.lower, x.upper) + distance_from_origin(y.lower, y.upper);
  if (!(x.lower < x.upper && y.lower < y.upper && reach < 1e140)) return -kInf;
  Marks marks(x.lower, x.upper, reach / given.sd);
  for (const double intercept : given.intercepts) marks.add_turn(intercept, given.slope);
  return log_normal_integral(std::move(marks.places), [&](Points at, double* out) {
    Block a, b;
    given.limits(at, a.data(), b.data());
    standard_normal().log_interval({a.data(), at.size()}, {b.data(), at.size()}, out);
  });
}

double log_pair_by_integral(double rho, Columns lower, Columns upper, size_t i) {
  return log_pair_by_integral(rho, {lower[0][i], upper[0][i]}, {lower[1][i], upper[1][i]});
}

// Integrates the probability of the other two over the first. With `deep`, also where that
// underflows.
double log_triple(const Matrix& r, Points lower, Points upper, bool deep) {
  const Given second(r(1, 0), lower[1], upper[1]), third(r(2, 0), lower[2], upper[2]);
  const Exact<double> explained = exact_product(r(1, 0), r(2, 0));
  const double partial = ((r(2, 1) - explained.high) - explained.low) / (second.sd * third.sd);
  const double rho = min(max(partial, kEpsilon - 1), 1 - kEpsilon);
  const double sd = sqrt((1 - rho) * (1 + rho)), sign = copy_sign(1.0, rho);
  double reach = 0;
  for (size_t j = 0; j < 3; ++j) reach += distance_from_origin(lower[j], upper[j]);
  if (!(reach < 1e130)) return -kInf;
  Marks marks(lower[0], upper[0], deep ? 3 * reach / (second.sd * third.sd * sd) : 30);
  for (const double b : third.intercepts) marks.add_turn(b, third.slope);
  for (const double a : second.intercepts) {
    marks.add_turn(a, second.slope);
    // A nearly singular pair has a corner where its two limits cross.
    for (const double b : third.intercepts) {
      marks.add_turn((a - sign * b) / sd, (second.slope - sign * third.slope) / sd);
    }
  }
  return log_normal_integral(std::move(marks.places), [&](Points at, double* out) {
    ColumnStore a(2, at.size()), b(2, at.size());
    second.limits(at, a[0], b[0]), third.limits(at, a[1], b[1]);
    pair_probabilities(rho, a, b, out);
    kernels().log(out, out, at.size());
    for (size_t i = 0; deep && i < at.size(); ++i) {
      if (out[i] < -660) out[i] = log_pair_by_integral(rho, a, b, i);
    }
  });
}

// The variables that have a limit.
struct Box {
  Box(const Matrix& whole, Points all_lower, Points all_upper) {
    Positions kept;
    for (size_t j = 0; j < whole.size(); ++j) {
      is_empty |= !(all_lower[j] < all_upper[j]);
      if (all_lower[j] == -kInf && all_upper[j] == kInf) continue;
      kept.push_back(j), lower.push_back(all_lower[j]), upper.push_back(all_upper[j]);
    }
    correlation = submatrix(whole, kept);
  }

  [[nodiscard]] Chance probability(double tolerance) const {
    if (is_empty || lower.empty()) return {is_empty ? 0.0 : 1.0};
    if (lower.size() > 3) return lattice_probability(correlation, lower, upper, tolerance);
    double p = 0;
    if (lower.size() == 2) {
      pair_probabilities(correlation(1, 0), ColumnStore(2, lower), ColumnStore(2, upper), &p);
    } else {
      p = min(exp(log_by_integral(false)), 1.0);
    }
    return {p, min(kExactBoxError, 1e-6 * p)};
  }

  // For one to three variables.
  [[nodiscard]] double log_by_integral(bool deep) const {
    if (lower.size() == 1) return standard_normal().log_interval_at(lower[0], upper[0]);
    if (lower.size() == 3) return log_triple(correlation, lower, upper, deep);
    return log_pair_by_integral(correlation(1, 0), {lower[0], upper[0]}, {lower[1], upper[1]});
  }

  Matrix correlation;
  Vector lower, upper;
  bool is_empty = false;
};

}  // namespace

const Distribution& standard_normal() {
  static const Flat law(*find_family("Normal"), std::array{0.0, 1.0});
  return law;
}

// By inclusion and exclusion of upper orthants, after mirroring each interval into the upper tail.
void pair_probabilities(double rho, Columns lower, Columns upper, double* out) {
  const size_t n = lower.size;
  std::array<std::array<Block, 2>, 2> ends;  // of each variable: near, far
  std::array<bool, 2> bounded{};
  Block signs, largest, term;
  std::fill_n(signs.data(), n, 1.0);
  for (size_t j = 0; j < 2; ++j) {
    for (size_t i = 0; i < n; ++i) {
      const double a = lower[j][i], b = upper[j][i];
      const bool mirror = a < -b;
      ends[j][0][i] = mirror ? -b : a, ends[j][1][i] = mirror ? -a : b;
      signs[i] = mirror ? -signs[i] : signs[i];
      bounded[j] |= ends[j][1][i] < kInf;
    }
  }
  const auto orthants = [&](size_t first, size_t second, double* to) {
    kernels().joint->upper_orthants(rho, signs.data(), ends[0][first].data(),
                                    ends[1][second].data(), to, n);
  };
  orthants(0, 0, out);
  std::copy_n(out, n, largest.data());
  for (const auto& [first, second] : {std::pair<size_t, size_t>{0, 1}, {1, 0}, {1, 1}}) {
    if ((first == 1 && !bounded[0]) || (second == 1 && !bounded[1])) continue;
    orthants(first, second, term.data());
    for (size_t i = 0; i < n; ++i) {
      if (max(ends[0][first][i], ends[1][second][i]) == kInf) continue;
      out[i] += first == second ? term[i] : -term[i];
    }
  }
  for (size_t i = 0; i < n; ++i) {
    if (!(ends[0][0][i] < ends[0][1][i] && ends[1][0][i] < ends[1][1][i])) {
      out[i] = 0;
    } else if (out[i] < 1e-2 * largest[i] || out[i] < 0) {  // the terms cancelled
      out[i] = exp(log_pair_by_integral(rho, lower, upper, i));
    }
  }
}

Chance box_probability(const Matrix& correlation, Points lower, Points upper, double tolerance) {
  return Box(correlation, lower, upper).probability(tolerance);
}

double log_box_probability(const Matrix& correlation, Points lower, Points upper, double tolerance,
                           bool deep) {
  const Box box(correlation, lower, upper);
  const double p = box.probability(tolerance).value;
  const bool settled = !deep || p > 1e-270 || box.is_empty || box.lower.size() > 3;
  return settled ? log(p) : box.log_by_integral(true);
}

}  // namespace mixwell
