#include "multivariate/normal.hpp"

#include <algorithm>

#include "distribution/flat.hpp"

namespace mixwell {

MultivariateNormal::MultivariateNormal(Vector mean, Matrix covariance, Variables variables)
    : Joint(std::move(variables)),
      mean_(std::move(mean)),
      covariance_(std::move(covariance)),
      correlation_(covariance_, "covariance"),
      whitener_(correlation_.whitener().entries()),
      log_peak_(-0.5 * correlation_.log_determinant()) {
  for (size_t j = 0; j < size(); ++j) {
    require(is_finite(mean_[j] += 0.0), "the mean must be finite, not ", mean_[j]);
    log_peak_ -= kLogSqrt2Pi + log(sd_.emplace_back(sqrt(covariance_(j, j))));
    for (size_t i = j; i < size(); ++i) whitener_[i * size() + j] /= sd_[j];
  }
  if (std::ranges::count(whitener_, 0.0) + std::ssize(mean_) == std::ssize(whitener_)) {
    for (size_t j = 0; j < size(); ++j) whitener_[j] = whitener_[j * size() + j];
    whitener_.resize(size());
  }
}

ColumnStore MultivariateNormal::standardised(Columns x) const {
  ColumnStore z(size(), x.size);
  for (size_t j = 0; j < size(); ++j) {
    const double *from = x[j].data(), mean = mean_[j], sd = sd_[j];
    double* to = z[j];
    for (size_t i = 0; i < x.size; ++i) to[i] = (from[i] - mean) / sd;
  }
  return z;
}

void MultivariateNormal::log_density(Columns x, double* out) const {
  squared_distances(whitener_, mean_, x, out);
  for (size_t i = 0; i < x.size; ++i) out[i] = log_peak_ - 0.5 * out[i];
}

void MultivariateNormal::mahalanobis(Columns x, double* out) const {
  squared_distances(whitener_, mean_, x, out);
  for (size_t i = 0; i < x.size; ++i) out[i] = sqrt(out[i]);
}

void MultivariateNormal::probability(Columns lower, Columns upper, double tolerance,
                                     Chance* out) const {
  correlation_.probability(standardised(lower), standardised(upper), tolerance, out);
}

ColumnStore MultivariateNormal::draw(Stream stream, size_t n) const {
  ColumnStore x = correlation_.draw(stream, n);
  for (size_t j = 0; j < size(); ++j) {
    for (double& value : std::span(x[j], n)) value = mean_[j] + sd_[j] * value;
  }
  return x;
}

Law MultivariateNormal::margin(size_t j) const {
  return std::make_shared<Flat>(*find_family("Normal"), std::array{mean_[j], sd_[j]});
}

JointLaw MultivariateNormal::marginal(const Positions& kept) const {
  return std::make_shared<MultivariateNormal>(picked(mean_, kept), submatrix(covariance_, kept),
                                              variables.subset(kept));
}

JointLaw MultivariateNormal::conditional(const Positions& given, Points values) const {
  const Positions kept = variables.others(given);
  Vector z;
  for (size_t i = 0; i < given.size(); ++i) {
    z.push_back((values[i] - mean_[given[i]]) / sd_[given[i]]);
  }
  auto [mean, covariance] = correlation_.conditional(kept, given, z);
  for (size_t i = 0; i < kept.size(); ++i) {
    mean[i] = mean_[kept[i]] + sd_[kept[i]] * mean[i];
    for (size_t j = 0; j < kept.size(); ++j) covariance(i, j) *= sd_[kept[i]] * sd_[kept[j]];
  }
  return std::make_shared<MultivariateNormal>(mean, covariance, variables.subset(kept));
}

Names MultivariateNormal::parameter_names(const Variables& variables) {
  Names names;
  for (const char* stem : {"mean", "variance"}) {
    for (size_t j = 0; j < variables.size; ++j) names.push_back(variables.suffixed(stem, j));
  }
  for (std::string& name : variables.pairs("covariance")) names.push_back(std::move(name));
  return names;
}

std::vector<Named> MultivariateNormal::parameters() const {
  std::vector<Named> named;
  for (size_t j = 0; j < size(); ++j) named.push_back({variables.suffixed("mean", j), mean_[j]});
  for (size_t j = 0; j < size(); ++j)
    named.push_back({variables.suffixed("variance", j), covariance_(j, j)});
  append_pairs("covariance", covariance_, named);
  return named;
}

Value MultivariateNormal::describe() const {
  return described({{"mean", mean_}, {"covariance", covariance_.entries()}});
}

}  // namespace mixwell
