// The operations that make charts. Each gives `panels`, and the `columns` to lay them out in.
#include <algorithm>

#include "api/charts.hpp"
#include "api/fit_record.hpp"
#include "api/report.hpp"
#include "charts/histogram.hpp"
#include "composites/build.hpp"
#include "multivariate/fit/joint_model.hpp"

namespace mixwell {
namespace {

constexpr size_t kMostSubjects = 50;

enum class Kind : std::uint8_t { all, density, cdf, sf, hazard, qq, pp, frequency };
constexpr std::array<std::string_view, 11> kKinds{
    "all", "density", "cdf", "sf", "hazard", "qq", "pp", "frequency", "pdf", "pmf", "histogram"};

constexpr std::array<std::string_view, 16> kOptions{
    "name",    "title", "limits",   "log",         "bins", "components",
    "classes", "level", "method",   "replicates",  "seed", "variables",
    "given",   "draws", "contours", "first_series"};

std::vector<double> read_ascending(const Value& given, std::string_view what) {
  std::vector<double> x = given.numbers().copy();
  require(x.size() > 1 && x.size() <= kMaxBins + 1 && is_finite(x.back() - x.front()) &&
              std::ranges::adjacent_find(x, [](double a, double b) { return !(a < b); }) == x.end(),
          given.key, " must be ", what);
  return x;
}

Scene read_options(const Value& options) {
  for (const Value& entry : options.entries()) {
    require(std::ranges::count(kOptions, entry.key) > 0, "a plot has no option '", entry.key,
            "'; the options are ", joined(std::span(kOptions).first(kOptions.size() - 1)));
  }
  const auto whole = [&](const char* name, std::int64_t least, std::int64_t most, size_t absent) {
    const Value& given = options.find(name);
    return given.is_null() ? absent : static_cast<size_t>(given.integer(least, most));
  };
  Scene scene;
  if (const Value& name = options.find("name"); !name.is_null()) scene.name = name.text();
  scene.log = options.find("log").flag_or(false);
  scene.components = options.find("components").flag_or(true);
  scene.first_series = whole("first_series", 0, INT32_MAX, 0);
  if (const Value& limits = options.find("limits"); !limits.is_null()) {
    constexpr const char* kPair = "two finite numbers, the lower first";
    const std::vector<double> ends = read_ascending(limits, kPair);
    require(ends.size() == 2, "limits must be ", kPair);
    require(!scene.log || ends[0] > 0, "the limits of a logarithmic axis must be positive");
    scene.limits = {ends[0], ends[1]};
  }
  if (const Value& bins = options.find("bins"); bins.get<Array>() || bins.get<Value::List>()) {
    scene.edges =
        read_ascending(bins, text("a number up to ", kMaxBins, ", or ascending finite edges"));
    require(!scene.log || scene.edges[0] > 0, "bins on a logarithmic axis must be positive");
  } else {
    scene.bins = whole("bins", 1, kMaxBins, 0);
  }
  if (const Value& classes = options.find("classes"); !classes.is_null())
    scene.classes = classes.numbers();
  IntervalRequest& request = *scene.interval;
  request = read_interval_request(options, request);
  require(request.level >= 0 && request.level < 1,
          "level must lie between 0 and 1, or be 0 for no band, not ", request.level);
  if (request.level == 0) scene.interval.reset();
  return scene;
}

bool is_same(const Observations& a, const Observations& b) {
  const auto same = [](Points x, Points y) { return std::ranges::equal(x, y); };
  return same(a.lower, b.lower) && same(a.upper, b.upper) && same(a.weights, b.weights) &&
         same(a.below, b.below) && same(a.above, b.above);
}

Chart chart_of(const Scene& scene, Kind kind) {
  switch (kind) {
    case Kind::cdf: return tail_chart(scene, Function::cdf);
    case Kind::sf: return tail_chart(scene, Function::sf);
    case Kind::hazard: return hazard_chart(scene);
    case Kind::qq: return quantile_chart(scene);
    case Kind::pp: return probability_chart(scene);
    case Kind::frequency: return frequency_chart(scene);
    default: return density_chart(scene);
  }
}

std::vector<Chart> charts_of_one_variable(const Value& arguments, Scene scene) {
  const std::vector<Value>& subjects = arguments["subjects"].items();
  const Value& data = arguments.find("data");
  const Fitted* first_fit = nullptr;
  Names own;
  scene.subjects.reserve(subjects.size());
  for (const Value& given : subjects) {
    Subject& subject = scene.subjects.emplace_back(Subject{build_law(law_in(given))});
    if (!given.find("fit").is_null()) {
      subject.fit = fitted_from(given["fit"]);
      first_fit = first_fit ? first_fit : &*subject.fit;
      require(!data.is_null() || is_same(first_fit->data, subject.fit->data), kOtherData);
    }
    own.push_back(subject.fit ? subject.fit->model.title() : label_of(*subject.law));
  }
  for (size_t i = 0; const std::string& label : labels_of(subjects, own))
    scene.subjects[i++].label = label;
  if (!data.is_null() || first_fit)
    scene.observe(data.is_null() ? first_fit->data : Observations::read(data));
  require(scene.sample || scene.classes.empty(), "classes need the data that they label");

  const Kind kind = read_kind(arguments["kind"], kKinds, Kind::frequency);
  if (kind != Kind::all) return {chart_of(scene, kind)};
  const std::vector<Kind> kinds =
      !scene.sample      ? std::vector{Kind::density, Kind::cdf, Kind::hazard, Kind::frequency}
      : subjects.empty() ? std::vector{Kind::density, Kind::qq, Kind::cdf, Kind::frequency}
                         : std::vector{Kind::density, Kind::qq, Kind::pp, Kind::frequency};
  std::vector<Chart> charts;
  for (const Kind each : kinds) {
    if (each == Kind::frequency) scene.limits.reset();  // they were meant for the variable
    charts.push_back(chart_of(scene, each));
  }
  return charts;
}

// A lone chart has a title only if it is given one.
Value figure(std::vector<Chart> charts, const Value& title) {
  const size_t count = charts.size(), columns = count <= 3   ? count
                                                : count == 4 ? 2
                                                : count <= 9 ? 3
                                                             : 4;
  const std::string heading = title.is_null() ? "" : title.text();
  if (count == 1) charts[0].title = heading;
  std::vector<Value> panels;
  for (Chart& chart : charts) panels.push_back(chart_tree(std::move(chart)));
  return Value::map(
      {{"title", count > 1 ? heading : ""}, {"columns", columns}, {"panels", panels}});
}

// Reads `subjects`, `data`, `kind` and a map of `options`.
Value chart(const Value& arguments) {
  const std::vector<Value>& subjects = arguments["subjects"].items();
  const Value &data = arguments.find("data"), &options = arguments.find("options");
  require(!subjects.empty() || !data.is_null(), "a plot needs data, a distribution or a fit");
  require(subjects.size() <= kMostSubjects, "at most ", kMostSubjects, " laws can share a plot");
  const bool joint = subjects.empty() ? data.get<Value::Map>() && !data.find("rows").is_null()
                                      : is_joint(law_in(subjects[0]));
  for (const Value& subject : subjects) {
    require(is_joint(law_in(subject)) == joint,
            "laws of one and of several variables cannot share a plot");
  }
  for (const char* name : {"variables", "given", "draws", "contours"})
    require(joint || options.find(name).is_null(), name, " is an option for several variables");
  return figure(joint ? charts_of_several_variables(arguments, read_options(options))
                      : charts_of_one_variable(arguments, read_options(options)),
                options.find("title"));
}

Value ranking(const Value& arguments) {
  Names models;
  for (const Value& model : arguments["models"].items()) models.push_back(model.text());
  const Array differences = arguments["differences"].numbers();
  require(!models.empty() && models.size() == differences.size(),
          "each model needs one difference");
  const Value& options = arguments.find("options");
  for (const Value& entry : options.entries())
    require(entry.key == "title", "a ranking's own plot has no option '", entry.key, "'");
  return figure({ranking_chart(models, differences)}, options.find("title"));
}

Value heading(const Value& arguments) {
  const Value& fit = arguments["fit"];
  return fit_heading(title_of_fit(fit), fit);
}

constexpr Operation kOperations[] = {
    {"chart", chart},
    {"ranking_chart", ranking},
    {"fit_heading", heading},
};
const Operations kKnown(kOperations);

}  // namespace

const Value& law_in(const Value& subject) {
  const Value& fit = subject.find("fit");
  return fit.is_null() ? subject["distribution"] : fit["distribution"];
}

std::string title_of_fit(const Value& fit) {
  return is_joint(fit["distribution"]) ? JointModel(fit["model"]).title()
                                       : Model::read(fit["model"])[0].title();
}

Names labels_of(const std::vector<Value>& subjects, const Names& own) {
  Names labels;
  for (size_t i = 0; i < own.size(); ++i) {
    const Value& given = subjects[i].find("label");
    labels.push_back(!given.is_null()                      ? given.text()
                     : std::ranges::count(own, own[i]) > 1 ? text(own[i], " (", i + 1, ")")
                                                           : own[i]);
  }
  return labels;
}

}  // namespace mixwell
