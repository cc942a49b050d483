// Densities and masses, with their weighted components, over a histogram.
#include <algorithm>
#include <utility>

#include "charts/histogram.hpp"
#include "charts/scene.hpp"
#include "composites/build.hpp"

namespace mixwell {
namespace {

constexpr size_t kMostComponents = 12;
constexpr double kMostDots = 80;

// A kernel density's pdf is the whole kernel sum, even where its cdf is bounded by the data.
Law with_whole_density(const Law& law) {
  if (law->family() != "KernelDensity") return law;
  Value description = law->describe();
  for (Value& entry : std::get<Value::Map>(description.content)) {
    if (entry.key == "bounded_by_data") entry.content = false;
  }
  return build_law(description);
}

double highest(Points values) { return values.empty() ? 0 : std::ranges::max(values); }

Curve scaled(Curve curve, double factor) {
  for (double& y : curve.y) y *= factor;
  return curve;
}

// Without the ends that would run along the axis.
Curve visible_part(const Curve& curve, double least) {
  auto first = curve.y.begin(), last = curve.y.end();
  while (last - first > 2 && max(first[0], first[1]) < least) ++first;
  while (last - first > 2 && max(last[-1], last[-2]) < least) --last;
  const auto x = curve.x.begin() + (first - curve.y.begin());
  return {{x, x + (last - first)}, {first, last}};
}

class DensityChart {
 public:
  explicit DensityChart(Scene scene) : scene_(std::move(scene)), counts_(scene_.has_counts()) {
    for (Subject& subject : scene_.subjects) subject.law = with_whole_density(subject.law);
    laws_ = scene_.observable_laws();
    if (laws_.size() == 1) terms_ = observable_terms();
    lay_out_axis();
    if (scene_.sample) scene_.classes.empty() ? add_histogram() : add_classes();
    if (scene_.components && scene_.classes.empty()) add_components();
    for (size_t i = 0; i < laws_.size(); ++i)
      add_law(*laws_[i], scene_.series(i), scene_.subjects[i].label);
    finish();
  }

  Chart chart{"Density"};

 private:
  std::vector<Term> observable_terms() {
    const Distribution& whole = *scene_.subjects[0].law;
    std::vector<Term> terms = terms_of(whole);
    const Interval window = scene_.sample ? scene_.sample->window : Interval{};
    const auto seen = [&](const Distribution& law) {
      return law.log_interval_at(window.lower > -kInf ? next_down(window.lower) : -kInf,
                                 window.upper);
    };
    const bool brief =
        std::ranges::any_of(terms, [](const Term& t) { return label_of(*t.law).size() > 26; });
    for (size_t k = 0; k < terms.size(); ++k) {
      auto& [law, weight] = terms[k];
      term_labels_.push_back(text(percent_text(weight), " ",
                                  k >= whole.parts().size() ? "extra zeros"
                                  : brief                   ? law->family()
                                                            : label_of(*law)));
      if (laws_[0].get() == &whole) continue;
      weight *= exp(seen(*law) - seen(whole));
      if (weight > 0) law = observable(law, *scene_.sample);
    }
    return terms;
  }

  void lay_out_axis() {
    View view = scene_.view(laws_);
    if (scene_.sample) {
      edges_ = scene_.edges.empty() ? bin_edges(*scene_.sample, view, scene_.bins, counts_)
                                    : scene_.edges;
      view = {edges_.front(), edges_.back(), view.log};
      if (const auto floor = floor_of_censored(view)) view.lower = *floor, censored_from_ = floor;
    } else if (counts_ && !view.log) {
      view = {view.lower - 0.5, view.upper + 0.5};
    }
    // A law's tails get a little room beyond the data.
    const View most = view.padded(0.15);
    for (size_t i = 0; scene_.sample && !counts_ && !view.log && i < laws_.size(); ++i) {
      const View own = view_of(*laws_[i]);
      view = view.joined({max(own.lower, most.lower), min(own.upper, most.upper)});
    }
    chart.x = scene_.axis(scene_.name, scene_.limits ? scene_.view(laws_) : view.padded(0.02));
  }

  // Values below a limit of detection get a bar of their own, if the laws say where it starts.
  [[nodiscard]] std::optional<double> floor_of_censored(const View& bins) const {
    double floor = kInf;
    for (const Law& law : laws_) floor = min(floor, law->support.lower - (counts_ ? 0.5 : 0));
    const bool open = scene_.sample->lower[0] == -kInf && scene_.edges.empty() && !scene_.limits;
    if (!open || bins.log || !(floor < bins.lower && floor > bins.at(-1))) return {};
    return floor;
  }

  // The law whose atoms are kept out of the bins.
  [[nodiscard]] const Distribution* binned_as() const {
    const auto found = std::ranges::find_if(laws_, [](const Law& law) { return law->has_atoms; });
    return found == laws_.end() ? nullptr : found->get();
  }

  void add_bars(const Histogram& bins, double share, size_t series, std::string label) {
    stacked_.resize(bins.heights.size());
    Layer& bars = chart.add(Shape::bars, Meaning::data, series, std::move(label));
    for (size_t j = 0; j < stacked_.size(); ++j) {
      bars.at.x.push_back(edges_[j]), bars.right.push_back(edges_[j + 1]);
      bars.base.push_back(stacked_[j]), bars.at.y.push_back(stacked_[j] += share * bins.heights[j]);
    }
    top_ = highest(stacked_);
  }

  void add_observed_atoms(const Histogram& bins) {
    if (bins.atoms.values.empty()) return;
    atom_layers_.push_back(chart.layers.size());
    Layer& shares = chart.add(Shape::points, Meaning::data, kNoSeries, "Observed share",
                              {bins.atoms.values, bins.atoms.weights});
    shares.sizes.assign(bins.atoms.values.size(), 2), shares.pale = true;
  }

  void add_histogram() {
    bins_ = histogram(*scene_.sample, edges_, binned_as(), scene_.log);
    if (highest(bins_.heights) > 0) add_bars(bins_, 1, kNoSeries, laws_.empty() ? "" : "Data");
    add_observed_atoms(bins_);
    if (!censored_from_ || bins_.below == 0) return;
    const double height = std::exchange(bins_.below, 0) / (edges_[0] - *censored_from_);
    Layer& bar = chart.add(Shape::bars, Meaning::left_censored, kNoSeries, "Below the limit",
                           {{*censored_from_}, {height}});
    bar.right = {edges_[0]}, bar.base = {0}, top_ = max(top_, height);
  }

  void add_classes() {
    const Array& classes = scene_.classes;
    require(classes.size() == scene_.data.size(), "there are ", classes.size(), " classes for ",
            scene_.data.size(), " values");
    const size_t most = terms_.empty() ? 100 : terms_.size();
    std::vector<std::vector<size_t>> rows(most);
    for (size_t i = 0; i < classes.size(); ++i) {
      if (scene_.data.is_missing(i) || scene_.data.weight(i) == 0) continue;
      require(classes[i] >= 0 && classes[i] < static_cast<double>(most) &&
                  floor(classes[i]) == classes[i],
              "classes must number at most ", most,
              " components as draws are labelled, but the one at position ", i, " does not");
      rows[static_cast<size_t>(classes[i])].push_back(i);
    }
    for (size_t k = 0; k < most; ++k) {
      if (rows[k].empty()) continue;
      const SampleLaw part(scene_.data.select(rows[k]));
      const Histogram bins = histogram(part, edges_, binned_as(), scene_.log);
      if (highest(bins.heights) == 0) continue;
      add_bars(bins, part.total / scene_.sample->total, scene_.series(k + 1),
               terms_.empty() ? text("Component ", k + 1) : term_labels_[k]);
    }
    bins_ = histogram(*scene_.sample, edges_, binned_as(), scene_.log);
    add_observed_atoms(bins_);
  }

  void add_components() {
    const auto is_drawn = [&](const Term& t) {
      return t.weight > 0 && (counts_ || t.law->has_density);
    };
    if (terms_.size() > kMostComponents || std::ranges::count_if(terms_, is_drawn) < 2) return;
    for (size_t k = 0; k < terms_.size(); ++k) {
      if (!is_drawn(terms_[k])) continue;
      const auto& [law, weight] = terms_[k];
      const View& view = chart.x.view;
      Curve curve =
          counts_ ? at_atoms(*law, Function::pmf, view) : trace(*law, Function::pdf, view);
      const double height = counts_ ? highest(curve.y) : density_ceiling(*law, curve, view);
      curve = scaled(visible_part(curve, 1e-4 * height), weight);
      // Where components lie apart, the mixture's line hides theirs, but not the shading.
      chart.add(Shape::band, Meaning::component, scene_.series(k + 1), "", curve)
          .base.resize(curve.x.size());
      chart.add(Shape::line, Meaning::component, scene_.series(k + 1), term_labels_[k], curve)
          .marked = counts_ && has_room_for_dots();
    }
    is_split_ = true;
  }

  [[nodiscard]] bool has_room_for_dots() const {
    return chart.x.view.upper - chart.x.view.lower < kMostDots;
  }

  void add_law(const Distribution& law, size_t series, std::string label) {
    const View& view = chart.x.view;
    if (law.has_density) {
      Curve curve = trace(law, Function::pdf, view);
      top_ = max(top_, density_ceiling(law, curve, view)), peak_ = max(peak_, highest(curve.y));
      has_density_ = true;
      chart.add(Shape::line, Meaning::law, series, std::exchange(label, ""), std::move(curve));
    }
    if (!law.has_atoms) return;
    Curve atoms = at_atoms(law, Function::pmf, view);
    if (counts_) {
      const bool dots = has_room_for_dots() || atoms.x.size() == 1,
                 alone = laws_.size() == 1 && !scene_.sample && !is_split_;
      top_ = max(top_, highest(atoms.y));
      chart
          .add(alone && dots ? Shape::stems : Shape::line, Meaning::law, series, std::move(label),
               std::move(atoms))
          .marked = dots;
      return;
    }
    if (law.has_density && laws_.size() == 1) {
      series = scene_.series(is_split_ ? terms_.size() + 1 : 1);
      label = atoms.x.size() == 1 ? "Mass at " + short_text(atoms.x[0]) : "Point masses";
    }
    atom_layers_.push_back(chart.layers.size());
    chart.add(Shape::stems, Meaning::law, series, std::move(label), std::move(atoms)).marked = true;
  }

  // Masses have other units than a density, and so a scale of their own beside one.
  void place_atoms() {
    double heaviest = 0;
    for (const size_t i : atom_layers_) heaviest = max(heaviest, highest(chart.layers[i].at.y));
    if (heaviest == 0) return;
    if (top_ == 0) {
      top_ = heaviest;
      return;
    }
    chart.right_label = "Probability at a point", chart.right_factor = heaviest / (0.9 * top_);
    for (const size_t i : atom_layers_)
      chart.layers[i].at = scaled(chart.layers[i].at, 1 / chart.right_factor);
  }

  void finish() {
    place_atoms();
    const bool masses = counts_ || (!has_density_ && stacked_.empty());
    if (masses) chart.title = "Probability mass";
    chart.y = {masses       ? "Probability"
               : scene_.log ? "Density per decade"
                            : "Density",
               {0, top_ > 0 ? 1.06 * top_ : 1}};
    if (peak_ > chart.y.view.upper)
      chart.note("The peak is off the scale"), chart.y.may_grow = false;
    if (!scene_.sample) return;
    mark_censoring(chart, *scene_.sample, [&](double) { return 0.015 * top_; });
    if (bins_.below > 1e-9) chart.note(percent_text(bins_.below) + " lie below the bins");
    if (bins_.above > 1e-9) chart.note(percent_text(bins_.above) + " lie above the bins");
  }

  Scene scene_;
  bool counts_, has_density_ = false, is_split_ = false;
  std::vector<Law> laws_;
  std::vector<Term> terms_;
  std::vector<std::string> term_labels_;
  std::vector<double> edges_, stacked_;
  Histogram bins_;
  std::optional<double> censored_from_;
  std::vector<size_t> atom_layers_;
  double top_ = 0, peak_ = 0;
};

}  // namespace

Chart density_chart(const Scene& scene) { return DensityChart(scene).chart; }

}  // namespace mixwell
