#include "api/fit_record.hpp"

namespace mixwell {
namespace {

Value by_name(const std::vector<std::string>& names, Points values) {
  Value map = Value::map();
  std::get<Value::Map>(map.content).reserve(names.size());
  for (size_t i = 0; i < names.size(); ++i) map.add(names[i], values[i]);
  return map;
}

Estimate estimate_from(const Model& model, const Value& parameters) {
  std::vector<double> values;
  for (const std::string& name : model.names()) values.push_back(parameters[name].number());
  return model.unflatten(values);
}

}  // namespace

Value fit_record(const Fit& fit, Value description) {
  const Model& model = fit.model;
  const std::vector<std::string> names = model.names();
  if (description.find("chosen").is_null()) {
    std::vector<const char*> chosen;
    for (const Component& component : model.components) chosen.push_back(component.family->name);
    description.add("chosen", chosen);
  }
  Value others;
  for (auto& list = others.content.emplace<Value::List>(); const Peak& peak : fit.others) {
    list.push_back(Value::map(
        {{"log_likelihood", peak.value}, {"score", peak.score}, {"admissible", peak.admissible}}));
    list.back().add("parameters", by_name(names, model.flatten(peak.estimate)));
  }
  Value record = Value::map({{"status", fit.status()},
                             {"notes", fit.notes},
                             {"log_likelihood", fit.log_likelihood},
                             {"score", fit.score},
                             {"admissible", fit.admissible},
                             {"nobs", fit.nobs},
                             {"n_missing", fit.missing},
                             {"n_free", fit.n_free},
                             {"aic", fit.criteria.aic},
                             {"aicc", fit.criteria.aicc},
                             {"bic", fit.criteria.bic},
                             {"bicc", fit.criteria.bicc},
                             {"icl", fit.criteria.icl},
                             {"covariance", fit.covariance.entries()},
                             {"distribution", fit.law}});
  record.add("model", std::move(description)).add("local_maxima", std::move(others));
  record.add("parameters", by_name(names, model.flatten(fit.estimate)))
      .add("standard_errors", by_name(names, fit.errors));
  return record;
}

Fitted fitted_from(const Value& record) {
  Fitted fit{Model::read(record["model"])[0]};
  fit.estimate = estimate_from(fit.model, record["parameters"]);
  fit.data = Observations::read(record["data"]).without_missing();
  fit.law = fit.model.distribution(fit.estimate);
  fit.boundary = record["status"].text() != "converged";
  return fit;
}

Value restore_fit_record(const Value& saved) {
  const Fitted fitted = fitted_from(saved);
  const size_t size = fitted.model.names().size();
  estimate_from(fitted.model, saved["standard_errors"]);
  require(saved["covariance"].numbers().size() == size * size, "the covariance must have ",
          size * size, " entries");
  for (const char* name : {"log_likelihood", "score", "nobs", "n_missing", "n_free", "aic", "aicc",
                           "bic", "bicc", "icl"}) {
    static_cast<void>(saved[name].number());
  }
  static_cast<void>(saved["admissible"].flag());
  for (const Value& note : saved["notes"].items()) static_cast<void>(note.text());
  for (const Value& other : saved["local_maxima"].items()) {
    estimate_from(fitted.model, other["parameters"]);
    static_cast<void>(other["log_likelihood"].number() + other["score"].number()),
        static_cast<void>(other["admissible"].flag());
  }

  Value record = Value::map({{"distribution", fitted.law}});
  for (const Value& entry : saved.entries()) {
    if (entry.key != "distribution") record.add(entry.key, entry);
  }
  return record;
}

}  // namespace mixwell
