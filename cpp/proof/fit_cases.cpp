// Cases for each kind of model, observation and inference in one variable.
#include "api/json.hpp"
#include "composites/build.hpp"
#include "proof/cases.hpp"

namespace mixwell {
namespace {

constexpr const char* kSizes = R"({"family": "Mixture", "weights": [0.6, 0.4], "components": [
  {"family": "Gamma", "parameters": [1, 4]}, {"family": "Normal", "parameters": [12, 1.5]}]})";
constexpr const char* kCounts = R"({"family": "Mixture", "weights": [0.6, 0.4],
  "zero_inflated": true, "zero_weight": 0.2, "components": [
  {"family": "Poisson", "parameters": [3]}, {"family": "Binomial", "parameters": [0.7, 20]}]})";

constexpr const char* kTwoParts = R"({"kind": "mixture", "families": ["Gamma", "Normal"]})";
constexpr const char* kOnePart = R"({"kind": "univariate", "families": ["Weibull"]})";

constexpr const char* kModelsOfSizes = R"({
"mixture fit": {"kind": "mixture", "families": ["LogNormal", "LogNormal"]},
"mixture fit of unlike families": {"kind": "mixture", "families": ["Gamma", "GEV"]},
"mixture fit of three parts": {"kind": "mixture", "families": ["Weibull", "Weibull", "Weibull"]},
"mixture fit with a shared parameter":
  {"kind": "mixture", "families": ["Normal", "Normal"], "shared": ["sd"]},
"mixture fit with fixed parameters":
  {"kind": "mixture", "families": ["Gumbel", "Logistic"], "fixed": {"weight_1": 0.6, "scale_2": 1}},
"fit with a freed parameter":
  {"kind": "univariate", "families": ["Exponential"], "free": ["location"]},
"competing risks fit of a minimum": {"kind": "minimum", "families": ["Weibull", "Weibull"]},
"competing risks fit of a maximum": {"kind": "maximum", "families": ["Gumbel", "Normal"]}
})";

constexpr const char* kModelsOfCounts = R"({
"mixture fit of counts": {"kind": "mixture", "families": ["NegativeBinomial", "Binomial"]},
"zero-inflated fit of counts":
  {"kind": "mixture", "families": ["Poisson", "Poisson"], "zero_inflated": true},
"fit that chooses count families": {"kind": "mixture", "families": ["Count", "Count"]},
"Categorical fit": {"kind": "univariate", "families": ["Categorical"]}
})";

Value mapped(const std::vector<double>& x, double (*f)(double)) {
  std::vector<double> y;
  for (const double value : x) y.push_back(f(value));
  return y;
}

void add_observations(std::vector<Case>& cases, const std::vector<double>& x) {
  const auto add = [&](const char* kind, Entries data) {
    Case& one = cases.emplace_back(Case{text("fits of ", kind, " data")});
    for (const char* model : {kOnePart, kTwoParts}) {
      one.call("fit", {{"model", parse_json(model)}, {"data", Value::map(data)}});
    }
  };
  add("weighted", {{"values", x}, {"weights", mapped(x, [](double v) { return 1 + v / 7; })}});
  add("censored", {{"values", mapped(x, [](double v) { return min(max(v, 2.0), 13.0); })},
                   {"left_censored", mapped(x, [](double v) { return v < 2 ? 1.0 : 0.0; })},
                   {"right_censored", mapped(x, [](double v) { return v > 13 ? 1.0 : 0.0; })}});
  add("truncated", {{"values", x}, {"truncated_below", 0.1}, {"truncated_above", 20}});
  add("rounded", {{"values", mapped(x, ceil<double>)}, {"resolution", 1}});
  add("interval", {{"lower", mapped(x, [](double v) { return 0.8 * v; })},
                   {"upper", mapped(x, [](double v) { return v + 0.5; })}});
  cases.emplace_back(Case{"zero-inflated fit"})
      .call("fit", {{"data", mapped(x, [](double v) { return max(v - 2, 0.0); })}},
            R"({"model": {"kind": "univariate", "families": ["Gamma"], "zero_inflated": true}})");
}

void add_inference(std::vector<Case>& cases, const Value& sizes, const Value& counts) {
  const Value one_part = fitted("fit", parse_json(kOnePart), sizes),
              two_parts = fitted("fit", parse_json(kTwoParts), sizes),
              of_counts =
                  fitted("fit", parse_json(kModelsOfCounts)["zero-inflated fit of counts"], counts);
  for (const char* method : {"delta", "profile", "bootstrap"}) {
    Case& one = cases.emplace_back(Case{text(method, " intervals")});
    const char* options = R"({"level": 0.9, "replicates": 24, "seed": 1})";
    for (const Value& fit : {one_part, two_parts}) {
      one.call("intervals", {{"fit", fit}, {"method", method}}, options);
      one.call("intervals", {{"fit", fit}, {"method", method}, {"p", std::vector{0.5, 0.99}}},
               options);
    }
  }
  const char* resampling = R"({"replicates": 12, "seed": 2})";
  Case& goodness = cases.emplace_back(Case{"goodness of fit"});
  for (const Value& fit : {two_parts, of_counts}) {
    goodness.call("goodness_of_fit", {{"fit", fit}}, resampling);
  }
  cases.emplace_back(Case{"likelihood ratio test"})
      .call("likelihood_ratio_test", {{"fit", one_part}}, resampling);

  Case& ranking = cases.emplace_back(Case{"compare"});
  ranking.call("compare", {{"data", sizes}}, R"({"max_components": 2, "criterion": "bic"})");
  ranking.call("compare", {{"data", counts}},
               R"({"max_components": 2, "criterion": "aicc", "kind": "counts"})");
}

}  // namespace

void add_fit_cases(std::vector<Case>& cases) {
  const std::vector<double> sizes = draws(parse_json(kSizes), 77, 1),
                            counts = draws(parse_json(kCounts), 150, 1);
  const auto add_models = [&](const Value& models, const Value& data) {
    for (const Value& model : models.entries()) {
      cases.emplace_back(Case{model.key}).call("fit", {{"model", model}, {"data", data}});
    }
  };
  add_models(parse_json(kModelsOfSizes), sizes);
  add_models(parse_json(kModelsOfCounts), counts);
  add_observations(cases, sizes);
  add_inference(cases, sizes, counts);

  Case& matching = cases.emplace_back(Case{"matching of moments"});
  for (const char* family : {"Gamma", "Weibull", "GEV", "LP3", "GeneralizedLogistic"}) {
    for (const char* method : {"lmom", "mom"}) {
      matching.call("estimate", {{"family", family}, {"method", method}, {"data", sizes}});
    }
  }

  const Value model = parse_json(kTwoParts);
  cases.emplace_back(Case{"fit from a start"})
      .call("fit", {{"model", model}, {"data", sizes}, {"start", build_law(parse_json(kSizes))}});
  std::vector<double> many = draws(parse_json(kSizes), 120'000, 2);
  cases.emplace_back(Case{"fit of a large sample"}).call("fit", {{"model", model}, {"data", many}});

  cases.emplace_back(Case{"fit to bins"})
      .call("fit", {{"model", parse_json(kOnePart)}, {"data", many}});
  const std::vector<double> some(many.begin(), many.begin() + 20'000);
  const Value intervals =
      Value::map({{"lower", some}, {"upper", mapped(some, [](double v) { return v + 1 / v; })}});
  cases.emplace_back(Case{"fit of many intervals"})
      .call("fit", {{"model", parse_json(kOnePart)}, {"data", intervals}});

  constexpr size_t kRecords = 40, kLength = 60;
  many.resize(kRecords * kLength);
  many[5] = kNaN, many[kLength] = kInf;  // one value to drop, and one record to fail
  cases.emplace_back(Case{"batch"})
      .call("fit_many",
            {{"model", model}, {"data", many}, {"sizes", std::vector<double>(kRecords, kLength)}},
            R"({"quantiles": [0.5, 0.99]})");
  many.resize(4 * kLength);
  cases.emplace_back(Case{"batch with a choice of models and intervals"})
      .call("fit_many",
            {{"model", std::vector{parse_json(kOnePart), model}},
             {"data", many},
             {"sizes", std::vector<double>(4, kLength)}},
            R"({"return_periods": [100], "level": 0.9, "replicates": 20})");
}

}  // namespace mixwell
