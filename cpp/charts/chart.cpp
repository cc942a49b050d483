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

const char* color_of(const Layer& layer) {
  if (layer.series != kNoSeries) return kPalette[layer.series % kPalette.size()];
  if (layer.shape == Shape::bars) return layer.role == Meaning::data ? "#CCCCCC" : "#E8DFCF";
  return layer.pale ? "#A6A6A6" : layer.role == Meaning::reference ? "#777777" : "#404040";
}

double opacity_of(const Layer& layer) {
  if (layer.shape == Shape::band) return 0.18;
  if (layer.shape == Shape::bars && layer.series != kNoSeries) return 0.6;
  return layer.shape == Shape::points && layer.role == Meaning::data ? 0.75 : 1;
}

const char* marker_of(const Layer& layer) {
  if (layer.shape != Shape::points) return layer.marked ? "dot" : "none";
  if (layer.role == Meaning::left_censored) return "left";
  return layer.role == Meaning::right_censored ? "right" : "dot";
}

// Widths and the diameters of markers are in points. Laws change their dashes when the colours run
// out.
void add_style(Value& tree, const Layer& layer) {
  const bool is_law = layer.role == Meaning::law, is_part = layer.role == Meaning::component;
  const size_t dash = is_law ? layer.series / kPalette.size() % kDashes.size() : is_part ? 1 : 0;
  const bool bold = is_law && !layer.marked && layer.shape != Shape::contours;
  const size_t count = layer.at.x.size();
  std::vector<double> sizes = layer.sizes.empty() ? std::vector{1.0} : layer.sizes;
  for (double& each : sizes)
    each *= count > 2500 ? 2.5 : count > 300 || (layer.marked && count > 30) ? 3.5 : 4.5;
  tree.add("color", color_of(layer)).add("opacity", opacity_of(layer)).add("dash", kDashes[dash]);
  tree.add("width", bold ? 2 : layer.role == Meaning::reference ? 1 : 1.3);
  tree.add("marker", marker_of(layer)).add("size", std::move(sizes));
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

// Drawing programs overflow on points far outside the axes, as next to an infinite density, and
// have no place on a logarithmic one for zero.
void rein_in(Layer& layer, const Chart& chart) {
  const auto clamp = [](std::vector<double>& values, const View& view) {
    const double least = max(view.at(-50), view.log ? kTiny : -kHuge);
    const double most = min(view.at(51), kHuge);
    for (double& value : values) value = min(max(value, least), most) + 0.0;
  };
  if (layer.shape == Shape::points && layer.sizes.empty()) {
    Curve kept;
    for (size_t i = 0; i < layer.at.x.size(); ++i) {
      const double x = layer.at.x[i], y = layer.at.y[i];
      if (abs(chart.x.view.place(x)) < 50 && abs(chart.y.view.place(y)) < 50)
        kept.x.push_back(x), kept.y.push_back(y);
    }
    layer.at = std::move(kept);
  }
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
      if (layer.shape == Shape::band) add(x[i], layer.base[i]);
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

// The place with the most room. If even there the legend would hide something, the axis grows.
const char* place_legend(Chart& chart) {
  double width = 0, height = 0.04;  // as fractions of axes about four inches wide
  for (const Layer& layer : chart.layers) {
    if (layer.label.empty()) continue;
    width = max(width, 0.14 + 0.0145 * static_cast<double>(layer.label.size())), height += 0.06;
  }
  if (width == 0) return "none";
  struct Place {
    const char* name;
    double across;
    bool top;
    double handicap;
    double depth = 0;  // how far from the opposite side the ink reaches
  };
  std::array<Place, 5> places{{{"upper right", 1, true, 0},
                               {"upper left", 0, true, 0.02},
                               {"lower right", 1, false, 0.1},
                               {"lower left", 0, false, 0.12},
                               {"upper center", 0.5, true, 0.3}}};
  const Curve ink = ink_of(chart);
  for (Place& place : places) {
    const double left = place.across * (1 - width);
    for (size_t i = 0; i < ink.x.size(); ++i) {
      if (ink.x[i] >= left && ink.x[i] <= left + width && ink.y[i] >= 0 && ink.y[i] <= 1)
        place.depth = max(place.depth, place.top ? ink.y[i] : 1 - ink.y[i]);
    }
  }
  const Place best = std::ranges::min(places, {}, [&](const Place& place) {
    const bool hides = place.depth > 1 - height;
    return place.depth + place.handicap + (!hides ? 0 : place.top ? 1 : 2);
  });
  if (best.top && best.depth > 1 - height && best.depth < 0.98 && chart.y.may_grow)
    chart.y.view.upper = chart.y.view.at(min(best.depth / max(1 - height, 0.1), 1.6));
  return best.name;
}

// Plain numbers read better than powers of ten, and few decades need ticks between those.
void add_log_ticks(Axis& axis) {
  const double decades = (log(axis.view.upper) - log(axis.view.lower)) / kLn10;
  if (decades < 0.7 || decades > 9) return;
  double power = 1;
  while (power > axis.view.lower) power /= 10;
  for (; power <= axis.view.upper; power *= 10) {
    for (const double step : {1, 2, 5}) {
      const double x = step * power;
      if (!axis.view.holds(x) || (step > 1 && decades > 3.2)) continue;
      axis.ticks.push_back(x);
      axis.tick_labels.push_back(power < 5e4 ? number_text(x, 5)
                                             : text(step, "e", floor(log(power) / kLn10 + 0.5)));
    }
  }
}

Value axis_tree(Axis axis) {
  if (axis.view.log) add_log_ticks(axis);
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

Value chart_tree(Chart chart) {
  for (Layer& layer : chart.layers) rein_in(layer, chart);
  std::erase_if(chart.layers, [](const Layer& layer) {
    return layer.shape != Shape::note && layer.at.x.empty();
  });
  std::ranges::stable_partition(chart.layers,
                                [](const Layer& l) { return l.shape != Shape::note; });
  const char* corner = place_legend(chart);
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
