#include "charts/joint_charts.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "charts/positions.hpp"

namespace mixwell {
namespace {

constexpr size_t kMostPoints = 10'000, kLevelDraws = 32'768;
constexpr double kPixels = 300;

ColumnStore draw_pairs(const Joint& law, size_t across, size_t up, size_t n, uint64_t seed) {
  ColumnStore pairs(2, n);
  for_each_draw_block(seed, n, [&](Stream stream, size_t first, size_t count) {
    ColumnStore block = law.draw(stream, count);
    std::copy_n(block[across], count, pairs[0] + first);
    std::copy_n(block[up], count, pairs[1] + first);
  });
  return pairs;
}

Vector heights_at(const Joint& law, Relief relief, Columns points) {
  Vector z(points.size);
  parallel_pieces(points.size, kBlock, [&](size_t first, size_t count) {
    if (relief == Relief::density) {
      law.log_density(points.rows(first, count), &z[first]);
      return kernels().exp(&z[first], &z[first], count);
    }
    std::array<Chance, kBlock> chances;
    law.probability(ColumnStore(2, count, -kInf), points.rows(first, count), 1e-4, chances.data());
    for (size_t i = 0; i < count; ++i) z[first + i] = chances[i].value;
  });
  return z;
}

// Even steps, and finer ones across each component that those would step over.
Vector grid_of(const Distribution& margin, const View& view, Relief relief) {
  if (!margin.has_density) return at_atoms(margin, Function::pmf, view).x;
  const double steps = relief == Relief::density ? 200 : 100;
  Vector x, p;
  for (double i = 0; i <= steps; ++i) x.push_back(view.at(i / steps));
  for (double z = -3.5; z <= 3.5; z += 0.25) p.push_back(normal_tail(z, {}));
  std::vector<Term> terms = terms_of(margin);
  if (terms.size() > 20) terms.clear();
  for (size_t k = 0; k <= terms.size(); ++k) {
    const Vector q = quantiles_at(k < terms.size() ? *terms[k].law : margin, p);
    if (view.place(q[18]) - view.place(q[10]) < 10 / steps) x.insert(x.end(), q.begin(), q.end());
  }
  std::erase_if(x, [&](double v) { return !view.holds(v) || margin.next_atom(v) == v; });
  sort_distinct(x);
  return x;
}

// In the order of their contours' heights.
Vector shares_of(const JointScene& scene, Relief relief) {
  Vector shares = scene.levels;
  if (shares.empty() && relief == Relief::cdf)
    return {0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99};
  if (shares.empty())
    shares = scene.laws.size() > 1 ? Vector{0.5, 0.95} : Vector{0.5, 0.8, 0.95, 0.99};
  sort_distinct(shares);
  if (relief == Relief::density) std::ranges::reverse(shares);
  return shares;
}

// The height above which a share of the probability lies is a quantile of the height of a draw.
void choose_levels(Layer& contours, const Joint& law, Relief relief, const Vector& shares) {
  Vector heights;
  if (relief == Relief::density) {
    heights = heights_at(law, relief, draw_pairs(law, 0, 1, kLevelDraws, 0));
    std::erase_if(heights, [](double height) { return is_nan(height); });
    std::ranges::sort(heights, std::greater());
  }
  const auto [least, most] = std::ranges::minmax(contours.z);
  for (const double share : shares) {
    const double level =
        heights.empty() ? share
                        : heights[static_cast<size_t>(share * static_cast<double>(heights.size()))];
    if (level <= (contours.levels.empty() ? least : contours.levels.back()) || level >= most)
      continue;
    contours.levels.push_back(level);
    contours.level_labels.push_back(heights.empty() ? number_text(share, 4) : percent_text(share));
  }
}

void add_contours(Chart& chart, const Joint& law, Relief relief, size_t series, std::string label,
                  const Vector& shares) {
  Layer contours{Shape::contours, Meaning::law, series, std::move(label)};
  const auto& [x, y] = contours.at = {grid_of(*law.margin(0), chart.x.view, relief),
                                      grid_of(*law.margin(1), chart.y.view, relief)};
  if (x.size() < 2 || y.size() < 2) return;
  ColumnStore points(2, x.size() * y.size());
  for (size_t i = 0; i < x.size() * y.size(); ++i)
    points[0][i] = x[i % x.size()], points[1][i] = y[i / x.size()];
  contours.z = heights_at(law, relief, points);
  for (double& z : contours.z) z = is_nan(z) ? 0 : min(z, 1e300);
  choose_levels(contours, law, relief, shares);
  if (!contours.levels.empty()) chart.layers.push_back(std::move(contours));
}

// Of a large sample, and of counts, one point to a pixel. Where ties or weights are the rule, its
// area shows its weight.
void add_data(Chart& chart, const Cases& data, size_t across, size_t up, bool counts,
              std::string label) {
  Layer& points = chart.add(Shape::points, Meaning::data, kNoSeries, std::move(label));
  points.pale = !points.label.empty();  // behind a law
  const bool merged = counts || data.size() > kMostPoints;
  std::vector<size_t> kept(merged ? static_cast<size_t>(square(kPixels + 1)) : 0, SIZE_MAX);
  Vector weights;
  double outside = 0, total = 0;
  for (size_t i = 0; i < data.size(); ++i) {
    const double x = data.row(i)[across], y = data.row(i)[up];
    if (is_nan(x) || is_nan(y) || data.weight(i) == 0) continue;
    total += data.weight(i);
    if (!chart.x.view.holds(x) || !chart.y.view.holds(y)) {
      outside += data.weight(i);
      continue;
    }
    size_t own = SIZE_MAX;
    const double pixel = floor(chart.x.view.place(x) * kPixels) * (kPixels + 1) +
                         floor(chart.y.view.place(y) * kPixels);
    size_t& point = merged ? kept[static_cast<size_t>(pixel)] : own;
    if (point == SIZE_MAX) {
      point = weights.size();
      points.at.x.push_back(x), points.at.y.push_back(y), weights.push_back(0);
    }
    weights[point] += data.weight(i);
  }
  if (!weights.empty() && (counts || (!data.weights.empty() && !merged))) {
    const auto [least, most] = std::ranges::minmax(weights);
    for (const double weight : weights)
      points.sizes.push_back(max(sqrt(weight / most) * min(sqrt(most / least), 3.5), 0.4));
  }
  if (outside > 0) chart.note(percent_text(outside / total) + " lie outside the axes");
}

}  // namespace

const Variables& JointScene::variables() const {
  const bool from_data = laws.empty() || (data && laws[0]->variables.names.empty());
  return from_data ? data->variables : laws[0]->variables;
}

Scene JointScene::margin(size_t j, Scene options) const {
  for (size_t i = 0; i < laws.size(); ++i)
    options.subjects.push_back({laws[i]->margin(j), labels[i]});
  options.name = variables().label(j);
  if (!data) return options;
  Vector column(data->size());
  for (size_t i = 0; i < column.size(); ++i) column[i] = data->row(i)[j];
  Observations rows{Array(std::move(column))};
  rows.weights = data->weights;
  options.observe(rows);
  return options;
}

Chart pair_chart(const JointScene& scene, const Scene& options, size_t across, size_t up,
                 Relief relief) {
  require(!options.log, "two variables are drawn on linear axes; plot their logarithms instead");
  const auto pair = [&](size_t i) { return scene.laws[i]->marginal({across, up}); };
  Chart chart{relief == Relief::cdf ? "Joint distribution function" : "Joint density"};
  bool counts = true;
  for (const auto& [axis, j] : {std::pair{&chart.x, across}, {&chart.y, up}}) {
    Scene margin = scene.margin(j, options);
    if (j == up) margin.limits.reset();
    const std::vector<Law> laws = margin.observable_laws();
    View view = margin.view(laws);
    for (size_t i = 0; !margin.limits && i < laws.size(); ++i)
      view = view.joined(view_of(*laws[i]));
    *axis = margin.axis(margin.name, margin.limits ? view : view.padded(0.05));
    counts &= margin.has_counts();
  }
  chart.y.may_grow = false;
  if (scene.data)
    add_data(chart, *scene.data, across, up, counts, scene.laws.empty() ? "" : "Data");
  for (size_t i = 0; relief != Relief::none && i < scene.laws.size(); ++i)
    add_contours(chart, *pair(i), relief, options.series(i), scene.labels[i],
                 shares_of(scene, relief));
  if (scene.draws > 0) {
    require(!scene.laws.empty(), "draws need a distribution or a fit");
    ColumnStore pairs = draw_pairs(*scene.laws[0], across, up, scene.draws, scene.seed);
    Curve drawn{{pairs[0], pairs[0] + scene.draws}, {pairs[1], pairs[1] + scene.draws}};
    chart.add(Shape::points, Meaning::draws, options.series(scene.laws.size()),
              counted(static_cast<double>(scene.draws), "draw"), std::move(drawn));
  }
  return chart;
}

}  // namespace mixwell
