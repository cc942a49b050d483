#include "multivariate/fit/structure.hpp"

#include <algorithm>

#include "multivariate/joint_mixture.hpp"

namespace mixwell {

std::unique_ptr<Structure> structure_of(const JointModel& model, const Table& table) {
  constexpr std::array kMakers{normal_structure, product_structure, copula_structure};
  return kMakers[static_cast<size_t>(model.kind)](model, table);
}

Vector coordinates_of(const JointModel& model, const Structure& structure, const Table& table,
                      const JointLaw& law) {
  const auto* mixture = dynamic_cast<const JointMixture*>(law.get());
  const std::vector<JointLaw> components = mixture ? mixture->components() : std::vector{law};
  require(components.size() == model.count && law->size() == table.width(), "the start must have ",
          counted(static_cast<double>(model.count), "component"), " in ", table.width(),
          " variables, as the model and the data have");
  const Names &own = law->variables.names, &wanted = table.variables.names;
  require(own.empty() || wanted.empty() || own == wanted, "the start has the variables ",
          joined(own), ", but the data have ", joined(wanted));
  Vector weights = mixture ? mixture->weights() : Vector{1};
  for (double& weight : weights) weight = max(weight, 1e-2 / max(table.total, 1.0));
  return structure.coordinates(components, weights);
}

double length_of(const Vector& step, const Vector& scale) {
  double length = 0;
  for (size_t i = 0; i < step.size(); ++i) {
    if (scale[i] > 0) length = max(length, abs(step[i]) / scale[i]);
  }
  return length;
}

std::string limit_note(const Component& law, int j, const std::string& name) {
  const char* limit = law.parameter(j).at_cap;
  return limit && law.parameter(j).pole_moves_with < 0
             ? text(name, " ran to its limit: ", law.family->name, " reduces to ", limit)
             : name + " ran to its limit";
}

Vector Structure::log_weights(const Vector& theta) const {
  Vector logs(count_in(theta));
  for (size_t k = 0; k < logs.size(); ++k) logs[k] = theta[k * block];
  const double top = std::ranges::max(logs);
  double sum = 0;
  for (const double value : logs) sum += exp(value - top);
  const double total = top + log(sum);
  for (double& value : logs) value -= total;
  return logs;
}

Vector Structure::weights(const Vector& theta) const {
  Vector values = log_weights(theta);
  kernels().exp(values.data(), values.data(), values.size());
  return values;
}

std::vector<JointLaw> Structure::components(const Vector& theta) const {
  std::vector<JointLaw> laws;
  for (size_t k = 0; k < count_in(theta); ++k) laws.push_back(component(theta, k));
  return laws;
}

void Structure::remove(Vector& theta, size_t k) const {
  const auto first = theta.begin() + static_cast<std::ptrdiff_t>(k * block);
  theta.erase(first, first + static_cast<std::ptrdiff_t>(block));
}

Pass Structure::begin_pass(const Table& table, Points log_weights, const double* sums) const {
  Pass pass;
  if (!(sums[0] > -1e150 && sums[0] < kInf)) return pass;
  pass.ending = Ending::reached, pass.value = sums[0], pass.doubt = sums[1];
  pass.gradient = pass.step = pass.scale = Vector(log_weights.size() * block);
  pass.shares.resize(log_weights.size());
  for (size_t k = 0; k < log_weights.size(); ++k) {
    const double count = sums[2 + 2 * k], expected = table.total * exp(log_weights[k]);
    pass.shares[k] = {count, sums[3 + 2 * k]};
    if (log_weights.size() == 1) break;
    if (count < 1e-3) pass.ending = Ending::starved;
    pass.gradient[k * block] = count - expected, pass.step[k * block] = log(count / expected);
    pass.scale[k * block] = 1;
  }
  return pass;
}

void Structure::add_freedoms(const Model& model) {
  Estimate marks = model.held();  // NaN where free, and now infinite where stepped
  for (size_t k = 0; k < model.size(); ++k) {
    const Component& part = model.components[k];
    for (int j = 0; j < part.family->size; ++j) {
      if (part.is_free(j) && part.is_stepped(j)) marks.parts[k].p[j] = kInf;
    }
  }
  const Vector held = model.flatten(model.held()), flat = model.flatten(marks);
  for (size_t i = 0; i < held.size(); ++i) {
    freedoms.push_back(!is_nan(held[i])  ? Freedom::held
                       : is_nan(flat[i]) ? Freedom::smooth
                                         : Freedom::stepped);
  }
}

}  // namespace mixwell
