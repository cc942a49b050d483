// The cdf, the survival function and the hazard.
#include "charts/scene.hpp"

namespace mixwell {
namespace {

Axis horizontal_axis(const Scene& scene, std::span<const Law> laws) {
  View view = scene.view(laws);
  if (scene.limits) return scene.axis(scene.name, view);
  if (scene.has_counts() && !view.log) view = {view.lower - 0.5, view.upper + 0.5};
  return scene.axis(scene.name, view.padded(0.04));
}

// Upright at a value, and slanting across an interval, within which the data tell nothing.
Curve sample_steps(const SampleLaw& sample, const View& view, bool upper) {
  Curve steps;
  const View wide = view.padded(0.1);
  const auto add = [&](double x, double p) {
    steps.x.push_back(min(max(x, wide.lower), wide.upper));
    steps.y.push_back(upper ? 1 - p : p);
  };
  steps.x.reserve(2 * sample.size() + 2), steps.y.reserve(2 * sample.size() + 2);
  if (sample.lower[0] > -kInf) add(-kInf, 0);
  for (size_t i = 0; i < sample.size(); ++i) {
    if (sample.lower[i] > -kInf) add(sample.lower[i], sample.below(i));
    if (sample.upper[i] < kInf) add(sample.upper[i], sample.cdf[i]);
  }
  if (sample.upper.back() < kInf) add(kInf, 1);
  return thinned(steps, view);
}

}  // namespace

Chart tail_chart(const Scene& scene, Function cdf_or_sf) {
  const bool upper = cdf_or_sf == Function::sf;
  const std::vector<Law> laws = scene.observable_laws();
  Chart chart{upper ? "Survival function" : "Distribution function",
              horizontal_axis(scene, laws),
              {upper ? "Probability of exceeding" : "Cumulative probability", {-0.02, 1.02}}};
  chart.y.may_grow = false;
  if (const auto& sample = scene.sample) {
    chart.add(Shape::line, Meaning::data, kNoSeries, laws.empty() ? "" : "Data",
              sample_steps(*sample, chart.x.view, upper));
    mark_censoring(chart, *sample,
                   [&](double x) { return upper ? 1 - sample->cdf_at(x) : sample->cdf_at(x); });
  }
  for (size_t i = 0; i < laws.size(); ++i) {
    chart.add(Shape::line, Meaning::law, scene.series(i), scene.subjects[i].label,
              trace(*laws[i], cdf_or_sf, chart.x.view));
  }
  return chart;
}

Chart hazard_chart(const Scene& scene) {
  require(!scene.subjects.empty(), "a hazard plot needs a distribution or a fit");
  Chart chart{"Hazard", horizontal_axis(scene, scene.observable_laws())};
  double peak = 0, inner_peak = 0;
  for (size_t i = 0; i < scene.subjects.size(); ++i) {
    const Distribution& law = *scene.subjects[i].law;
    // The hazard may be infinite at either end of the support, and is so beyond it.
    View view = chart.x.view;
    view.upper = max(min(view.upper, law.support.upper), next_up(view.lower));
    const View inner = View{max(view.lower, law.support.lower), view.upper, view.log}.padded(-0.02);
    const Curve curve = law.has_density ? trace(law, Function::hazard, view)
                                        : at_atoms(law, Function::hazard, view);
    for (size_t j = 0; j < curve.x.size(); ++j) {
      peak = max(peak, curve.y[j]);
      if (inner.holds(curve.x[j]) || !law.has_density) inner_peak = max(inner_peak, curve.y[j]);
    }
    chart.add(Shape::line, Meaning::law, scene.series(i), scene.subjects[i].label, curve).marked =
        !law.has_density && curve.x.size() <= 80;
  }
  const double top = peak > 2 * inner_peak && inner_peak > 0 ? inner_peak : peak;
  chart.y = {"Hazard", {0, top > 0 ? 1.06 * top : 1}};
  return chart;
}

}  // namespace mixwell
