#include "multivariate/fit/structure.hpp"

namespace mixwell {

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
  Vector logs;
  for (size_t at = 0; at < theta.size(); at += block) logs.push_back(theta[at]);
  const Vector offsets(logs.size());
  double total = 0;
  kernels().log_sum_exp(logs.data(), 1, offsets.data(), logs.size(), &total, 1);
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

Pass Structure::begin_pass(const Table& table, const Vector& theta, const double* sums) const {
  Pass pass;
  if (!(sums[0] > -1e150 && sums[0] < kInf)) return pass;
  pass.ending = Ending::reached, pass.value = sums[0], pass.doubt = sums[1];
  pass.gradient = pass.step = pass.scale = Vector(theta.size());
  const Vector shares = weights(theta);
  for (size_t k = 0; k < shares.size(); ++k) {
    const double count = sums[2 + 2 * k], expected = table.total * shares[k];
    pass.shares.push_back({count, sums[3 + 2 * k]});
    if (shares.size() == 1) break;
    if (count < 1e-3) pass.ending = Ending::starved;
    pass.gradient[k * block] = count - expected, pass.step[k * block] = log(count / expected);
    pass.scale[k * block] = 1;
  }
  return pass;
}

void Structure::mark_stepped(const Model& model) {
  Estimate marks{std::vector<Estimate::Part>(model.size(), {0})};
  for (size_t k = 0; k < model.size(); ++k) {
    const Component& part = model.components[k];
    for (int j = 0; j < part.family->size; ++j) {
      marks.parts[k].p[j] = part.is_free(j) && part.is_stepped(j) ? 1 : 0;
    }
  }
  for (const double mark : model.flatten(marks)) stepped.push_back(mark == 1);
}

}  // namespace mixwell
