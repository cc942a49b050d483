#include "charts/chart.hpp"

#include <algorithm>

namespace mixwell {
namespace {

constexpr std::array kShapeNames{"line", "points", "bars", "stems", "band", "contours", "note"};
constexpr std::array kRoleNames{"law",       "component", "data",          "draws",
                                "reference", "interval",  "left_censored", "right_censored"};

// Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
constexpr std::array kPalette{"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                              "#E69F00", "#56B4E9", "#000000"};
constexpr std::array kDashes{"solid", "dashed", "dotted"};

void add_style(Value& tree, const Layer& layer) {
  const Meaning role = layer.role;
  const bool grey = layer.series == kNoSeries, crowded = layer.at.x.size() > 300;
  const bool main = role == Meaning::law, pale = layer.shape == Shape::bars || layer.pale;
  const char* color = !grey                        ? kPalette[layer.series % kPalette.size()]
                      : pale                       ? "#CFCFCF"
                      : role == Meaning::reference ? "#777777"
                                                   : "#404040";
  const size_t dash = main && !grey ? layer.series / kPalette.size() % kDashes.size()
                                    : static_cast<size_t>(role == Meaning::component);
  const double opacity = layer.shape == Shape::band ? 0.18
                         : pale                     ? (grey ? 1 : 0.5)
                         : layer.shape == Shape::points && role == Meaning::data
                             ? (crowded ? 0.5 : 0.8)
                             : 1;
  const bool dotted = layer.shape == Shape::points || layer.shape == Shape::stems || layer.marked;
  const char* marker = role == Meaning::left_censored    ? "left"
                       : role == Meaning::right_censored ? "right"
                       : dotted                          ? "dot"
                                                         : "none";
  const double size = crowded && role != Meaning::draws ? 2.5
                      : role == Meaning::component      ? 3
                                                        : 4.5;
  std::vector<double> sizes = layer.sizes.empty() ? std::vector{1.0} : layer.sizes;
  for (double& each : sizes) each *= size;
  const bool bold = main && !layer.marked && layer.shape != Shape::contours;
  tree.add("color", color).add("opacity", opacity).add("dash", kDashes[dash]);
  tree.add("width", bold ? 2 : role == Meaning::reference ? 1 : 1.3);
  tree.add("marker", marker).add("size", std::move(sizes));
}

Value layer_tree(Layer layer) {
  Value tree = Value::map({{"kind", kShapeNames[static_cast<size_t>(layer.shape)]},
                           {"role", kRoleNames[static_cast<size_t>(layer.role)]},
                           {"series", layer.series == kNoSeries ? Value() : Value(layer.series)},
                           {"label", layer.label}});
  if (layer.shape == Shape::note) return tree;
  add_style(tree, layer);
  tree.add("x", std::move(layer.at.x)).add("y", std::move(layer.at.y));
  if (layer.shape == Shape::bars) tree.add("right", std::move(layer.right));
  if (layer.shape == Shape::bars || layer.shape == Shape::band) tree.add("base", layer.base);
  if (layer.shape == Shape::contours) {
    tree.add("z", std::move(layer.z)).add("levels", layer.levels);
    tree.add("level_labels", layer.level_labels);
  }
  return tree;
}

// Drawing programs overflow on points far outside the axes, as next to an infinite density.
void rein_in(Layer& layer, const Chart& chart) {
  const auto clamp = [](std::vector<double>& values, const View& view) {
    const double least = max(view.at(-50), view.log ? kTiny : -kHuge);
    const double most = min(view.at(51), kHuge);
    for (double& value : values) value = min(max(value, least), most) + 0.0;
  };
  if (layer.shape == Shape::points) return;
  clamp(layer.at.x, chart.x.view), clamp(layer.at.y, chart.y.view), clamp(layer.base, chart.y.view);
}

// Points that stand for what is drawn, as fractions of the axes.
Curve ink_of(const Chart& chart) {
  Curve ink;
  for (const Layer& layer : chart.layers) {
    const auto& [x, y] = layer.at;
    const auto add = [&](double across, double up) {
      ink.x.push_back(chart.x.view.place(across)), ink.y.push_back(chart.y.view.place(up));
    };
    for (size_t i = 0; i < layer.z.size(); ++i) {
      if (layer.z[i] >= layer.levels.front() && layer.z[i] <= layer.levels.back())
        add(x[i % x.size()], y[i / x.size()]);
    }
    for (size_t i = 0; layer.z.empty() && i < x.size(); ++i) {
      add(x[i], y[i]);
      for (double t = 0; t < 1; t += 0.125) {
        if (layer.shape == Shape::bars) {
          add(x[i] + t * (layer.right[i] - x[i]), y[i]), add(layer.right[i], t * y[i]);
        } else if (layer.shape == Shape::stems) {
          add(x[i], t * y[i]);
        } else if (layer.shape != Shape::points && i > 0) {
          add(x[i] + t * (x[i - 1] - x[i]), y[i] + t * (y[i - 1] - y[i]));
        }
      }
    }
  }
  return ink;
}

// A corner in which the legend hides nothing, or else the upper one that needs the least headroom.
const char* place_legend(Chart& chart, double panel_size) {
  double width = 0, height = 0.03;
  for (const Layer& layer : chart.layers) {
    if (layer.label.empty()) continue;
    width = max(width, 0.1 + 0.012 * static_cast<double>(layer.label.size())), height += 0.052;
  }
  if (width == 0) return "none";
  width /= panel_size, height /= panel_size;
  const Curve ink = ink_of(chart);
  constexpr std::array kCorners{"upper right", "upper left", "lower right", "lower left"};
  std::array<double, 4> depth{};  // how far from the opposite side the ink reaches
  for (size_t corner = 0; corner < 4; ++corner) {
    for (size_t i = 0; i < ink.x.size(); ++i) {
      const double in = corner % 2 == 0 ? 1 - ink.x[i] : ink.x[i];
      if (in >= 0 && in < width && ink.y[i] >= 0 && ink.y[i] <= 1)
        depth[corner] = max(depth[corner], corner < 2 ? ink.y[i] : 1 - ink.y[i]);
    }
    if (depth[corner] < 1 - height) return kCorners[corner];
  }
  const size_t corner = depth[1] < depth[0] - 0.02 ? 1 : 0;
  if (chart.y.tick_labels.empty() && depth[corner] < 0.99)
    chart.y.view.upper = chart.y.view.at(min(depth[corner] / max(1 - height, 0.1), 1.6));
  return kCorners[corner];
}

Value axis_tree(const Axis& axis) {
  Value tree = Value::map({{"label", axis.label},
                           {"scale", axis.view.log ? "log" : "linear"},
                           {"limits", std::vector{axis.view.lower, axis.view.upper}}});
  if (!axis.ticks.empty()) tree.add("ticks", axis.ticks);
  if (!axis.tick_labels.empty()) tree.add("tick_labels", axis.tick_labels);
  return tree;
}

}  // namespace

Layer& Chart::add(Shape shape, Meaning role, size_t series, std::string label, Curve at) {
  return layers.emplace_back(Layer{shape, role, series, std::move(label), std::move(at)});
}

Axis whole_axis(std::string label, const View& view) {
  Axis axis{std::move(label), view};
  const double width = view.upper - view.lower;
  if (view.log || width > 25) return axis;
  const double step = width > 13 ? 2 : 1, first = ceil(view.lower / step) * step;
  for (double i = 0; i <= 13 && first + i * step <= view.upper; ++i)
    axis.ticks.push_back(first + i * step);
  return axis;
}

Value chart_tree(Chart chart, bool is_panel) {
  std::erase_if(chart.layers, [](const Layer& layer) {
    return layer.shape != Shape::note && layer.at.x.empty();
  });
  for (Layer& layer : chart.layers) rein_in(layer, chart);
  const char* corner = place_legend(chart, is_panel ? 0.85 : 1);
  std::vector<Value> layers;
  for (Layer& layer : chart.layers) layers.push_back(layer_tree(std::move(layer)));
  Value tree = Value::map({{"title", chart.title},
                           {"x", axis_tree(chart.x)},
                           {"y", axis_tree(chart.y)},
                           {"legend", corner},
                           {"layers", layers}});
  if (!chart.right_label.empty())
    tree.add("right", Value::map({{"label", chart.right_label}, {"factor", chart.right_factor}}));
  return tree;
}

}  // namespace mixwell
