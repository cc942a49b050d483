#include <algorithm>

#include "api/fit_record.hpp"
#include "api/operations.hpp"
#include "api/report.hpp"
#include "distribution/categorical.hpp"
#include "fit/matching.hpp"

namespace mixwell {
namespace {

Value fit(const Value& arguments) {
  FitOptions options{arguments.find("start")};
  if (const Value& most = arguments.find("max_iterations"); !most.is_null()) {
    options.iterations = static_cast<int>(most.integer(1, 1'000'000));
  }
  const Observations data = Observations::read(arguments["data"]);
  const Value model = sized_for(arguments["model"], data);
  return fit_record(fit_mle(Model::read(model), data, options), model);
}

Value estimate(const Value& arguments) {
  constexpr std::array<std::string_view, 3> kMethods{"mle", "lmom", "mom"};
  const size_t method = arguments["method"].choice(kMethods);
  if (same_ignoring_case(arguments["family"].text(), Categorical::kName)) {
    require(method == 0, "moments do not determine a Categorical; use method='mle'");
    return observed_shares(Observations::read(arguments["data"]));
  }
  const auto models = Model::read(
      Value::map({{"kind", "univariate"}, {"families", std::vector{arguments["family"]}}}));
  const Observations data = Observations::read(arguments["data"]);
  if (method == 0) return fit_mle(models, data).law;
  require(models.size() == 1, "only method='mle' can choose among count families; name one");
  return match_moments(models[0], data, method == 1);
}

Value linear_moments_of_sample(const Value& arguments) {
  const auto [l1, l2, t3, t4] = sample_linear_moments(Observations::read(arguments["data"]));
  std::vector values{l1, l2, t3, t4};
  return kernels().normalise(values.data(), values.size()), values;  // the sign of NaN varies
}

// Checks a description, and gives the names of its parameters. Data size a Categorical.
Value model_names(const Value& arguments) {
  Model model = Model::read(arguments["model"])[0];
  require(model.conflict.empty(), model.conflict);
  if (const Value& data = arguments.find("data"); model.categorical && !data.is_null())
    model = Model::read(sized_for(arguments["model"], Observations::read(data)))[0];
  return model.names();
}

// Of several candidate models, the first for which every parameter has a number.
Value model_distribution(const Value& arguments) {
  const Value& given = arguments["parameters"];
  std::vector<Model> models = Model::read(arguments["model"]);
  if (models[0].categorical) {
    size_t classes = given.get<Value::Map>() ? 1 : given.numbers().size();
    while (given.get<Value::Map>() && !given.find(text("p_", classes)).is_null()) ++classes;
    models = Model::read(with_classes(arguments["model"], classes));
  }
  const Model* chosen = models.data();
  if (!given.get<Value::Map>()) return chosen->distribution(chosen->unflatten(given.numbers()));
  for (const Model& model : models) {
    const auto is_given = [&](const std::string& name) {
      return !is_nan(given.find(name).number_or(kNaN));
    };
    if (std::ranges::all_of(model.names(), is_given)) chosen = &model;
  }
  // Held values may be left out.
  std::vector<double> values = chosen->flatten(chosen->held());
  const std::vector<std::string> names = chosen->names();
  for (size_t i = 0; i < names.size(); ++i) {
    values[i] = given.find(names[i]).number_or(values[i]);
    require(!is_nan(values[i]), "there is no value for ", names[i], "; the model needs ",
            joined(names));
  }
  return chosen->distribution(chosen->unflatten(values));
}

constexpr Operation kOperations[] = {
    {"fit", fit},
    {"estimate", estimate},
    {"sample_linear_moments", linear_moments_of_sample},
    {"fit_summary", [](const Value& a) { return Value(summarise_fit(a["fit"])); }},
    {"model_names", model_names},
    {"model_distribution", model_distribution},
    {"count_rows", [](const Value& a) { return Value(Observations::read(a["data"]).size()); }},
};
const Operations kKnown(kOperations);

}  // namespace

}  // namespace mixwell
