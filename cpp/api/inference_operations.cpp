#include "api/fit_record.hpp"
#include "api/operations.hpp"
#include "inference/compare.hpp"
#include "inference/goodness.hpp"
#include "inference/intervals.hpp"

namespace mixwell {
namespace {

// Of the quantiles at `p` and then the levels at `return_periods`; with neither, of the parameters.
Value intervals(const Value& arguments) {
  const IntervalRequest request = read_interval_request(arguments);
  const Fitted fit = fitted_from(arguments["fit"]);
  const Value &p = arguments.find("p"), &periods = arguments.find("return_periods");
  const auto numbers = [](const Value& given) {
    return given.is_null() ? Array() : given.numbers();
  };
  const Intervals found = p.is_null() && periods.is_null()
                              ? parameter_intervals(fit, request)
                              : quantile_intervals(fit, numbers(p), request, numbers(periods));
  std::vector<double> lower, upper;
  for (const Interval& range : found.ranges)
    lower.push_back(range.lower), upper.push_back(range.upper);
  return Value::map(
      {{"lower", lower},
       {"upper", upper},
       {"method", std::string(kMethodNames[static_cast<size_t>(found.method)])},
       {"replicates", found.method == Method::bootstrap ? request.resampling.replicates : 0},
       {"failed", found.failed}});
}

// With no `larger` model, against one more copy of the last component.
Value ratio_test(const Value& arguments) {
  const Fitted fit = fitted_from(arguments["fit"]);
  std::vector<Model> larger{fit.model};
  if (const Value& given = arguments.find("larger"); !given.is_null()) {
    larger = Model::read(sized_for(given, fit.data));
  } else {
    require(fit.model.size() < kMaxComponents && !fit.model.has_held_weights() &&
                !fit.model.categorical,
            "a component cannot simply be added here; pass the larger model");
    larger[0].components.push_back(fit.model.components.back());
    if (fit.model.kind == Model::Kind::single) larger[0].kind = Model::Kind::mixture;
  }
  return likelihood_ratio_test(fit, larger, read_resampling(arguments, 1));
}

// The table's rows, and the records of the fits that succeeded, which come first.
Value ranking(const Value& arguments) {
  std::vector<Value> rows, fits;
  for (const Candidate& candidate : compare(Observations::read(arguments["data"]), arguments)) {
    Value& row = rows.emplace_back(
        Value::map({{"model", candidate.title}, {"components", candidate.components}}));
    if (candidate.fit) fits.push_back(fit_record(*candidate.fit, candidate.description));
    row.add("n_free", Model::read(candidate.description)[0].free_count());
    for (const char* name : {"log_likelihood", "aic", "aicc", "bic", "bicc", "icl"})
      row.add(name, candidate.fit ? fits.back()[name] : kNaN);
    row.add("delta", candidate.delta)
        .add("akaike_weight", candidate.weight)
        .add("quantile_rmse", candidate.quantile_rmse);
    row.add("status", candidate.status).add("message", candidate.message);
  }
  return Value::map({{"rows", rows}, {"fits", fits}});
}

constexpr Operation kOperations[] = {
    {"intervals", intervals},
    {"goodness_of_fit",
     [](const Value& a) { return goodness_of_fit(fitted_from(a["fit"]), read_resampling(a, 0)); }},
    {"likelihood_ratio_test", ratio_test},
    {"compare", ranking},
};
const Operations kKnown(kOperations);

}  // namespace

}  // namespace mixwell
