#include "api/fit_record.hpp"
#include "api/report.hpp"

namespace mixwell {

std::string summarise_fit(const Value& record) {
  const auto [model, estimate] = Fitted(record);
  const auto number = [&](const char* name) { return record[name].number(); };
  std::string report = text("Maximum-likelihood fit of ", model.title(), " to ",
                            counted(number("nobs"), "observation"));
  if (number("n_missing") > 0) report += text(" (", number("n_missing"), " missing dropped)");
  report += "\nStatus: " + record["status"].text() + "\n";
  for (const Value& note : record["notes"].items()) report += "  " + note.text() + "\n";

  TextTable parameters;
  parameters.add("parameter", "estimate", "std. error");
  const std::vector<double> held = model.flatten(model.held());
  for (size_t i = 0; const std::string& name : model.names()) {
    const double error = record["standard_errors"][name].number();
    parameters.add(name, record["parameters"][name].number(),
                   !is_nan(held[i++]) ? "fixed"
                   : is_nan(error)    ? "none"
                                      : TextTable::cell(error));
  }
  TextTable criteria;
  criteria.add("log-likelihood", number_text(number("log_likelihood"), 10));
  criteria.add("free parameters", number("n_free"));
  for (const auto& [label, name] : {std::pair{"AIC", "aic"},
                                    {"AICc", "aicc"},
                                    {"BIC", "bic"},
                                    {"BICc", "bicc"},
                                    {"ICL", "icl"}}) {
    criteria.add(label, number_text(number(name), 10));
  }
  report += "\n" + parameters.text() + "\n" + criteria.text();
  if (const size_t others = record["local_maxima"].items().size(); others > 0) {
    report += text("\nOther local maxima found: ", others, " (see local_maxima)\n");
  }
  return report;
}

}  // namespace mixwell
