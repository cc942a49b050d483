// A model's public parameter vector, in the order of Joint::parameters.
#include <algorithm>
#include <utility>

#include "multivariate/fit/joint_model.hpp"
#include "multivariate/joint_mixture.hpp"
#include "multivariate/normal.hpp"

namespace mixwell {

Names JointModel::parameter_names(const Variables& variables) const {
  const auto models =
      kind == Kind::normals ? std::vector<std::vector<Model>>() : margins(variables);
  Names names;
  for (size_t k = 0; is_mixture && k < count; ++k) names.push_back(text("weight_", k + 1));
  for (size_t k = 0; k < count; ++k) {
    Names own = kind == Kind::normals ? MultivariateNormal::parameter_names(variables) : Names();
    for (size_t j = 0; kind != Kind::normals && j < variables.size; ++j) {
      for (const std::string& name : models[k][j].names())
        own.push_back(variables.suffixed(name, j));
    }
    if (kind == Kind::copula) std::ranges::move(variables.pairs("correlation"), back_inserter(own));
    for (const std::string& name : own) names.push_back(is_mixture ? text(name, "_", k + 1) : name);
  }
  return names;
}

JointLaw JointModel::distribution(const Variables& variables, Points values) const {
  const size_t size = parameter_names(variables).size(), d = variables.size;
  require(values.size() == size, "the model has ", size, " parameters, not ", values.size());
  const auto take = [&](size_t n) {
    const Points taken = std::exchange(values, values.subspan(n)).first(n);
    return Vector(taken.begin(), taken.end());
  };
  const auto take_matrix = [&](const Vector& diagonal) {
    Vector entries(d * d);
    for (size_t i = 0; i < d; ++i) {
      entries[i * d + i] = diagonal[i];
      for (size_t j = i + 1; j < d; ++j) entries[i * d + j] = entries[j * d + i] = take(1)[0];
    }
    return entries;
  };
  Vector weights = take(is_mixture ? count : 0);
  std::vector<JointLaw> components;
  for (size_t k = 0; kind == Kind::normals && k < count; ++k) {
    Vector mean = take(d);
    components.push_back(std::make_shared<MultivariateNormal>(
        std::move(mean), read_symmetric(take_matrix(take(d)), d, "covariance"), variables));
  }
  if (kind == Kind::normals) return assemble(std::move(components), std::move(weights));
  for (const std::vector<Model>& models : margins(variables)) {
    std::vector<Law> laws;
    for (const Model& model : models)
      laws.push_back(model.distribution(model.unflatten(take(model.names().size()))));
    components.push_back(
        kind == Kind::copula
            ? gaussian_copula(laws, Correlation::read(take_matrix(Vector(d, 1)), d), variables)
            : independent_product(laws, variables));
  }
  return assemble(std::move(components), std::move(weights));
}

JointLaw JointModel::assemble(std::vector<JointLaw> components, Vector weights) const {
  if (!is_mixture) return components[0];
  return std::make_shared<JointMixture>(std::move(components), std::move(weights));
}

}  // namespace mixwell
