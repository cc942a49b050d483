// A picture as plain data. Front ends draw its layers in order, and compute nothing.
#pragma once

#include "charts/curves.hpp"

namespace mixwell {

enum class Shape : std::uint8_t { line, points, bars, stems, band, contours, note };

// What a layer stands for, which together with its series decides how it looks.
enum class Meaning : std::uint8_t {
  law,
  component,
  data,
  draws,
  reference,
  interval,
  left_censored,
  right_censored,
};

inline constexpr size_t kNoSeries = SIZE_MAX;  // drawn in grey

struct Layer {
  Shape shape;
  Meaning role;
  size_t series = kNoSeries;
  std::string label;  // for the legend; a note is nothing else
  Curve at;
  std::vector<double> base;   // the lower side of bars and of a band
  std::vector<double> right;  // the right side of bars
  std::vector<double> sizes;  // of points, as a multiple of the usual diameter
  bool marked = false;        // a line with a dot at each point
  bool pale = false;          // points in the background

  // Contours: `at` holds the two axes of a grid, along which `z` runs with x fastest.
  std::vector<double> z, levels;
  std::vector<std::string> level_labels;
};

struct Axis {
  std::string label;
  View view;
  std::vector<double> ticks;  // empty for the front end's own
  std::vector<std::string> tick_labels;
  bool may_grow = true;  // to make room for the legend
};

struct Chart {
  std::string title;
  Axis x, y;
  // A second scale on the right, which reads `right_factor` times the left one.
  std::string right_label;
  double right_factor = 1;
  std::vector<Layer> layers;

  Layer& add(Shape shape, Meaning role, size_t series, std::string label, Curve at = {});
  void note(std::string words) { add(Shape::note, Meaning::data, kNoSeries, std::move(words)); }
};

// An axis of whole numbers has no ticks between them.
Axis whole_axis(std::string label, const View& view);

// With each layer's style, and the emptiest place for the legend.
Value chart_tree(Chart chart);

}  // namespace mixwell
