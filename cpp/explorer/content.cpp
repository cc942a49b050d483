#include "explorer/content.hpp"

#include <algorithm>
#include <map>

#include "base/threads.hpp"
#include "charts/curves.hpp"
#include "charts/histogram.hpp"
#include "charts/positions.hpp"
#include "explorer/fits.hpp"

namespace mixwell {
namespace {

constexpr size_t kEveryBin = 100, kCurveSteps = 64, kQuantilePoints = 400;

// What the pictures of all fits share.
struct Stage {
  const SampleLaw& sample;
  View view;
  bool counts;
  PlottingPositions positions = plotting_positions(sample, kQuantilePoints);
  OrderBand band = order_band(positions);
};

// One for each position of the slider. `law` tells counts and atoms from other values.
void add_histograms(const Stage& stage, const Distribution* law, Value& content) {
  const std::vector<double> usual = bin_edges(stage.sample, stage.view, 0, stage.counts);
  std::map<size_t, std::vector<double>> by_size{{usual.size(), usual}};
  const size_t most = std::max(kEveryBin, 2 * usual.size());
  for (size_t bins = 1; bins <= most; bins += bins < kEveryBin ? 1 : 10) {
    const std::vector<double> edges = bin_edges(stage.sample, stage.view, bins, stage.counts);
    by_size.emplace(edges.size(), edges);
  }
  std::vector<Histogram> all;
  for (const auto& [size, edges] : by_size) all.push_back({edges});
  parallel_for(all.size(), [&](size_t i) { all[i] = histogram(stage.sample, all[i].edges, law); });

  std::vector<Value> histograms;
  for (const Histogram& one : all) {
    if (one.edges.size() == usual.size()) content.add("usual_histogram", histograms.size());
    histograms.push_back(Value::map(
        {{"edges", one.edges}, {"heights", one.heights}, {"outside", one.below + one.above}}));
  }
  const Tally& atoms = all[0].atoms;
  std::vector<Value> apart;
  for (size_t i = 0; i < atoms.values.size(); ++i)
    apart.push_back(Value::map({{"value", atoms.values[i]}, {"share", atoms.weights[i]}}));
  content.add("histograms", histograms).add("atoms", apart);
}

Value curve_of(const Stage& stage, const Distribution& law, double weight) {
  const View wide = stage.view.padded(0.08);
  const View seen{max(wide.lower, stage.sample.window.lower),
                  min(wide.upper, stage.sample.window.upper)};
  Curve curve = stage.counts ? at_atoms(law, Function::pmf, seen)
                             : trace(law, Function::pdf, seen, kCurveSteps);
  for (double& y : curve.y) y *= weight;
  return Value::map({{"x", curve.x}, {"y", curve.y}});
}

// A truncated sample is set against the part of the law that could be observed.
void add_pictures(const Stage& stage, const Law& law, Value& shown) {
  const Law seen = observable(law, stage.sample);
  const Interval window = stage.sample.window;
  const double share =
      seen == law ? 1 : exp(law->log_interval_at(next_down(window.lower), window.upper));
  std::vector<Value> parts;
  for (const auto& [part, weight] : terms_of(*law))
    parts.push_back(curve_of(stage, *part, weight / share));
  const QuantilePlot plot = quantile_plot(*seen, stage.positions, stage.band);
  shown.add("total", curve_of(stage, *seen, 1))
      .add("parts", parts)
      .add("quantiles", plot.quantiles);
  shown.add(
      "band",
      Value::map({{"x", plot.band_x}, {"lower", plot.band_lower}, {"upper", plot.band_upper}}));
}

Value by_name(const Model& model, Points values) {
  Value map = Value::map();
  for (size_t i = 0; const std::string& name : model.names()) map.add(name, values[i++]);
  return map;
}

Value describe(const Stage& stage, const ExploredModel& explored) {
  const auto& [candidate, model, maxima, chosen] = explored;
  std::vector<Value> described;
  for (const Maximum& maximum : maxima) {
    Value shown = Value::map({{"parameters", by_name(model, model.flatten(maximum.estimate))},
                              {"admissible", maximum.admissible},
                              {"log_likelihood", maximum.log_likelihood},
                              {"aic", maximum.criteria.aic},
                              {"aicc", maximum.criteria.aicc},
                              {"bic", maximum.criteria.bic},
                              {"rmse", maximum.quantile_rmse}});
    if (candidate.fit && described.size() == chosen)
      shown.add("standard_errors", by_name(model, candidate.fit->errors));
    add_pictures(stage, maximum.law, shown);
    described.push_back(std::move(shown));
  }
  return Value::map({{"title", candidate.title},
                     {"families", candidate.description["families"]},
                     {"zero_inflated", model.zero_inflated},
                     {"n_free", model.free_count()},
                     {"status", candidate.status},
                     {"message", candidate.message},
                     {"delta", candidate.delta},
                     {"maxima", described},
                     {"chosen", chosen}});
}

std::string support_title(const Component& component) {
  const auto [lower, upper] = component.domain();
  if (component.is_counts()) return "Counts";
  if (lower == -kInf) return "Any real number";
  if (upper == kInf) return "Positive numbers";
  return text("From ", number_text(lower == next_up(0) ? 0 : lower, 4), " to ",
              number_text(upper, 4));
}

// The menus' groups: the widest support first, and within each by name.
Value families_by_support(const std::vector<ExploredModel>& models) {
  std::vector<Component> components;
  for (const ExploredModel& explored : models)
    std::ranges::copy(explored.model.components, back_inserter(components));
  std::ranges::sort(components, {}, [](const Component& c) {
    return std::tuple(c.domain().lower > -kInf, c.domain().upper < kInf, support_title(c),
                      std::string_view(c.family->name));
  });
  Value groups = Value::map();
  for (size_t i = 0; i < components.size();) {
    const std::string title = support_title(components[i]);
    std::vector<std::string> names;
    for (; i < components.size() && support_title(components[i]) == title; ++i) {
      if (names.empty() || names.back() != components[i].family->name)
        names.emplace_back(components[i].family->name);
    }
    groups.add(title, names);
  }
  return groups;
}

}  // namespace

Value explorer_content(const Observations& given, const Value& options) {
  const Observations data = given.without_missing();
  require(data.size() > 0, given.size() > 0 ? "every value is missing" : "the data are empty");
  const SampleLaw sample(data);
  const Exploration found = fit_all(data, sample, options);
  const ExploredModel& best = found.models[0];
  std::vector<Law> laws;
  if (best.candidate.fit) laws.push_back(best.candidate.fit->law);
  const Stage stage{sample, view_of(sample, laws), best.model.is_counts()};

  std::vector<Value> models(found.models.size());
  parallel_for(models.size(), [&](size_t i) { models[i] = describe(stage, found.models[i]); });
  std::vector<double> ranks = stage.positions.p;
  for (double& rank : ranks) rank = rank * sample.total + 0.5;
  Value content =
      Value::map({{"nobs", sample.total},
                  {"n_missing", given.size() - data.size()},
                  {"merged_rows", found.merged_rows},
                  {"counts", stage.counts},
                  {"sorted", Value::map({{"ranks", ranks}, {"values", stage.positions.x}})},
                  {"groups", families_by_support(found.models)},
                  {"models", models}});
  add_histograms(stage, laws.empty() ? nullptr : laws[0].get(), content);
  return content;
}

}  // namespace mixwell
