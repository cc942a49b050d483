#include "api/fit_record.hpp"
#include "api/report.hpp"
#include "composites/mixture.hpp"
#include "distribution/evaluate.hpp"
#include "distribution/flat.hpp"
#include "inference/count_classes.hpp"
#include "inference/goodness.hpp"

namespace mixwell {
namespace {

void add_sample_row(TextTable& table, const std::string& name, const Tally& sample,
                    const std::vector<double>& counts) {
  const CountSummary s = summarise_counts(sample.values, counts);
  s.size > 0 ? table.add(name, s.size, s.mean, s.variance, sqrt(s.variance), s.quartiles[0],
                         s.quartiles[1], s.quartiles[2], s.mode)
             : table.add(name, s.size);
}

std::string count_report(const Fitted& fit, const CountFit& counts) {
  const Tally& sample = counts.sample;
  const double n = kernels().sum(sample.weights.data(), sample.weights.size());
  TextTable likelihoods, samples, test;
  const auto add_likelihood = [&](const char* name, double value) {
    likelihoods.add(name, number_text(value, 10), value / n);
  };
  likelihoods.add("log-likelihood", "total", "per observation");
  add_likelihood("of the fit", counts.saturated_log_likelihood - counts.deviance / 2);
  add_likelihood("maximum possible (saturated)", counts.saturated_log_likelihood);
  samples.add("sample", "size", "mean", "variance", "sd", "q1", "median", "q3", "mode");
  add_sample_row(samples, "all", sample, sample.weights);
  if (const auto* mixture = dynamic_cast<const Mixture*>(fit.law.get())) {
    const CountClasses classes = split_counts(*mixture, sample);
    add_likelihood("for the optimal classification", classes.log_likelihood);
    add_likelihood("maximum possible for that", classes.saturated_log_likelihood);
    for (size_t k = 0; k < classes.counts.size(); ++k) {
      add_sample_row(samples, k < fit.model.size() ? text("component ", k + 1) : "extra zeros",
                     sample, classes.counts[k]);
    }
  }
  test.add("deviance", counts.deviance);
  test.add("chi-square", counts.chi_square);
  test.add("degrees of freedom", counts.degrees_of_freedom);
  test.add("p-value", counts.p_value);
  test.add("chi-square at a p-value of 0.05",
           Flat(*find_family("ChiSquared"), std::array{counts.degrees_of_freedom}).quantile(0.95));
  return "\n" + likelihoods.text() + "\n" + test.text() + "\n" + samples.text() +
         "\nFitted distribution: " + summarise(*fit.law);
}

}  // namespace

std::string fit_heading(const std::string& title, const Value& record) {
  const auto number = [&](const char* name) { return record[name].number(); };
  std::string report =
      text("Maximum-likelihood fit of ", title, " to ", counted(number("nobs"), "observation"));
  if (number("n_missing") > 0) report += text(" (", number("n_missing"), " missing dropped)");
  report += "\nStatus: " + record["status"].text() + "\n";
  for (const Value& note : record["notes"].items()) report += "  " + note.text() + "\n";
  return report;
}

TextTable criteria_table(const Value& record) {
  const auto number = [&](const char* name) { return record[name].number(); };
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
  return criteria;
}

std::string other_maxima_note(const Value& record) {
  const size_t others = record["local_maxima"].items().size();
  return others > 0 ? text("\nOther local maxima found: ", others, " (see local_maxima)\n") : "";
}

std::string summarise_fit(const Value& record) {
  const Fitted fit = fitted_from(record);
  const Model& model = fit.model;
  std::string report = fit_heading(model.title(), record);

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
  const char* caution =
      model.has_stepped_parameters() && !fit.boundary
          ? "Whole numbers, ends and knots have no standard errors; confint() gives intervals.\n"
          : "";
  report += "\n" + parameters.text() + caution + "\n" + criteria_table(record).text();
  if (const auto counts = count_fit(fit)) report += count_report(fit, *counts);
  return report + other_maxima_note(record);
}

}  // namespace mixwell
