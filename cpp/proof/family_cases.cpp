// Cases for whatever families the registry holds. Their parameters come from fits and from roles.
#include <algorithm>

#include "api/json.hpp"
#include "api/operations.hpp"
#include "composites/build.hpp"
#include "distribution/flat.hpp"
#include "proof/cases.hpp"

namespace mixwell {
namespace {

// Every family can be fitted to a sample from one of these.
constexpr const char* kSources = R"([
  {"family": "Gamma", "parameters": [2.5, 4]},
  {"family": "BetaBinomial", "parameters": [3, 5, 12]},
  {"family": "Beta", "parameters": [2, 3]},
  {"family": "Bernoulli", "parameters": [0.3]},
  {"family": "Deterministic", "parameters": [3]}])";

Value described(const Family& family, std::vector<double> parameters) {
  return Value::map({{"family", family.name}, {"parameters", std::move(parameters)}});
}

std::vector<double> ordinary_parameters(const Family& family) {
  const Value sources = parse_json(kSources);
  for (const Value& source : sources.items()) {
    try {
      const Value arguments =
          Value::map({{"family", family.name}, {"method", "mle"}, {"data", draws(source, 40, 1)}});
      return build_law(run_operation("estimate", arguments))
          ->describe()["parameters"]
          .numbers()
          .copy();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next source may suit it
    }
  }
  refuse(family.name, " fits none of the samples in ", kSources);
}

// Small and large values reach other series, fractions and samplers than ordinary ones do.
double far_value(Role role, double ordinary, bool large) {
  switch (role) {
    case Role::shape: return large ? 240 : 0.4;
    case Role::tilt: return large ? 0.45 : -0.002;
    case Role::rate: return large ? 730 : 0.3;
    case Role::probability: return large ? 0.4 : 0.02;
    case Role::count: return large ? 900 : 2;
    default: return ordinary;
  }
}

Case functions_of(const Family& family, const std::vector<double>& ordinary) {
  Case one{family.name};
  exercise(one, described(family, ordinary));
  for (const bool large : {false, true}) {
    std::vector<double> far = ordinary;
    for (int j = 0; j < family.size; ++j) {
      far[j] = far_value(family.about.parameters[j].role, far[j], large);
    }
    if (far != ordinary && valid_parameters(family, far.data())) {
      exercise(one, described(family, far));
    }
  }
  return one;
}

Case fits_of(const Family& family, const std::vector<double>& ordinary) {
  Case one{text(family.name, " fits")};
  const Value model =
      Value::map({{"kind", "univariate"}, {"families", std::vector<Value>{family.name}}});
  const std::vector<double> x = draws(described(family, ordinary), 43, 6);
  one.call("fit", {{"model", model}, {"data", x}});

  std::vector<double> sorted = x, values, censored;
  std::ranges::sort(sorted);
  const double limit = sorted[x.size() - 6];
  for (const double value : x) {
    values.push_back(min(value, limit)), censored.push_back(value > limit ? 1 : 0);
  }
  one.call("fit", {{"model", model},
                   {"data", Value::map({{"values", values}, {"right_censored", censored}})}});
  return one;
}

}  // namespace

void add_family_cases(std::vector<Case>& cases) {
  for (const Family* family : families()) {
    const std::vector<double> ordinary = ordinary_parameters(*family);
    cases.push_back(functions_of(*family, ordinary));
    cases.push_back(fits_of(*family, ordinary));
  }
}

}  // namespace mixwell
