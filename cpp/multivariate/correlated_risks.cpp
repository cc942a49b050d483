#include "multivariate/correlated_risks.hpp"

#include <algorithm>

#include "multivariate/normal_scores.hpp"

namespace mixwell {
namespace {

// One lattice for every x, so that tails and densities vary smoothly.
constexpr double kFixedRule = kInf;

// As negative as equal correlations can be, short of singular.
Correlation most_opposed(size_t size) {
  Matrix r(size);
  for (size_t i = 0; i < size; ++i) {
    for (size_t j = 0; j < size; ++j) {
      r(i, j) = i == j ? 1 : sqrt(kEpsilon) - 1 / static_cast<double>(size - 1);
    }
  }
  return {r, "correlation"};
}

}  // namespace

CorrelatedRisks::CorrelatedRisks(std::vector<Law> components, bool minimum, Correlation correlation,
                                 bool opposed)
    : CompetingRisks(std::move(components), minimum, Dependency::correlated),
      correlation_(std::move(correlation)),
      opposed_(opposed) {
  precision = max(precision, needs_lattice() ? 1e-4 : 1e-11);
  double& order = minimum ? tail_orders.upper : tail_orders.lower;
  if (order < kInf) order = max(order, joint_tail_order());
}

// A tail of order a has the score sqrt(2 a log x), so the joint order is the least z' R^-1 z over
// z >= sqrt(a). Coordinate ascent on the dual problem approaches it from below.
double CorrelatedRisks::joint_tail_order() const {
  const Matrix& r = correlation_.matrix();
  Vector least, multipliers(r.size());
  for (const Law& part : parts()) {
    least.push_back(sqrt(minimum_ ? part->tail_orders.upper : part->tail_orders.lower));
  }
  double order = 0;
  for (size_t step = 0; step < 1000 * r.size(); ++step) {
    const size_t i = step % r.size();
    double slack = least[i];
    for (size_t j = 0; j < r.size(); ++j) slack -= r(i, j) * multipliers[j];
    const double change = max(slack, -multipliers[i]);
    multipliers[i] += change, order += change * (2 * slack - change);
  }
  return order * (1 - 1e-12);  // so that rounding grants no moment on the border
}

ColumnStore CorrelatedRisks::scores(Points x) const {
  ColumnStore z(parts().size(), x.size());
  for (size_t k = 0; k < parts().size(); ++k) {
    normal_scores(*parts()[k], x, z[k]);
    for (size_t i = 0; !minimum_ && i < x.size(); ++i) z[k][i] = -z[k][i];
  }
  return z;
}

double CorrelatedRisks::log_all_beyond(Points z, bool deep) const {
  return log_box_probability(correlation_.matrix(), z, Vector(z.size(), kInf), kFixedRule, deep);
}

// The sum over k of the chance that part k is the first to lie within its limit.
double CorrelatedRisks::log_some_within(Points z, bool deep) const {
  Vector lower(z.size(), -kInf), upper(z.size(), kInf);
  double sum = -kInf;
  for (size_t k = 0; k < z.size(); ++k) {
    upper[k] = z[k];
    if (normal_tail(z[k], {false, true}) > sum - 40) {
      sum = log_add_exp(sum, log_box_probability(correlation_.matrix(), lower, upper, kFixedRule,
                                                 deep && sum < -600));
    }
    lower[k] = z[k], upper[k] = kInf;
  }
  return min(sum, 0.0);
}

void CorrelatedRisks::tail(Tail which, Points x, double* out) const {
  ColumnStore all = scores(x);
  Vector z(parts().size());
  for (size_t i = 0; i < x.size(); ++i) {
    double within = 0;  // a bound on the chance that some part is
    for (size_t k = 0; k < z.size(); ++k) within += normal_tail(z[k] = all[k][i], {});
    // Only one tail is integrated, and that is never near 1.
    const bool joint = within > 0.5, is_wanted = joint == (which.upper == minimum_),
               deep = is_wanted && which.log;
    const double log_p = is_nan(x[i]) ? kNaN
                         : joint      ? log_all_beyond(z, deep)
                                      : log_some_within(z, deep);
    out[i] = is_wanted ? log_p : log1mexp(log_p);
  }
  if (!which.log) kernels().exp(out, out, x.size());
}

// The sum over the parts of one's density times the chance that, given it, the others lie beyond.
void CorrelatedRisks::density(Points x, double* out, bool log) const {
  const size_t count = parts().size();
  ColumnStore z = scores(x);
  const Vector upper(count - 1, kInf);
  Vector lower(count - 1);
  Block own;
  for (size_t i = 0; i < x.size(); ++i) out[i] = is_nan(x[i]) ? kNaN : -kInf;
  for (size_t k = 0; k < count; ++k) {
    Positions others;
    for (size_t j = 0; j + 1 < count; ++j) others.push_back(j < k ? j : j + 1);
    const auto [slopes, covariance] = correlation_.conditional(others, {k}, std::array{1.0});
    const Matrix given = correlation_of(covariance);
    parts()[k]->density(x, own.data(), true);
    for (size_t i = 0; i < x.size(); ++i) {
      if (!(own[i] > out[i] - 40)) continue;
      // At an end of the support the score is infinite, and the density takes its limit.
      const auto score = [&](size_t j) {
        return is_finite(z[j][i]) ? z[j][i] : copy_sign(1e100, z[j][i]);
      };
      for (size_t j = 0; j + 1 < count; ++j) {
        lower[j] = (score(others[j]) - slopes[j] * score(k)) / sqrt(covariance(j, j));
        if (lower[j] < -1e50) lower[j] = -kInf;
        if (z[others[j]][i] == kInf) lower[j] = kInf;
      }
      const double beyond =
          log_box_probability(given, lower, upper, kFixedRule, log && out[i] < -600);
      if (beyond > -kInf) out[i] = log_add_exp(out[i], own[i] + beyond);
    }
  }
  if (!log) kernels().exp(out, out, x.size());
}

void CorrelatedRisks::draw(Stream stream, double* out, size_t n) const {
  ColumnStore z = correlation_.draw(stream, n);
  Block part;
  std::fill_n(out, n, minimum_ ? kInf : -kInf);
  for (size_t k = 0; k < parts().size(); ++k) {
    from_normal_scores(*parts()[k], {z[k], n}, part.data());
    for (size_t i = 0; i < n; ++i) out[i] = minimum_ ? min(out[i], part[i]) : max(out[i], part[i]);
  }
}

// A lattice makes each point costly, and its error hides all that lies further out than these.
std::vector<double> CorrelatedRisks::landmarks() const {
  if (!needs_lattice() || has_atoms) return CompetingRisks::landmarks();
  Vector scores;
  for (int step = -14; step <= 14; ++step) scores.push_back(0.5 * step);
  Vector marks(scores.size());
  from_normal_scores(*this, scores, marks.data());
  marks.insert(marks.end(), {support.lower, support.upper});
  std::erase_if(marks, [](double x) { return !is_finite(x); });
  sort_distinct(marks);
  return marks;
}

std::vector<Named> CorrelatedRisks::parameters() const {
  std::vector<Named> named = CompetingRisks::parameters();
  for (size_t i = 0; !opposed_ && i < parts().size(); ++i) {
    for (size_t j = i + 1; j < parts().size(); ++j) {
      named.push_back({text("correlation_", i + 1, "_", j + 1), correlation_.matrix()(i, j)});
    }
  }
  return named;
}

Value CorrelatedRisks::describe() const {
  Value description = describe_as(opposed_ ? Dependency::negative : Dependency::correlated);
  if (!opposed_) description.add("correlation", correlation_.matrix().entries());
  return description;
}

Law build_competing_risks(std::vector<Law> components, const Value& description) {
  const bool minimum = description.find("minimum_of").flag_or(true);
  const auto dependency =
      static_cast<Dependency>(description.find("dependency").choice(kDependencyNames));
  const Value& given = description.find("correlation");
  const size_t count = components.size();
  const bool correlated = dependency == Dependency::correlated,
             opposed = dependency == Dependency::negative && count > 2;
  require(correlated != given.is_null(),
          correlated ? "dependency='CorrelationMatrix' needs a correlation"
                     : "a correlation applies only with dependency='CorrelationMatrix'");
  if (count == 0 || (!correlated && !opposed)) {
    return std::make_shared<CompetingRisks>(std::move(components), minimum, dependency);
  }
  require(count <= kMaxCorrelatedRisks, "at most ", kMaxCorrelatedRisks,
          " risks may be correlated, not ", count,
          "; take the extreme of draws from "
          "dist_gaussian_copula instead");
  return std::make_shared<CorrelatedRisks>(
      std::move(components), minimum,
      opposed ? most_opposed(count) : Correlation::read(given, count), opposed);
}

}  // namespace mixwell
