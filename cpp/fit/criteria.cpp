#include "fit/fit.hpp"

namespace mixwell {

Criteria information_criteria(double log_likelihood, double k, double n, double relief,
                              double doubt) {
  const double deviance = -2 * log_likelihood, bic = deviance + k * log(n);
  return {deviance + 2 * k, n > k + 1 ? deviance + 2 * k * n / (n - k - 1) : kInf, bic,
          bic + relief, bic + 2 * doubt};
}

Criteria criteria_of(const Fit& fit, double doubt) {
  const double n = fit.nobs;
  double relief = 0;  // charges each component's parameters by its own share of the sample
  for (size_t c = 0; fit.model.kind == Model::Kind::mixture && c < fit.model.size(); ++c) {
    const Component& component = fit.model.components[c];
    const double share = max(fit.estimate.parts[c].weight * (1 - fit.estimate.zero_weight), 1 / n);
    for (int j = 0; j < component.family->size; ++j)
      relief += component.is_free(j) && component.shared[j] == 0 ? log(share) : 0;
  }
  return information_criteria(fit.log_likelihood, fit.n_free, n, relief, doubt);
}

}  // namespace mixwell
