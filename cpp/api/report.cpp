#include "api/report.hpp"

#include <algorithm>

#include "composites/mixture.hpp"
#include "distribution/summaries.hpp"

namespace mixwell {
namespace {

constexpr size_t kMostShown = 12;  // components in a summary

std::string title_of_value(const Value& value) {
  if (const auto* flag = value.get<bool>()) return *flag ? "True" : "False";
  if (const auto* words = value.get<std::string>()) return "'" + *words + "'";
  if (const auto* handle = value.get<Value::Handle>())
    return title_of(dynamic_cast<const Distribution&>(**handle));
  std::vector<std::string> items;
  if (const auto* array = value.get<Array>()) {
    if (array->size() > kMostShown) return text("<", array->size(), " values>");
    for (const double x : *array) items.push_back(number_text(x, 6));
  } else if (const auto* list = value.get<Value::List>()) {
    if (list->size() > kMostShown) return text("<", list->size(), " distributions>");
    std::ranges::transform(*list, back_inserter(items), title_of_value);
  } else {
    return number_text(value.number(), 6);
  }
  return "[" + joined(items) + "]";
}

std::string component_table(const Distribution& law, Points weights) {
  TextTable table;
  table.add("component", weights.empty() ? "" : "weight", "mean", "variance", "sd", "q1", "median",
            "q3", "mode");
  std::string titles;
  for (size_t k = 0; k < law.parts().size(); ++k) {
    const Distribution& part = *law.parts()[k];
    const Moments m = part.moments();
    titles += text("  ", k + 1, ": ", title_of(part), "\n");
    table.add(text(k + 1), weights.empty() ? "" : number_text(weights[k], 6), m.mean,
              m.variance * m.unit * m.unit, sd_of(m), part.quantile(0.25), part.quantile(0.5),
              part.quantile(0.75), part.mode());
  }
  return "\nComponents\n" + titles + "\n" + table.text();
}

std::string distance_table(const Distribution& mixture) {
  const size_t n = mixture.parts().size();
  const std::vector<double> distances = component_distances(mixture);
  TextTable table;
  for (size_t i = 0; i <= n; ++i) {
    std::vector<std::string> row{i == 0 ? "" : text(i)};
    for (size_t j = 0; j < n; ++j)
      row.push_back(i == 0 ? text(j + 1) : TextTable::cell(distances[(i - 1) * n + j]));
    table.add_row(std::move(row));
  }
  return "\nDistances between components (total variation)\n" + table.text();
}

}  // namespace

std::string TextTable::text() const {
  std::vector<size_t> widths;
  for (const auto& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t j = 0; j < row.size(); ++j) widths[j] = std::max(widths[j], row[j].size());
  }
  std::string result;
  for (const auto& row : rows_) {
    for (size_t j = 0; j < row.size(); ++j) {
      const std::string padding(widths[j] - row[j].size(), ' ');
      if (widths[j] > 0) result += "  " + (j == 0 ? row[j] + padding : padding + row[j]);
    }
    result.erase(result.find_last_not_of(' ') + 1);
    result += '\n';
  }
  return result;
}

std::string title_of(const Distribution& law) {
  std::vector<std::string> items;
  const Value description = law.describe();
  const bool by_name =
      !description.find("parameters").is_null() && law.parameters().size() <= kMostShown;
  for (const Value& entry : description.entries()) {
    if (!by_name && entry.key != "family") items.push_back(entry.key + "=" + title_of_value(entry));
  }
  for (const auto& [name, value] : by_name ? law.parameters() : std::vector<Named>())
    items.push_back(name + "=" + number_text(value, 6));
  const std::string inside = joined(items);
  return text(law.family(), "(", std::string_view(inside).substr(0, 600),
              inside.size() > 600 ? "...)" : ")");
}

std::string summarise(const Distribution& law) {
  const Moments m = law.moments();
  const Value description = law.describe();
  const bool listed = !description.find("components").is_null() && law.parts().size() <= kMostShown;
  const bool mixture = law.family() == "Mixture";
  TextTable table;
  table.add("mean", m.mean);
  table.add("variance", m.variance * m.unit * m.unit);
  table.add("standard deviation", sd_of(m));
  table.add("skewness", m.skewness + 0.0);
  table.add("kurtosis (3 for a normal)", m.kurtosis);
  table.add("minimum", law.support.lower);
  table.add("lower quartile", law.quantile(0.25));
  table.add("median", law.quantile(0.5));
  table.add("upper quartile", law.quantile(0.75));
  table.add("maximum", law.support.upper);
  table.add("mode", law.mode());
  table.add("mean absolute deviation", mean_absolute_deviation(law));
  if (law.support.lower >= 0 && m.mean > 0 && m.mean < kInf) {
    table.add("concentration (Gini)", law.linear_moments().l2 / m.mean);
  }
  table.add("entropy (nats)", law.entropy() + 0.0);
  if (const Value& zero = description.find("zero_weight"); !zero.is_null())
    table.add("zero weight", zero.number());
  std::string report = (listed ? text(law.family(), " of ",
                                      counted(static_cast<double>(law.parts().size()), "component"))
                               : title_of(law)) +
                       "\n" + table.text();
  if (listed) report += component_table(law, mixture ? description["weights"].numbers() : Array());
  if (listed && mixture && law.parts().size() > 1) report += distance_table(law);
  return report;
}

}  // namespace mixwell
