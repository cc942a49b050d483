// Cases for laws and fits of several variables.
#include "api/json.hpp"
#include "multivariate/joint.hpp"
#include "proof/cases.hpp"

namespace mixwell {
namespace {

// Boxes in two, three and more variables are each integrated in their own way.
constexpr const char* kLaws = R"({
"MultivariateNormal":
  {"family": "MultivariateNormal", "mean": [1, -2], "covariance": [2, 1.1, 1.1, 3]},
"MultivariateNormal in three variables": {"family": "MultivariateNormal", "mean": [0, 1, 2],
  "covariance": [1, 0.5, -0.3, 0.5, 2, 0.2, -0.3, 0.2, 1.5]},
"MultivariateNormal in five variables": {"family": "MultivariateNormal", "mean": [0, 0, 1, 1, 2],
  "covariance": [1, 0.5, 0.2, 0, -0.1, 0.5, 1, 0.3, 0.1, 0, 0.2, 0.3, 2, 0.6, 0.2,
                 0, 0.1, 0.6, 1, 0.4, -0.1, 0, 0.2, 0.4, 3]},
"Independent": {"family": "Independent", "margins": [
  {"family": "Gamma", "parameters": [3, 2]}, {"family": "Poisson", "parameters": [4]}]},
"GaussianCopula": {"family": "GaussianCopula", "correlation": [1, 0.6, 0.6, 1], "margins": [
  {"family": "Gamma", "parameters": [3, 2]}, {"family": "Gumbel", "parameters": [10, 2]}]},
"MultivariateMixture": {"family": "MultivariateMixture", "weights": [0.6, 0.4], "components": [
  {"family": "MultivariateNormal", "mean": [0, 0], "covariance": [1, 0.5, 0.5, 1]},
  {"family": "MultivariateNormal", "mean": [4, 1], "covariance": [1, -0.3, -0.3, 2]}]},
"MultivariateMixture of counts": {"family": "MultivariateMixture", "weights": [0.7, 0.3],
  "components": [
  {"family": "Independent", "margins": [{"family": "Poisson", "parameters": [2]},
                                        {"family": "Binomial", "parameters": [0.2, 8]}]},
  {"family": "Independent", "margins": [{"family": "Poisson", "parameters": [9]},
                                        {"family": "Binomial", "parameters": [0.7, 8]}]}]}
})";

// Each is fitted to `n` draws from the law named.
constexpr const char* kFits = R"({
"MultivariateNormal fit": {"law": "MultivariateNormal in five variables", "n": 60,
  "model": {"kind": "multivariate", "families": ["MultivariateNormal"]}},
"Independent fit": {"law": "Independent", "n": 60,
  "model": {"kind": "multivariate", "families": [["Gamma", "Poisson"]]}},
"GaussianCopula fit": {"law": "GaussianCopula", "n": 60,
  "model": {"kind": "multivariate", "families": ["GaussianCopula"],
            "margins": ["Gamma", "Gumbel"]}},
"MultivariateMixture fit of counts": {"law": "MultivariateMixture of counts", "n": 200,
  "model": {"kind": "multivariate_mixture",
            "families": [["Poisson", "Binomial"], ["Poisson", "Binomial"]]}},
"MultivariateMixture fit of a large sample": {"law": "MultivariateMixture", "n": 40000,
  "model": {"kind": "multivariate_mixture",
            "families": ["MultivariateNormal", "MultivariateNormal"]}}
})";

Value table_from(const Value& description, size_t n) {
  const JointLaw law = build_joint(description);
  Case one;
  one.call("joint_random", {{"distribution", law}, {"n", n}}, R"({"seed": 1})",
           {{"out", n * law->size()}});
  return Value::map({{"rows", run_case(one).items().back()}, {"columns", law->size()}});
}

Case functions_of(const Value& description) {
  constexpr size_t n = 5;
  const JointLaw law = build_joint(description);
  const Value table = table_from(description, n);
  const Value& x = table["rows"];
  std::vector<double> beyond = x.numbers().copy();
  for (double& value : beyond) value += 1.5;

  Case one{description.key};
  one.call("joint_build", {{"distribution", description}});
  one.call("joint_at", {{"distribution", law}, {"x", x}}, R"({"function": "log_pdf"})",
           {{"out", n}});
  const char* accuracy = R"({"tolerance": 1e-4})";
  const Entries chances{{"out", n}, {"errors", n}};
  one.call("joint_box", {{"distribution", law}, {"upper", x}}, accuracy, chances);
  one.call("joint_box", {{"distribution", law}, {"lower", x}, {"upper", beyond}}, accuracy,
           chances);
  one.call("joint_box", {{"distribution", law}, {"lower", x}, {"any", true}}, accuracy, chances);
  one.call("joint_random", {{"distribution", law}}, R"({"n": 301, "seed": 3})",
           {{"out", 301 * law->size()}});
  one.call("joint_marginal", {{"distribution", law}, {"variables", std::vector{1}}});
  one.call("joint_conditional", {{"distribution", law}, {"variables", std::vector{0}}},
           R"({"values": [2]})");
  one.call("joint_log_likelihood", {{"distribution", law}, {"data", table}});
  for (const char* summary : {"joint_mean", "joint_covariance", "joint_correlation"}) {
    one.call(summary, {{"distribution", law}});
  }
  if (law->family() == "MultivariateMixture") {
    one.call("joint_posterior", {{"distribution", law}, {"x", x}}, R"({"classify": false})",
             {{"out", n * description["components"].items().size()}});
  }
  return one;
}

Case fit_of(const Value& plan, const Value& law) {
  const Value data = table_from(law, plan["n"].integer(1, INT32_MAX)),
              fit = fitted("joint_fit", plan["model"], data);
  Case one{plan.key};
  one.call("joint_fit", {{"model", plan["model"]}, {"data", data}});
  one.call("joint_fit_covariance", {{"fit", fit}});
  one.call("joint_goodness_of_fit", {{"fit", fit}});
  one.call("sample_correlation", {{"data", data}});
  return one;
}

}  // namespace

void add_joint_cases(std::vector<Case>& cases) {
  const Value laws = parse_json(kLaws), fits = parse_json(kFits);
  for (const Value& law : laws.entries()) cases.push_back(functions_of(law));
  for (const Value& plan : fits.entries()) cases.push_back(fit_of(plan, laws[plan["law"].text()]));

  std::vector<Value> models;
  for (const char* covariance : {"full", "tied", "diagonal", "spherical"}) {
    models.push_back(Value::map({{"kind", "multivariate_mixture"},
                                 {"families", std::vector<Value>(2, "MultivariateNormal")},
                                 {"covariance", covariance}}));
  }
  cases.emplace_back(Case{"compare in several variables"})
      .call("joint_compare",
            {{"models", models}, {"data", table_from(laws["MultivariateMixture"], 150)}},
            R"({"criterion": "bic"})");
}

}  // namespace mixwell
