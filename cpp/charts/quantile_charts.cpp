// Charts of plotting positions: Q-Q, P-P and the frequency curve.
#include <algorithm>

#include "charts/positions.hpp"
#include "charts/scene.hpp"
#include "distribution/flat.hpp"
#include "inference/goodness.hpp"

namespace mixwell {
namespace {

// Beyond this many rows the delta method agrees with the profile likelihood, and costs far less.
constexpr size_t kLargeSample = 2000;

PlottingPositions positions_of(const Scene& scene, std::string_view plot) {
  require(scene.sample.has_value(), "a ", plot, " needs data; pass them as data, or plot a fit");
  return plotting_positions(*scene.sample);
}

View covering(View view, Points values) {
  for (const double x : values) {
    if (abs(x) <= kFarthest && (x > 0 || !view.log)) view = view.joined({x, x});
  }
  return view;
}

View framed(const View& view) {
  return view.lower <= view.upper ? view.padded(0.04) : View{view.log ? 0.1 : 0, 1, view.log};
}

// Counts repeat the same point many times over.
Curve without_repeats(Points x, Points y) {
  Curve kept;
  for (size_t i = 0; i < x.size(); ++i) {
    if (i == 0 || x[i] != x[i - 1] || y[i] != y[i - 1])
      kept.x.push_back(x[i]), kept.y.push_back(y[i]);
  }
  return kept;
}

void add_band(Chart& chart, const Scene& scene, const char* noun, Curve upper,
              std::vector<double> lower) {
  chart
      .add(Shape::band, Meaning::interval, scene.series(0),
           text(percent_text(scene.interval->level), " ", noun), std::move(upper))
      .base = std::move(lower);
}

bool is_alone(const Scene& scene) { return scene.subjects.size() <= 1 && scene.first_series == 0; }

// A lone law's points are the data's; those of several laws must be told apart.
void add_points(Chart& chart, const Scene& scene, size_t i, std::string label, Curve points) {
  chart.add(Shape::points, Meaning::data, is_alone(scene) ? kNoSeries : scene.series(i),
            std::move(label), std::move(points));
}

void note_incomplete(Chart& chart, const SampleLaw& sample) {
  double count = 0;
  for (const Tally* side : {&sample.left_censored, &sample.right_censored})
    count += kernels().sum(side->weights.data(), side->weights.size());
  if (count > 0) chart.note(text("Allows for ", percent_text(count / sample.total), " censored"));
  const double unseen = sample.cdf_at(0);
  if (chart.y.view.log && unseen > 0) chart.note(percent_text(unseen) + " are not positive");
}

Chart normal_quantile_chart(const Scene& scene, const PlottingPositions& positions) {
  require(!scene.log || scene.sample->range.lower > 0,
          "a normal Q-Q plot of logarithms needs positive values, but the data reach ",
          scene.sample->range.lower);
  const Flat normal(*find_family("Normal"), std::array{0.0, 1.0});
  const OrderBand band =
      scene.interval ? order_band(positions, scene.interval->level) : OrderBand();
  QuantilePlot plot = quantile_plot(normal, positions, band);
  const std::vector<double>& z = plot.quantiles;
  const View across = framed(covering({kInf, -kInf}, z));
  Chart chart{"Normal Q-Q plot",
              {"Standard normal quantile", across},
              scene.axis(scene.name, framed(covering({kInf, -kInf, scene.log}, positions.x)))};
  if (scene.limits) chart.x.view = {scene.limits->lower, scene.limits->upper};
  if (z.size() > 1) {
    // The quartiles of the positions that there are, or if those are tied their extremes.
    const View& up = chart.y.view;
    const auto height = [&](double score) {
      const size_t i = std::max<size_t>(rank_in(z, score), 1);
      const double a = up.place(positions.x[i - 1]), b = up.place(positions.x[i]);
      return z[i] > z[i - 1] ? a + (b - a) * (score - z[i - 1]) / (z[i] - z[i - 1]) : b;
    };
    const View seen{positions.p.front(), positions.p.back()};
    const bool complete = seen.holds(0.25) && seen.holds(0.75);
    double low = probit(complete ? 0.25 : seen.at(0.25)),
           high = probit(complete ? 0.75 : seen.at(0.75));
    const bool tied = height(low) == height(high);
    if (tied) low = z.front(), high = z.back();
    const double slope = (height(high) - height(low)) / (high - low);
    const auto on_line = [&](std::vector<double> scores) {
      for (double& score : scores) score = up.at(height(low) + slope * (score - low));
      return scores;
    };
    if (scene.interval)
      add_band(chart, scene, "band", {plot.band_x, on_line(plot.band_upper)},
               on_line(plot.band_lower));
    const std::vector<double> ends{chart.x.view.lower, chart.x.view.upper};
    chart.add(Shape::line, Meaning::law, scene.series(0),
              tied ? "Normal through the extremes" : "Normal through the quartiles",
              {ends, on_line(ends)});
  }
  add_points(chart, scene, 0, "", {z, positions.x});
  note_incomplete(chart, *scene.sample);
  return chart;
}

// Even in the logit, which resolves both the first years and the long periods.
std::vector<double> levels_across(const View& periods, size_t steps) {
  const View odds{max(periods.lower - 1, 1e-4), max(periods.upper - 1, 2e-4), true};
  std::vector<double> p;
  for (size_t i = 0; i <= steps; ++i) {
    const double each = odds.at(static_cast<double>(i) / static_cast<double>(steps));
    p.push_back(min(each / (1 + each), 1 - kEpsilon));
  }
  return p;
}

std::vector<double> periods_of(std::vector<double> p) {
  for (double& each : p) each = 1 / (1 - each);
  return p;
}

// At about thirty of the curve's levels, since each end of a profile interval takes several
// fits.
void add_quantile_interval(Chart& chart, const Scene& scene, const Fitted& fit, Points fine) {
  IntervalRequest request = *scene.interval;
  const bool chosen = request.method != Method::automatic;
  const bool large = fit.data.size() > kLargeSample, stepped = fit.model.has_stepped_parameters();
  if (!chosen && (fit.boundary || stepped)) {
    // Only a bootstrap holds here, and its hundreds of searches would keep a picture waiting.
    if (large || fit.model.size() > (stepped ? 1 : 2))
      return chart.note("For an interval, use method 'bootstrap'");
  } else if (!chosen && large) {
    request.method = Method::delta;
  }
  std::vector<double> p;
  const auto place = [&](size_t i) { return chart.x.view.place(1 / (1 - fine[i])); };
  for (size_t i = 0, last = 0; i < fine.size(); ++i) {
    if (i == 0 || i + 1 == fine.size() || i - last >= 64 || place(i) - place(last) > 0.035)
      p.push_back(fine[last = i]);
  }
  try {
    const Intervals found = quantile_intervals(fit, p, request);
    std::vector<double> lower, upper;
    for (const Interval& range : found.ranges)
      lower.push_back(range.lower), upper.push_back(range.upper);
    add_band(chart, scene, "interval", {periods_of(p), upper}, lower);
  } catch (const Error&) {
    if (chosen) throw;
    chart.note("No interval could be found");
  }
}

}  // namespace

Chart quantile_chart(const Scene& scene) {
  const PlottingPositions positions = positions_of(scene, "Q-Q plot");

  if (scene.subjects.empty()) return normal_quantile_chart(scene, positions);
  const std::vector<Law> laws = scene.observable_laws();
  const bool banded = laws.size() == 1 && scene.interval;
  const OrderBand band = banded ? order_band(positions, scene.interval->level) : OrderBand();
  const Observations rows = scene.data.without_missing();
  Chart chart{"Q-Q plot"};
  View view = covering({kInf, -kInf, scene.log}, positions.x);
  for (size_t i = 0; i < laws.size(); ++i) {
    const QuantilePlot plot = quantile_plot(*laws[i], positions, band);
    if (banded) add_band(chart, scene, "band", {plot.band_x, plot.band_upper}, plot.band_lower);
    const double rmse = discrepancy(*scene.subjects[i].law, rows).quantile_rmse;
    std::string label = scene.subjects[i].label;
    if (!is_nan(rmse) && is_alone(scene)) chart.note("RMSE " + short_text(rmse));
    if (!is_nan(rmse) && !is_alone(scene)) label += ": RMSE " + short_text(rmse);
    add_points(chart, scene, i, std::move(label), without_repeats(plot.quantiles, positions.x));
    view = covering(view, plot.quantiles);
  }
  view = scene.limits ? scene.view(laws) : framed(view);
  chart.x = scene.axis("Quantile of the model", view);
  chart.y = scene.axis(scene.name == Scene().name ? "Observed value" : scene.name, view);
  const std::vector<double> ends{view.lower, view.upper};
  chart.layers.insert(chart.layers.begin() + (banded ? 1 : 0),
                      {Shape::line, Meaning::reference, kNoSeries, "", {ends, ends}});
  note_incomplete(chart, *scene.sample);
  return chart;
}

Chart probability_chart(const Scene& scene) {
  const PlottingPositions positions = positions_of(scene, "P-P plot");
  require(!scene.subjects.empty(), "a P-P plot needs a distribution or a fit");
  const std::vector<Law> laws = scene.observable_laws();
  Chart chart{"P-P plot",
              {"Observed probability", {-0.02, 1.02}},
              {"Probability under the model", {-0.02, 1.02}}};
  chart.y.may_grow = false;
  if (laws.size() == 1 && scene.interval) {
    const OrderBand band = order_band(positions, scene.interval->level);
    add_band(chart, scene, "band", {band.p, band.upper}, band.lower);
  }
  chart.add(Shape::line, Meaning::reference, kNoSeries, "", {{0, 1}, {0, 1}});
  for (size_t i = 0; i < laws.size(); ++i) {
    std::vector<double> modelled(positions.x.size()), observed = positions.p;
    evaluate(*laws[i], Function::cdf, positions.x, modelled.data());
    // The cdf at an atom counts all of its repeats.
    for (size_t j = 0; laws[i]->has_atoms && j < observed.size(); ++j) {
      if (laws[i]->next_atom(positions.x[j]) == positions.x[j]) observed[j] = positions.top[j];
    }
    add_points(chart, scene, i, scene.subjects[i].label, without_repeats(observed, modelled));
  }
  note_incomplete(chart, *scene.sample);
  return chart;
}

Chart frequency_chart(const Scene& scene) {
  Curve observed;
  if (scene.sample) {
    PlottingPositions positions = plotting_positions(*scene.sample);
    // Only a law can tell how much lies outside the window of truncated data.
    if (const auto [lower, upper] = scene.sample->window; !scene.subjects.empty()) {
      const Distribution& law = *scene.subjects[0].law;
      const double from = lower > -kInf ? law.tail_at({}, next_down(lower)) : 0;
      const double to = law.tail_at({}, upper);
      for (double& p : positions.p) p = min(from + (to - from) * p, 1 - kEpsilon);
    }
    observed = {periods_of(positions.p), positions.x};
  }
  View periods{1, 1000, true};
  if (!observed.x.empty()) periods.upper = max(periods.upper, observed.x.back());
  if (scene.limits) periods = {scene.limits->lower, scene.limits->upper, true};
  require(periods.lower >= 1, "a return period is at least 1, so limits cannot start at ",
          periods.lower);
  const double first = observed.x.empty() ? 1.01 : min(observed.x.front(), 1.01);
  const std::vector<double> p = levels_across({max(periods.lower, first), periods.upper}, 448);

  Chart chart{"Frequency curve", {"Return period", periods.padded(0.02)}};
  if (scene.subjects.size() == 1 && scene.subjects[0].fit && scene.interval)
    add_quantile_interval(chart, scene, *scene.subjects[0].fit, p);
  View view{kInf, -kInf, scene.log};
  for (size_t i = 0; i < observed.x.size(); ++i) {
    if (periods.holds(observed.x[i])) view = covering(view, {&observed.y[i], 1});
  }
  for (size_t i = 0; i < scene.subjects.size(); ++i) {
    const Curve curve{periods_of(p), quantiles_at(*scene.subjects[i].law, p)};
    view = covering(view, curve.y);
    chart.add(Shape::line, Meaning::law, scene.series(i), scene.subjects[i].label, curve);
  }
  // An interval may be vast, or have no end; it gets at most as much room again.
  if (!chart.layers.empty() && chart.layers[0].shape == Shape::band && view.lower < view.upper) {
    const View all = covering(covering(view, chart.layers[0].at.y), chart.layers[0].base);
    view = {max(all.lower, view.at(-0.2)), min(all.upper, view.at(1.8)), scene.log};
  }
  chart.y = scene.axis(scene.name, framed(view));
  chart.add(Shape::points, Meaning::data, kNoSeries, scene.subjects.empty() ? "" : "Data",
            observed);
  if (scene.sample) note_incomplete(chart, *scene.sample);
  return chart;
}

}  // namespace mixwell
