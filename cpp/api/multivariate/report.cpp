// Summaries of laws and fits of several variables.
#include "api/report.hpp"
#include "api/multivariate.hpp"
#include "multivariate/joint_mixture.hpp"

namespace mixwell {
namespace {

constexpr size_t kMostShown = 12;       // variables in a matrix or a title
constexpr size_t kMostWithErrors = 60;  // parameters in a fit's summary

std::string variable_table(const Joint& law, bool with_laws) {
  TextTable table;
  table.add("variable", "mean", "variance", "sd", "q1", "median", "q3", "mode",
            with_laws ? "law" : "");
  for (size_t j = 0; j < law.size(); ++j) {
    const Law margin = law.margin(j);
    const Moments m = margin->moments();
    table.add(law.variables.label(j), m.mean, m.variance * m.unit * m.unit, sd_of(m),
              margin->quantile(0.25), margin->quantile(0.5), margin->quantile(0.75), margin->mode(),
              with_laws ? title_of(*margin) : "");
  }
  return table.text();
}

std::string matrix_table(const Variables& variables, const char* heading, Points entries) {
  if (variables.size == 1 || variables.size > kMostShown) return "";
  TextTable table;
  for (size_t i = 0; i <= variables.size; ++i) {
    Names row{i == 0 ? heading : variables.label(i - 1)};
    for (size_t j = 0; j < variables.size; ++j) {
      row.push_back(i == 0 ? variables.label(j)
                           : TextTable::cell(entries[(i - 1) * variables.size + j]));
    }
    table.add_row(std::move(row));
  }
  return "\n" + table.text();
}

std::string part_report(const Joint& law) {
  const bool normal = law.family() == "MultivariateNormal";
  std::string report = variable_table(law, !normal && law.family() != "MultivariateMixture");
  if (normal)
    report +=
        matrix_table(law.variables, "correlation", correlation_of(law.covariance()).entries());
  if (law.family() == "GaussianCopula") {
    report += matrix_table(law.variables, "correlation of normal scores",
                           law.describe()["correlation"].numbers());
  }
  return report;
}

// The weight of the rows that each state is the likeliest source of.
std::string class_sizes(const JointMixture& mixture, const Table& table) {
  Vector sizes(mixture.weights().size());
  for (size_t first = 0; first < table.size(); first += kBlock) {
    const ColumnStore store = mixture.posterior(table.columns().rows(first, kBlock));
    const Columns shares = store;
    for (size_t i = 0; i < shares.size; ++i)
      sizes[likeliest(shares, sizes.size(), i)] += table.weights[first + i];
  }
  TextTable states;
  states.add("state", "weight", "rows classified to it");
  for (size_t k = 0; k < sizes.size(); ++k) states.add(text(k + 1), mixture.weights()[k], sizes[k]);
  return "\n" + states.text();
}

}  // namespace

std::string title_of(const Joint& law) {
  Names items;
  if (const auto* mixture = dynamic_cast<const JointMixture*>(&law)) {
    for (size_t k = 0; k < std::min(mixture->weights().size(), kMostShown); ++k) {
      items.push_back(
          text(number_text(mixture->weights()[k], 6), " * ", title_of(*mixture->components()[k])));
    }
    if (mixture->weights().size() > kMostShown) items.emplace_back("...");
  } else if (law.size() > kMostShown) {
    items = {text("<", law.size(), " variables>")};
  } else {
    for (size_t j = 0; j < law.size(); ++j)
      items.push_back(text(law.variables.label(j), "=", title_of(*law.margin(j))));
  }
  return text(law.family(), "(", joined(items), ")");
}

std::string summarise(const Joint& law) {
  std::string report =
      text(law.family(), " in ", counted(static_cast<double>(law.size()), "variable"), "\n",
           part_report(law));
  const auto* mixture = dynamic_cast<const JointMixture*>(&law);
  for (size_t k = 0; mixture && k < mixture->weights().size(); ++k) {
    const Joint& state = *mixture->components()[k];
    report += text("\nState ", k + 1, ": ", state.family(), ", weight ",
                   number_text(mixture->weights()[k], 6), "\n", part_report(state));
  }
  return report;
}

std::string summarise_joint_fit(const Value& record) {
  const JointFitted fit(record);
  std::string report = fit_heading(fit.model.title(), record);
  if (const std::vector<Named> parameters = fit.law->parameters();
      parameters.size() <= kMostWithErrors) {
    const Matrix covariance =
        parameter_covariance(fit.model, fit.table, fit.law, record["status"].text() == "boundary");
    TextTable table;
    table.add("parameter", "estimate", "std. error");
    for (size_t i = 0; i < parameters.size(); ++i) {
      const double error = sqrt(covariance(i, i));
      table.add(parameters[i].name, parameters[i].value,
                error == 0      ? "fixed"
                : is_nan(error) ? "none"
                                : TextTable::cell(error));
    }
    report += "\n" + table.text();
  }
  TextTable criteria = criteria_table(record);
  if (const auto saturated = fit.saturated_log_likelihood()) {
    criteria.add("maximum possible log-likelihood", number_text(*saturated, 10));
    criteria.add("deviance", 2 * (*saturated - record["log_likelihood"].number()));
  }
  report += "\n" + criteria.text();
  if (const auto* mixture = dynamic_cast<const JointMixture*>(fit.law.get()))
    report += class_sizes(*mixture, fit.table);
  return text(report, "\nFitted distribution: ", summarise(*fit.law), other_maxima_note(record));
}

}  // namespace mixwell
