#include "charts/scene.hpp"

#include <algorithm>

#include "distribution/flat.hpp"
#include "distribution/summaries.hpp"

namespace mixwell {

void Scene::observe(const Observations& rows) { data = rows, sample.emplace(rows); }

bool Scene::has_counts() const {
  if (!subjects.empty())
    return std::ranges::all_of(subjects, [](const Subject& s) { return is_counts(*s.law); });
  return std::ranges::all_of(sample->upper, [](double x) { return floor(x) == x; }) &&
         !sample->grouped && sample->range.upper - sample->range.lower < 30;
}

std::vector<Law> Scene::observable_laws() const {
  std::vector<Law> laws;
  for (const Subject& subject : subjects)
    laws.push_back(sample ? observable(subject.law, *sample) : subject.law);
  return laws;
}

View Scene::view(std::span<const Law> laws) const {
  if (limits) return {limits->lower, limits->upper, log};
  if (sample) return view_of(*sample, laws, log);
  View all{kInf, -kInf, log};
  for (const Law& law : laws) all = all.joined(view_of(*law, log));
  return all;
}

Axis Scene::axis(std::string label, const View& view) const {
  return has_counts() ? whole_axis(std::move(label), view) : Axis{std::move(label), view};
}

std::string short_text(double x) {
  return number_text(abs(x) >= 100 && abs(x) < 1e7 ? floor(x + 0.5) : x, 3);
}

std::string label_of(const Distribution& law, size_t longest) {
  if (!dynamic_cast<const Flat*>(&law)) return law.family();
  std::vector<std::string> values;
  for (const auto& [name, value] : law.parameters()) {
    if (value != 0 || name != "shift") values.push_back(name + "=" + short_text(value));
  }
  const std::string label = text(law.family(), "(", joined(values), ")");
  return label.size() <= longest ? label : law.family();
}

std::string percent_text(double share) {
  const double percent = 100 * share;
  return number_text(percent, percent > 99.9 ? 6 : percent > 97 ? 3 : 2) + "%";
}

void mark_censoring(Chart& chart, const SampleLaw& sample, const std::function<double(double)>& y) {
  for (const bool right : {false, true}) {
    Curve marks;
    for (const double x : (right ? sample.right_censored : sample.left_censored).values) {
      const View& view = chart.x.view;
      if (view.holds(x) && (marks.x.empty() || view.place(x) - view.place(marks.x.back()) > 0.004))
        marks.x.push_back(x), marks.y.push_back(y(x));
    }
    chart.add(Shape::points, right ? Meaning::right_censored : Meaning::left_censored, kNoSeries,
              right ? "Right-censored" : "Left-censored", std::move(marks));
  }
}

Chart ranking_chart(const std::vector<std::string>& models, Points differences) {
  const auto count = static_cast<double>(models.size());
  const double worst = max(std::ranges::max(differences), 1.0);
  Chart chart{"Ranking",
              {"Excess of the criterion over the best", {-0.02 * worst, 1.04 * worst}},
              {"", {0.4, count + 0.6}}};
  Curve places;
  for (size_t i = 0; i < models.size(); ++i) {
    const double y = count - static_cast<double>(i);
    chart.add(Shape::line, Meaning::reference, kNoSeries, "", {{0, differences[i]}, {y, y}});
    places.x.push_back(differences[i]), places.y.push_back(y);
  }
  chart.y.ticks = places.y, chart.y.tick_labels = models;
  chart.add(Shape::points, Meaning::law, 0, "", std::move(places)).sizes.assign(models.size(), 1.5);
  return chart;
}

}  // namespace mixwell
