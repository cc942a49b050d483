// What a chart of one variable is to show, and the charts that can be made of it.
#pragma once

#include <optional>

#include "charts/chart.hpp"
#include "inference/intervals.hpp"

namespace mixwell {

struct Subject {
  Law law;
  std::string label;
  std::optional<Fitted> fit;
};

// Laws, data, or both.
struct Scene {
  void observe(const Observations& rows);

  // Whether every law is one of counts, or without laws whether every value is a whole number.
  [[nodiscard]] bool has_counts() const;
  // Of the laws, as they could be observed in the data.
  [[nodiscard]] std::vector<Law> observable_laws() const;
  // The part of the variable's axis that matters: `limits`, or the data's, or the laws'.
  [[nodiscard]] View view(std::span<const Law> laws) const;
  [[nodiscard]] Axis axis(std::string label, const View& view) const;
  [[nodiscard]] size_t series(size_t subject) const { return first_series + subject; }

  std::vector<Subject> subjects;
  Observations data;
  std::optional<SampleLaw> sample;
  Array classes;  // empty, or the component of each row of the data

  std::string name = "Value";
  std::optional<Interval> limits;  // of the horizontal axis
  bool log = false;                // on the variable's axis
  bool components = true;          // of a lone mixture
  size_t bins = 0;
  std::vector<double> edges;
  size_t first_series = 0;
  std::optional<IntervalRequest> interval = IntervalRequest{0.95, Method::automatic, {199, 0}};
};

// The family with a few digits of its parameters, if there is room for those.
std::string label_of(const Distribution& law, size_t longest = 48);
std::string short_text(double x);
std::string percent_text(double share);

// The limits at which rows were censored, as marks at the heights y(x).
void mark_censoring(Chart& chart, const SampleLaw& sample, const std::function<double(double)>& y);

Chart density_chart(const Scene& scene);
Chart tail_chart(const Scene& scene, Function cdf_or_sf);
Chart hazard_chart(const Scene& scene);

// Without a law, against the standard normal, with a line through the quartiles.
Chart quantile_chart(const Scene& scene);
Chart probability_chart(const Scene& scene);
Chart frequency_chart(const Scene& scene);

// The differences of a criterion from its least value, for models in the order given.
Chart ranking_chart(const std::vector<std::string>& models, Points differences);

}  // namespace mixwell
