// The operations on models and fits of several variables. A fit is a plain record, to which the
// front end adds the data.
#include <algorithm>

#include "api/multivariate.hpp"
#include "base/threads.hpp"
#include "inference/compare.hpp"
#include "inference/goodness.hpp"
#include "inference/intervals.hpp"

namespace mixwell {
namespace {

Value maximum_record(const JointFit::Maximum& maximum) {
  return Value::map({{"distribution", maximum.law},
                     {"log_likelihood", maximum.log_likelihood},
                     {"score", maximum.score},
                     {"admissible", maximum.admissible}});
}

Value record_of(const JointFit& fit, const JointModel& model) {
  std::vector<Value> others;
  std::ranges::transform(fit.others, back_inserter(others), maximum_record);
  const auto [aic, aicc, bic, bicc, icl] = fit.criteria;
  Value record = maximum_record(fit.best);
  record.add("status", fit.boundary ? "boundary" : "converged").add("notes", fit.notes);
  record.add("nobs", fit.total).add("n_missing", fit.missing).add("n_free", fit.n_free);
  record.add("aic", aic).add("aicc", aicc).add("bic", bic).add("bicc", bicc).add("icl", icl);
  return record.add("model", model.description).add("local_maxima", others);
}

Value fit(const Value& arguments) {
  const JointModel model(arguments["model"]);
  const Value &start = arguments.find("start"), &most = arguments.find("max_iterations");
  const int iterations =
      most.is_null() ? kJointIterations : static_cast<int>(most.integer(1, 1'000'000));
  const Cases cases(arguments["data"]);
  const JointLaw from = start.is_null() ? nullptr : build_joint(start);
  const auto closed = from ? std::nullopt : fit_one_normal(model, cases);
  return record_of(
      closed ? *closed : fit_joint(model, Table(cases, model.drop_missing), from, iterations),
      model);
}

// Fits each of the `models`, or else of the usual candidates, and ranks them: the best first and
// failures last.
Value compare_models(const Value& arguments) {
  const Cases cases(arguments["data"]);
  const Value& given = arguments.find("models");
  const std::vector<Value> descriptions =
      given.is_null() ? JointModel::candidates(arguments, cases.variables.size) : given.items();
  require(!descriptions.empty(), "there are no models to compare");
  const std::vector<JointModel> models(descriptions.begin(), descriptions.end());
  const std::string_view criterion = kCriteria[arguments["criterion"].choice(kCriteria)];
  const Table table{cases, models[0].drop_missing};
  std::vector<Value> outcomes(models.size());
  parallel_for(models.size(), [&](size_t i) {
    try {
      const auto closed = fit_one_normal(models[i], cases);
      outcomes[i] = record_of(
          closed ? *closed : fit_joint(models[i], table, nullptr, kJointIterations), models[i]);
    } catch (const Error& error) {
      outcomes[i] = Value::map({{"status", status_of(error.failure)},
                                {"notes", Names{error.what()}},
                                {"model", models[i].description}});
    }
  });
  const auto height = [&](const Value& record) {
    return record.find(criterion).is_null() ? kInf : min(record[criterion].number(), kHuge);
  };
  const auto message = [](const Value& record) {
    Names notes;
    for (const Value& note : record["notes"].items()) notes.push_back(note.text());
    return joined(notes, "; ");
  };
  std::ranges::stable_sort(outcomes, {}, height);
  require(height(outcomes[0]) < kInf, "no candidate could be fitted: ", message(outcomes[0]));
  const auto delta = [&](const Value& record) { return height(record) - height(outcomes[0]); };
  double total = 0;
  for (const Value& record : outcomes) total += exp(-0.5 * delta(record));
  std::vector<Value> rows, fits;
  for (const Value& record : outcomes) {
    const JointModel model(record["model"]);
    const bool fitted = height(record) < kInf;
    Value& row =
        rows.emplace_back(Value::map({{"model", model.title()}, {"components", model.count}}));
    for (const char* name : {"n_free", "log_likelihood", "aic", "aicc", "bic", "bicc", "icl"}) {
      row.add(name, fitted ? record[name] : kNaN);
    }
    row.add("delta", fitted ? delta(record) : kNaN);
    row.add("akaike_weight", fitted ? exp(-0.5 * delta(record)) / total : kNaN);
    row.add("status", record["status"]).add("message", message(record));
    if (fitted) fits.push_back(record);
  }
  return Value::map({{"rows", rows}, {"fits", fits}});
}

Value covariance(const Value& arguments) {
  const auto [model, table, law] = JointFitted(arguments["fit"]);
  const Matrix matrix =
      parameter_covariance(model, table, law, arguments["fit"]["status"].text() == "boundary");
  Vector entries = matrix.entries(), errors;
  kernels().normalise(entries.data(), entries.size());
  for (size_t i = 0; i < matrix.size(); ++i) errors.push_back(sqrt(entries[i * matrix.size() + i]));
  return Value::map({{"covariance", entries}, {"errors", errors}});
}

// Symmetric about the estimates, from standard errors that the caller has kept.
Value intervals(const Value& arguments) {
  const double level = arguments["level"].number();
  check_level(level);
  const std::vector<Named> parameters = build_joint(arguments["distribution"])->parameters();
  const Array errors = arguments["errors"].numbers();
  require(errors.size() == parameters.size(), "each parameter needs one standard error");
  const double z = -probit((1 - level) / 2);
  Vector lower, upper;
  for (size_t i = 0; i < errors.size(); ++i) {
    lower.push_back(parameters[i].value - z * errors[i]),
        upper.push_back(parameters[i].value + z * errors[i]);
  }
  return Value::map(
      {{"lower", lower}, {"upper", upper}, {"method", "delta"}, {"replicates", 0}, {"failed", 0}});
}

Value goodness(const Value& arguments) {
  const JointFitted fit(arguments["fit"]);
  Value result = Value::map();
  if (const auto saturated = fit.saturated_log_likelihood()) {
    result.add("deviance", 2 * (*saturated - arguments["fit"]["log_likelihood"].number()));
    result.add("saturated_log_likelihood", *saturated);
  }
  for (size_t j = 0; j < fit.table.width(); ++j) {
    const Discrepancy found = discrepancy(*fit.law->margin(j), fit.table.column(j));
    result.add(fit.table.variables.suffixed("quantile_rmse", j), found.quantile_rmse);
    result.add(fit.table.variables.suffixed("kolmogorov_smirnov", j), found.kolmogorov_smirnov);
  }
  return result;
}

Value model_names(const Value& arguments) {
  return JointModel(arguments["model"]).parameter_names(Cases(arguments["data"]).variables);
}

Value model_distribution(const Value& arguments) {
  return JointModel(arguments["model"])
      .distribution(Cases(arguments["data"]).variables, arguments["parameters"].numbers());
}

}  // namespace

JointFitted::JointFitted(const Value& record)
    : model(record["model"]),
      table(Cases(record["data"]), model.drop_missing),
      law(build_joint(record["distribution"])) {
  require(
      law->size() == table.width() && model.is_mixture == (law->family() == "MultivariateMixture"),
      "the fit's distribution does not belong to its model and data");
}

std::optional<double> JointFitted::saturated_log_likelihood() const {
  for (size_t j = 0; j < law->size(); ++j) {
    if (law->margin(j)->has_density) return {};
  }
  Vector terms;
  for (const double w : Points(table.weights).first(table.size()))
    terms.push_back(w * log(w / table.total));
  return kernels().sum(terms.data(), terms.size());
}

Value restore_joint_fit(const Value& saved) {
  const auto maximum_from = [](const Value& record) {
    return JointFit::Maximum{build_joint(record["distribution"]), record["log_likelihood"].number(),
                             record["score"].number(), record["admissible"].flag()};
  };
  const JointFitted checked(saved);
  JointFit fit{maximum_from(saved)};
  std::ranges::transform(saved["local_maxima"].items(), back_inserter(fit.others), maximum_from);
  for (const Value& note : saved["notes"].items()) fit.notes.push_back(note.text());
  fit.boundary = saved["status"].text() == "boundary";
  fit.n_free = static_cast<int>(saved["n_free"].integer(0, INT32_MAX));
  fit.total = saved["nobs"].number(), fit.missing = checked.table.missing;
  fit.criteria = {saved["aic"].number(), saved["aicc"].number(), saved["bic"].number(),
                  saved["bicc"].number(), saved["icl"].number()};
  return record_of(fit, checked.model).add("data", saved["data"]);
}

namespace {

constexpr Operation kOperations[] = {
    {"joint_model", [](const Value& a) { return Value(JointModel(a["model"]).title()); }},
    {"is_joint_mixture",
     [](const Value& a) {
       return Value(std::ranges::any_of(a["families"].items(), JointModel::is_component));
     }},
    {"joint_model_names", model_names},
    {"joint_model_distribution", model_distribution},
    {"joint_fit", fit},
    {"joint_compare", compare_models},
    {"joint_fit_covariance", covariance},
    {"joint_intervals", intervals},
    {"joint_goodness_of_fit", goodness},
    {"joint_fit_summary", [](const Value& a) { return Value(summarise_joint_fit(a["fit"])); }},
};
const Operations kKnown(kOperations);

}  // namespace

}  // namespace mixwell
