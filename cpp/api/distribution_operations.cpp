#include <algorithm>

#include "api/operations.hpp"
#include "api/report.hpp"
#include "base/threads.hpp"
#include "composites/build.hpp"
#include "composites/mixture.hpp"
#include "distribution/evaluate.hpp"
#include "distribution/log_quantile.hpp"
#include "distribution/summaries.hpp"
#include "fit/observations.hpp"

namespace mixwell {
namespace {

Law law_of(const Value& arguments) { return build_law(arguments["distribution"]); }

std::shared_ptr<const Mixture> mixture_of(const Value& arguments) {
  auto mixture = std::dynamic_pointer_cast<const Mixture>(law_of(arguments));
  require(mixture != nullptr, "only a mixture has components to tell apart");
  return mixture;
}

Value identify(const Value& arguments) {
  const Law law = law_of(arguments);
  return Value::map({{"distribution", law}, {"family", law->family()}});
}

Value parameters(const Value& arguments) {
  Value named = Value::map();
  for (auto& [name, value] : law_of(arguments)->parameters()) named.add(std::move(name), value);
  return named;
}

Value support(const Value& arguments) {
  const Interval ends = law_of(arguments)->support;
  return std::vector<Value>{ends.lower, ends.upper};
}

Value moments(const Value& arguments) {
  const Moments m = law_of(arguments)->moments();
  return Value::map({{"mean", m.mean + 0.0},
                     {"variance", m.variance * m.unit * m.unit},
                     {"sd", sd_of(m)},
                     {"skewness", m.skewness + 0.0},
                     {"kurtosis", m.kurtosis}});
}

Value modes(const Value& arguments) {
  std::vector<double> places;
  for (const Mode& mode : law_of(arguments)->modes()) places.push_back(mode.x + 0.0);
  return places;
}

Value interval_probability(const Value& arguments) {
  const Array a = arguments["a"].numbers(), b = arguments["b"].numbers();
  require(a.size() == b.size(), "a and b must have the same length");
  probability(*law_of(arguments), a, b, arguments["log"].flag(),
              arguments["out"].buffer(a.size()).data());
  return {};
}

Value quantiles_at_logs(const Value& arguments) {
  const Array log_p = arguments["log_p"].numbers();
  log_quantile(*law_of(arguments), arguments["upper"].flag(), log_p,
               arguments["out"].buffer(log_p.size()).data());
  return {};
}

Value random(const Value& arguments) {
  const auto n = static_cast<size_t>(arguments["n"].integer(0, INT64_MAX));
  const Value::Buffer out = arguments["out"].buffer(n);
  if (arguments.find("labels").is_null()) {
    draw(*law_of(arguments), read_seed(arguments), out);
    return {};
  }
  const auto mixture = mixture_of(arguments);
  const Value::Buffer labels = arguments["labels"].buffer(n);
  for_each_draw_block(read_seed(arguments), n, [&](Stream stream, size_t first, size_t count) {
    mixture->draw_labelled(stream, &out[first], &labels[first], count);
    finish_draws(*mixture, &out[first], count);
  });
  return {};
}

// Fills `out` with each point's posterior, or with `classify` its likeliest class.
Value posterior(const Value& arguments) {
  const auto mixture = mixture_of(arguments);
  const Array x = arguments["x"].numbers();
  const bool classify = arguments["classify"].flag(),
             by_columns = !classify && arguments.find("by_columns").flag_or(false);
  const size_t classes = mixture->class_count(), n = x.size();
  double* out = arguments["out"].buffer(n * (classify ? 1 : classes)).data();
  parallel_pieces(n, kPiece, [&](size_t start, size_t count) {
    std::vector<double> rows(classify ? kBlock * classes : 0);
    for (size_t first = start; first < start + count; first += kBlock) {
      const Points block = x.subspan(first, std::min(kBlock, start + count - first));
      if (by_columns) {
        mixture->posterior(block, out + first, 1, n);
        continue;
      }
      mixture->posterior(block, classify ? rows.data() : out + first * classes, classes, 1);
      for (size_t i = 0; classify && i < block.size(); ++i) {
        const Points row(&rows[i * classes], classes);
        out[first + i] =
            is_nan(row[0]) ? -1 : static_cast<double>(std::ranges::max_element(row) - row.begin());
      }
    }
  });
  return {};
}

Value distances(const Value& arguments) { return component_distances(*mixture_of(arguments)); }

Value linear_moments(const Value& arguments) {
  const auto [l1, l2, t3, t4] = law_of(arguments)->linear_moments();
  std::vector values{l1, l2, t3, t4};
  return kernels().normalise(values.data(), values.size()), values;  // the sign of NaN varies
}

constexpr Operation kOperations[] = {
    {"build", identify},
    {"describe", [](const Value& a) { return law_of(a)->describe(); }},
    {"parameters", parameters},
    {"support", support},
    {"is_counts", [](const Value& a) { return Value(is_counts(*law_of(a))); }},
    {"moments", moments},
    {"linear_moments", linear_moments},
    {"mode", [](const Value& a) { return Value(law_of(a)->mode() + 0.0); }},
    {"modes", modes},
    {"entropy", [](const Value& a) { return Value(law_of(a)->entropy()); }},
    {"probability", interval_probability},
    {"log_quantile", quantiles_at_logs},
    {"random", random},
    {"log_likelihood",
     [](const Value& a) {
       return Value(log_likelihood(*law_of(a), Observations::read(a["data"])));
     }},
    {"class_count", [](const Value& a) { return Value(mixture_of(a)->class_count()); }},
    {"posterior", posterior},
    {"distances", distances},
    {"title", [](const Value& a) { return Value(title_of(*law_of(a))); }},
    {"summary", [](const Value& a) { return Value(summarise(*law_of(a))); }},
};
const Operations kKnown(kOperations);

}  // namespace

}  // namespace mixwell
