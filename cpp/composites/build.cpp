#include "composites/build.hpp"

#include "composites/affine.hpp"
#include "composites/empirical.hpp"
#include "composites/kernel_density.hpp"
#include "composites/mixture.hpp"
#include "composites/spliced.hpp"
#include "composites/sums.hpp"
#include "composites/truncated.hpp"
#include "distribution/categorical.hpp"
#include "distribution/flat.hpp"
#include "multivariate/correlated_risks.hpp"
#include "multivariate/normal_scores.hpp"

namespace mixwell {
namespace {

std::vector<Law> build_laws(const Value& list) {
  std::vector<Law> laws;
  for (const Value& item : list.items()) laws.push_back(build_law(item));
  return laws;
}

Law truncated(const Value& d) {
  return std::make_shared<Truncated>(build_law(d["parent"]), d.find("min").number_or(-kInf),
                                     d.find("max").number_or(kInf));
}

Law mixture(const Value& d) {
  const bool inflated = d.find("zero_inflated").flag_or(false);
  const double zero_weight = d.find("zero_weight").number_or(0);
  require(!is_nan(zero_weight), "zero_weight must be from 0 to 1, not nan");
  require(inflated || zero_weight == 0, "zero_weight applies only with zero_inflated=True");
  return std::make_shared<Mixture>(build_laws(d["components"]), d["weights"].numbers().copy(),
                                   inflated ? zero_weight + 0.0 : kNaN);
}

Law competing_risks(const Value& d) {
  return build_competing_risks(build_laws(d["components"]), d);
}

Law conditional(const Value& d) {
  return copula_conditional(build_law(d["parent"]), d["score_mean"].number(),
                            d["score_sd"].number());
}

Law convolution(const Value& d) {
  return std::make_shared<Convolution>(build_laws(d["components"]));
}

Law compound(const Value& d) {
  return std::make_shared<Compound>(build_law(d["count"]), build_law(d["term"]));
}

Law spliced(const Value& d) {
  const Value& weight = d.find("tail_weight");
  require(!is_nan(weight.number_or(0)), "tail_weight must be from 0 to 1, not nan");
  return std::make_shared<Spliced>(build_law(d["body"]), build_law(d["tail"]),
                                   d["threshold"].number(), weight.number_or(kNaN));
}

Law affine_map(const Value& d) {
  return shifted_and_scaled(build_law(d["parent"]), d["shift"].number(), d["scale"].number(),
                            d.find("divisor").number_or(1));
}

template <class T>
Law from_description(const Value& d) {
  return std::make_shared<T>(d);
}

struct Composite {
  const char *name, *constructor;
  Law (*build)(const Value&);
};

constexpr Composite kComposites[] = {
    {"TruncatedDistribution", "dist_truncated()", truncated},
    {"Mixture", "dist_mixture()", mixture},
    {"CompetingRisks", "dist_competing_risks()", competing_risks},
    {"Empirical", "dist_empirical()", from_description<Empirical>},
    {"KernelDensity", "dist_kde()", from_description<KernelDensity>},
    {"Convolution", "dist_convolution()", convolution},
    {"Compound", "dist_compound()", compound},
    {"Spliced", "dist_spliced()", spliced},
    {"Affine", "arithmetic such as 2 * d + 1", affine_map},
    {"CopulaConditional", "dist_gaussian_copula().conditional()", conditional},
};

const Composite* find_composite(std::string_view name) {
  for (const Composite& composite : kComposites) {
    if (same_ignoring_case(name, composite.name)) return &composite;
  }
  return nullptr;
}

}  // namespace

const Family& flat_family(const Value& name) {
  if (!name.get<std::string>()) refuse("a family is given by its name, such as 'Normal'");
  if (const Family* family = find_family(name.text())) return *family;
  if (const Composite* composite = find_composite(name.text())) {
    refuse("'", composite->name, "' has no flat parameter vector; use ", composite->constructor);
  }
  require(
      !same_ignoring_case(name.text(), Categorical::kName),
      "a Categorical can only be fitted alone: beside another part it would absorb all the data");
  std::vector<const char*> names{Categorical::kName};
  for (const Family* family : families()) names.push_back(family->name);
  refuse("there is no family '", name.text().substr(0, 60), "'; choose from ", joined(names));
}

Law build_law(const Value& description) {
  if (const auto* handle = description.get<Value::Handle>()) {
    if (Law law = std::dynamic_pointer_cast<const Distribution>(*handle)) return law;
  }
  if (!description.get<Value::Map>()) description.refuse_as("a distribution of one variable");
  const Value& name = description["family"];
  if (description.find("parameters").is_null()) {
    if (const Composite* composite = find_composite(name.text()))
      return composite->build(description);
  }
  if (name.get<std::string>() && same_ignoring_case(name.text(), Categorical::kName)) {
    return std::make_shared<Categorical>(read_probabilities(description["parameters"]));
  }
  const Family& family = flat_family(name);
  return std::make_shared<Flat>(family, read_parameters(family, description["parameters"]));
}

std::vector<std::string> composite_names() {
  std::vector<std::string> names;
  for (const Composite& composite : kComposites) names.emplace_back(composite.name);
  return names;
}

}  // namespace mixwell
