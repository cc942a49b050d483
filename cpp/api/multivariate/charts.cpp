// Reads what a chart of several variables is to show, and chooses its panels.
#include "api/charts.hpp"

#include <algorithm>

#include "charts/joint_charts.hpp"
#include "composites/build.hpp"

namespace mixwell {
namespace {

constexpr size_t kMostPanels = 16;

enum class JointKind : std::uint8_t { all, density, cdf, scatter, marginals, conditional, qq, pp };
constexpr std::array<std::string_view, 9> kJointKinds{
    "all", "density", "cdf", "scatter", "marginals", "conditional", "qq", "pp", "pdf"};

JointScene read_joint_scene(const Value& arguments) {
  const std::vector<Value>& subjects = arguments["subjects"].items();
  const Value &options = arguments.find("options"), &data = arguments.find("data");
  JointScene scene;
  if (!data.is_null()) scene.data.emplace(data);
  for (const Value& subject : subjects) {
    scene.laws.push_back(build_joint(law_in(subject)));
    const Value& fit = subject.find("fit");
    scene.labels.push_back(fit.is_null()          ? scene.laws.back()->family()
                           : subjects.size() == 1 ? "Fit"
                                                  : title_of_fit(fit));
    if (!fit.is_null() && data.is_null()) {
      const Cases own(fit["data"]);
      if (!scene.data) scene.data = own;
      const auto bits = [](double x) { return to_bits(x); };  // rows may hold NaN
      require(std::ranges::equal(own.rows, scene.data->rows, {}, bits, bits), kOtherData);
    }
  }
  for (const JointLaw& law : scene.laws) {
    const size_t size = scene.data ? scene.data->variables.size : scene.laws[0]->size();
    require(law->size() == size, "a law of ", law->size(), " variables cannot be drawn with ",
            size);
  }
  scene.labels = labels_of(subjects, scene.labels);
  if (const Value& draws = options.find("draws"); !draws.is_null())
    scene.draws = static_cast<size_t>(draws.integer(0, 100'000));
  if (const Value& levels = options.find("contours"); !levels.is_null())
    scene.levels = levels.numbers().copy();
  for (const double level : scene.levels)
    require(level > 0 && level < 1, "contours must lie strictly between 0 and 1, not ", level);
  if (!options.find("seed").is_null()) scene.seed = read_seed(options);
  return scene;
}

// One for each variable that is not given. `given` has `variables` and their `values`.
std::vector<Chart> conditional_charts(const JointScene& scene, const Scene& options,
                                      const Value& given, const Positions& shown) {
  require(scene.laws.size() == 1 && !given.is_null(),
          "a conditional plot needs one distribution or fit, and the values that are given");
  const Variables& variables = scene.variables();
  const Positions known = variables.find(given["variables"]), rest = variables.others(known);
  const Value found = run_operation(
      "joint_conditional",
      Value::map(
          {{"distribution", scene.laws[0]}, {"variables", known}, {"values", given["values"]}}));
  Names terms;
  for (size_t i = 0; i < known.size(); ++i)
    terms.push_back(
        text(variables.label(known[i]), " = ", number_text(given["values"].numbers()[i], 6)));
  std::vector<Chart> charts;
  for (size_t i = 0; i < rest.size(); ++i) {
    if (std::ranges::count(shown, rest[i]) == 0) continue;
    const Value& joint = found.find("joint");
    Scene margin = options;
    margin.name = variables.label(rest[i]);
    margin.subjects = {
        {scene.laws[0]->margin(rest[i]), "Marginal"},
        {joint.is_null() ? build_law(found["distribution"]) : build_joint(joint)->margin(i),
         "Given " + joined(terms)}};
    charts.push_back(density_chart(margin));
  }
  require(!charts.empty(), "every variable to be drawn is given");
  return charts;
}

}  // namespace

std::vector<Chart> charts_of_several_variables(const Value& arguments, const Scene& options) {
  const JointScene scene = read_joint_scene(arguments);
  const Value& named = arguments.find("options").find("variables");
  const Positions shown =
      named.is_null() ? scene.variables().others({}) : scene.variables().find(named);
  const JointKind kind = read_kind(arguments["kind"], kJointKinds, JointKind::pp);
  std::vector<Chart> charts;
  const auto add_pair = [&](size_t a, size_t b, Relief relief) {
    charts.push_back(pair_chart(scene, options, shown[a], shown[b], relief));
  };
  if (kind >= JointKind::density && kind <= JointKind::scatter && shown.size() > 1) {
    add_pair(0, 1,
             kind == JointKind::density ? Relief::density
             : kind == JointKind::cdf   ? Relief::cdf
                                        : Relief::none);
    return charts;
  }
  require(kind != JointKind::scatter, "a scatter plot needs two variables");
  require(shown.size() <= kMostPanels, "a figure has room for ", kMostPanels, " variables, not ",
          shown.size(), "; choose some with variables");
  if (kind == JointKind::conditional)
    return conditional_charts(scene, options, arguments.find("options").find("given"), shown);
  for (size_t a = 0; kind == JointKind::all && shown.size() <= 4 && a < shown.size(); ++a) {
    for (size_t b = a + 1; b < shown.size(); ++b) add_pair(a, b, Relief::density);
  }
  if (kind == JointKind::all && shown.size() == 2 && !scene.laws.empty())
    add_pair(0, 1, Relief::cdf);
  for (const size_t j : shown) {
    const Scene margin = scene.margin(j, options);
    charts.push_back(kind == JointKind::qq    ? quantile_chart(margin)
                     : kind == JointKind::pp  ? probability_chart(margin)
                     : kind == JointKind::cdf ? tail_chart(margin, Function::cdf)
                                              : density_chart(margin));
    charts.back().title += " of " + scene.variables().label(j);
  }
  return charts;
}

}  // namespace mixwell
