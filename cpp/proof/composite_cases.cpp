// Cases for the laws that have no flat vector of fixed length.
#include "api/json.hpp"
#include "composites/build.hpp"
#include "distribution/evaluate.hpp"
#include "proof/cases.hpp"

namespace mixwell {
namespace {

constexpr const char* kMixture = R"({"family": "Mixture", "weights": [0.5, 0.3, 0.2],
  "components": [{"family": "Gamma", "parameters": [1, 4]},
                 {"family": "Normal", "parameters": [12, 1]},
                 {"family": "GEV", "parameters": [20, 3, -0.1]}]})";

constexpr const char* kLaws = R"({
"Categorical": [{"family": "Categorical", "parameters": [0.125, 0.5, 0.3, 0.075]}],
"TruncatedDistribution": [
  {"family": "TruncatedDistribution", "min": 1, "max": 9,
   "parent": {"family": "Weibull", "parameters": [5, 1.5]}},
  {"family": "TruncatedDistribution", "min": 30,
   "parent": {"family": "Normal", "parameters": [0, 1]}},
  {"family": "TruncatedDistribution", "min": 1,
   "parent": {"family": "Poisson", "parameters": [2]}}],
"zero-inflated Mixture": [
  {"family": "Mixture", "weights": [0.7, 0.3], "zero_inflated": true, "zero_weight": 0.2,
   "components": [{"family": "Poisson", "parameters": [3]},
                  {"family": "NegativeBinomial", "parameters": [9, 0.3]}]},
  {"family": "Mixture", "weights": [1], "zero_inflated": true, "zero_weight": 0.4,
   "components": [{"family": "LogNormal", "parameters": [1, 0.3]}]}],
"Empirical": [
  {"family": "Empirical", "x": [3.1, 0.4, 7.7, 3.1, 5, 12.5, 6.2]},
  {"family": "Empirical", "x": [1, 2, 4, 9], "p": [0.9, 0.5, 0.2, 0.01], "p_descending": true,
   "p_transform": "None"}],
"Convolution": [{"family": "Convolution", "components": [
  {"family": "Poisson", "parameters": [2]}, {"family": "Binomial", "parameters": [0.3, 9]}]}],
"Compound": [{"family": "Compound", "count": {"family": "Poisson", "parameters": [2]},
  "term": {"family": "Binomial", "parameters": [0.4, 5]}}],
"Spliced": [{"family": "Spliced", "threshold": 9, "tail_weight": 0.05,
  "body": {"family": "Gamma", "parameters": [3, 2]},
  "tail": {"family": "GPD", "parameters": [9, 2, -0.1]}}],
"Affine": [
  {"family": "Affine", "shift": 1.1, "scale": -0.3,
   "parent": {"family": "Gamma", "parameters": [3, 2]}},
  {"family": "Affine", "shift": 1, "scale": 2.5,
   "parent": {"family": "Poisson", "parameters": [2]}}],
"CopulaConditional": [{"family": "CopulaConditional", "score_mean": 0.6, "score_sd": 0.8,
  "parent": {"family": "Gumbel", "parameters": [10, 2]}}],
"nested composites": [{"family": "TruncatedDistribution", "min": 0.5, "max": 14, "parent":
  {"family": "Mixture", "weights": [0.6, 0.1, 0.3], "components": [
    {"family": "CompetingRisks", "minimum_of": false, "components": [
      {"family": "Logistic", "parameters": [3, 1]}, {"family": "Weibull", "parameters": [4, 2]}]},
    {"family": "Deterministic", "parameters": [2]},
    {"family": "Affine", "shift": 5, "scale": 0.5,
     "parent": {"family": "Empirical", "x": [1, 4, 6, 13, 22]}}]}}]
})";

constexpr const char* kRisks = R"({"family": "CompetingRisks", "components": [
  {"family": "Weibull", "parameters": [9, 1.3]}, {"family": "Normal", "parameters": [8, 2]}]})";

void add_competing_risks(std::vector<Case>& cases) {
  for (const std::string dependency :
       {"Independent", "PerfectlyPositive", "PerfectlyNegative", "CorrelationMatrix"}) {
    Case& one = cases.emplace_back(Case{"CompetingRisks " + dependency});
    for (const bool minimum : {true, false}) {
      Value law = parse_json(kRisks).add("dependency", dependency).add("minimum_of", minimum);
      if (dependency == "CorrelationMatrix") law.add("correlation", std::vector{1., .5, .5, 1.});
      exercise(one, law);
    }
  }
}

void add_kernel_densities(std::vector<Case>& cases, const std::vector<double>& sample) {
  const std::vector few(sample.begin(), sample.begin() + 23);
  for (const char* kernel : {"Gaussian", "Epanechnikov", "Triangular", "Uniform"}) {
    Case& one = cases.emplace_back(Case{text("KernelDensity ", kernel)});
    Value law = Value::map({{"family", "KernelDensity"}, {"kernel", kernel}, {"data", few}});
    exercise(one, law);
    law.add("weights", draws(parse_json(kMixture), few.size(), 8)).add("bounded_by_data", false);
    exercise(one, law.add("bounds", std::vector{0.0, kInf}).add("bandwidth", "silverman"));
  }
  const Value law =
      Value::map({{"family", "KernelDensity"}, {"bandwidth", "sheather-jones"}, {"data", sample}});
  Case& one = cases.emplace_back(Case{"KernelDensity of a large sample"});
  one.call("evaluate", {{"distribution", law}, {"x", sample}}, R"({"function": 0})",
           {{"out", sample.size()}});
}

}  // namespace

void add_composite_cases(std::vector<Case>& cases) {
  const Value laws = parse_json(kLaws), mixture = parse_json(kMixture);
  for (const Value& group : laws.entries()) {
    Case& one = cases.emplace_back(Case{group.key});
    for (const Value& law : group.items()) exercise(one, law);
  }
  exercise(cases.emplace_back(Case{"Mixture"}), mixture);
  cases.back().call("distances", {{"distribution", mixture}});
  add_competing_risks(cases);

  constexpr size_t n = 3 * kPiece + 5;  // enough for several threads
  const std::vector<double> x = draws(mixture, n, 7);
  add_kernel_densities(cases, x);

  Case& large = cases.emplace_back(Case{"large arrays"});
  const Value law = build_law(mixture),
              p = draws(parse_json(R"({"family": "Uniform", "parameters": [0, 1]})"), n, 9);
  for (const Function function : {Function::log_pdf, Function::sf, Function::quantile}) {
    large.call("evaluate",
               {{"distribution", law},
                {"function", static_cast<int>(function)},
                {"x", function == Function::quantile ? p : Value(x)}},
               "{}", {{"out", n}});
  }
  large.call("random", {{"distribution", law}, {"n", n}}, R"({"seed": 1})",
             {{"out", n}, {"labels", n}});
  large.call("posterior", {{"distribution", law}, {"x", x}}, R"({"classify": false})",
             {{"out", 3 * n}});
  large.call("log_likelihood", {{"distribution", law}, {"data", x}});
  large.call("sample_linear_moments", {{"data", x}});
}

}  // namespace mixwell
