// Continuous margins whose normal scores are jointly normal.
#include <algorithm>

#include "multivariate/joint.hpp"
#include "multivariate/normal_scores.hpp"

namespace mixwell {
namespace {

// E[(X - mean)(Y - mean)] by the trapezoidal rule over two independent normal scores, which
// converges geometrically where the quantile functions are smooth.
double covariance_of(const Distribution& first, const Distribution& second, double rho) {
  constexpr double kStep = 0.1;
  Block z, weights, x, scores, y;
  for (size_t i = 0; i < kBlock; ++i) {
    z[i] = kStep * (static_cast<double>(i) - 0.5 * (kBlock - 1));
    weights[i] = kStep * exp(-0.5 * z[i] * z[i] - kLogSqrt2Pi);
  }
  from_normal_scores(first, z, x.data());
  const double sd = sqrt((1 - rho) * (1 + rho)), x_mean = first.moments().mean,
               y_mean = second.moments().mean;
  double sum = 0;
  for (size_t i = 0; i < kBlock; ++i) {
    for (size_t j = 0; j < kBlock; ++j) scores[j] = rho * z[i] + sd * z[j];
    from_normal_scores(second, scores, y.data());
    for (size_t j = 0; j < kBlock; ++j) y[j] = weights[j] * (y[j] - y_mean);
    sum += weights[i] * (x[i] - x_mean) * kernels().sum(y.data(), kBlock);
  }
  return sum;
}

class GaussianCopula final : public Joint {
 public:
  GaussianCopula(std::vector<Law> margins, Correlation correlation, Variables names)
      : Joint(std::move(names)),
        margins_(std::move(margins)),
        correlation_(std::move(correlation)) {
    for (size_t j = 0; j < size(); ++j) {
      require(!margins_[j]->has_atoms, "a Gaussian copula needs continuous margins, but that of ",
              variables.label(j), " (", margins_[j]->family(),
              ") has atoms; join counts by a mixture of dist_independent laws");
    }
  }

  void log_density(Columns x, double* out) const override {
    const ColumnStore store = scores(x);
    const Columns z = store;
    squared_distances(correlation_.whitener().entries(), Vector(size()), z, out);
    for (size_t i = 0; i < x.size; ++i) out[i] = -0.5 * (out[i] + correlation_.log_determinant());
    Block term;
    for (size_t j = 0; j < size(); ++j) {
      margins_[j]->density(x[j], term.data(), true);
      for (size_t i = 0; i < x.size; ++i) out[i] += term[i] + 0.5 * square(z[j][i]);
    }
    // At and beyond the ends of a margin the score is infinite.
    for (size_t i = 0; i < x.size; ++i) out[i] = is_nan(out[i]) ? -kInf : out[i];
  }

  void probability(Columns lower, Columns upper, double tolerance, Chance* out) const override {
    correlation_.probability(scores(lower), scores(upper), tolerance, out);
  }

  [[nodiscard]] ColumnStore draw(Stream stream, size_t n) const override {
    ColumnStore z = correlation_.draw(stream, n), x(size(), n);
    for (size_t j = 0; j < size(); ++j) from_normal_scores(*margins_[j], {z[j], n}, x[j]);
    return x;
  }

  [[nodiscard]] Law margin(size_t j) const override { return margins_[j]; }

  [[nodiscard]] JointLaw marginal(const Positions& kept) const override {
    return gaussian_copula(picked(margins_, kept),
                           {submatrix(correlation_.matrix(), kept), "correlation"},
                           variables.subset(kept));
  }

  [[nodiscard]] JointLaw conditional(const Positions& given, Points values) const override {
    const Positions kept = variables.others(given);
    Vector z(given.size());
    for (size_t i = 0; i < z.size(); ++i) {
      normal_scores(*margins_[given[i]], values.subspan(i, 1), &z[i]);
    }
    const auto [mean, covariance] = correlation_.conditional(kept, given, z);
    std::vector<Law> margins;
    for (size_t i = 0; i < kept.size(); ++i) {
      margins.push_back(copula_conditional(margins_[kept[i]], mean[i], sqrt(covariance(i, i))));
    }
    return gaussian_copula(std::move(margins), {covariance, "correlation"}, variables.subset(kept));
  }

  [[nodiscard]] Matrix covariance() const override {
    Matrix result = margin_variances();
    for (size_t i = 0; i < size(); ++i) {
      for (size_t j = 0; j < i; ++j) {
        const double rho = correlation_.matrix()(i, j);
        if (rho == 0) continue;
        const bool exists = is_finite(result(i, i)) && is_finite(result(j, j));
        result(i, j) = result(j, i) =
            exists ? covariance_of(*margins_[i], *margins_[j], rho) : kNaN;
      }
    }
    return result;
  }

  [[nodiscard]] std::string family() const override { return "GaussianCopula"; }

  [[nodiscard]] std::vector<Named> parameters() const override {
    std::vector<Named> named = margin_parameters();
    append_pairs("correlation", correlation_.matrix(), named);
    return named;
  }

  [[nodiscard]] Value describe() const override {
    return described({{"margins", margins_}, {"correlation", correlation_.matrix().entries()}});
  }

 private:
  [[nodiscard]] ColumnStore scores(Columns x) const {
    ColumnStore z(size(), x.size);
    for (size_t j = 0; j < size(); ++j) normal_scores(*margins_[j], x[j], z[j]);
    return z;
  }

  std::vector<Law> margins_;
  Correlation correlation_;
};

}  // namespace

JointLaw gaussian_copula(std::vector<Law> margins, Correlation correlation, Variables variables) {
  return std::make_shared<GaussianCopula>(std::move(margins), std::move(correlation),
                                          std::move(variables));
}

}  // namespace mixwell
