// The operations on laws of several variables. Points cross row by row, unless `by_columns`.
#include <algorithm>

#include "api/multivariate.hpp"
#include "base/threads.hpp"
#include "distribution/evaluate.hpp"
#include "multivariate/joint_mixture.hpp"
#include "multivariate/normal.hpp"

namespace mixwell {
namespace {

JointLaw law_of(const Value& arguments) { return build_joint(arguments["distribution"]); }

template <class Kind>
const Kind& as(const Joint& law, std::string_view need) {
  const auto* kind = dynamic_cast<const Kind*>(&law);
  require(kind != nullptr, need, ", not ", law.family());
  return *kind;
}

// Points with a value for each of a law's variables.
struct PointRows {
  PointRows(const Value& given, size_t width, bool by_columns = false)
      : values(given.numbers()), width(width), by_columns(by_columns) {
    require(values.size() % width == 0, "each point needs ", width, " values");
  }

  [[nodiscard]] size_t size() const { return values.size() / width; }
  [[nodiscard]] ColumnStore block(size_t first, size_t count) const {
    if (!by_columns) return {width, values.subspan(first * width, count * width)};
    ColumnStore store(width, count);
    for (size_t j = 0; j < width; ++j) std::copy_n(&values[j * size() + first], count, store[j]);
    return store;
  }
  [[nodiscard]] bool may_miss(Columns block) const {
    return is_nan(kernels().sum(block.x, block.stride * width));
  }
  [[nodiscard]] bool is_missing(Columns block, size_t i) const {
    for (size_t j = 0; j < width; ++j) {
      if (is_nan(block[j][i])) return true;
    }
    return false;
  }

  Array values;
  size_t width;
  bool by_columns;
};

// Calls task(first, count) on blocks. Even a few points are shared out, since one may be slow.
void for_each_block(size_t n, auto task) {
  parallel_pieces(n, std::clamp<size_t>(n / 16, 1, kPiece), [&](size_t start, size_t count) {
    for (size_t first = start; first < start + count; first += kBlock) {
      task(first, std::min(kBlock, start + count - first));
    }
  });
}

Value at_points(const Value& arguments) {
  constexpr std::array<std::string_view, 3> kFunctions{"log_pdf", "pdf", "mahalanobis"};
  const JointLaw law = law_of(arguments);
  const size_t function = arguments["function"].choice(kFunctions);
  const PointRows x(arguments["x"], law->size(), arguments.find("by_columns").flag_or(false));
  double* out = arguments["out"].buffer(x.size()).data();
  parallel_pieces(x.size(), kBlock, [&](size_t first, size_t count) {
    const ColumnStore block = x.block(first, count);
    if (function == 2) {
      as<MultivariateNormal>(*law, "a Mahalanobis distance needs a MultivariateNormal")
          .mahalanobis(block, out + first);
    } else {
      law->log_density(block, out + first);
    }
    if (function == 1) kernels().exp(out + first, out + first, count);
    for (size_t i = 0, end = x.may_miss(block) ? count : 0; i < end; ++i)
      if (x.is_missing(block, i)) out[first + i] = kNaN;
    kernels().normalise(out + first, count);
  });
  return {};
}

// A missing limit is infinite. With `any`, the chance that some variable exceeds its lower limit.
// Tells whether every error is within the tolerance.
Value box(const Value& arguments) {
  const JointLaw law = law_of(arguments);
  const size_t d = law->size();
  const bool has_lower = !arguments.find("lower").is_null(),
             has_upper = !arguments.find("upper").is_null();
  const PointRows lower(arguments[has_lower ? "lower" : "upper"], d),
      upper(arguments[has_upper ? "upper" : "lower"], d);
  require(lower.size() == upper.size(), "lower and upper must have the same number of points");
  const double tolerance = arguments["tolerance"].number();
  require(tolerance >= kExactBoxError && tolerance <= 0.1, "tolerance must be from ",
          kExactBoxError, " to 0.1, not ", tolerance);
  const bool any = arguments.find("any").flag_or(false);
  double *out = arguments["out"].buffer(lower.size()).data(),
         *errors = arguments["errors"].buffer(lower.size()).data();
  std::atomic<bool> met = true;
  for_each_block(lower.size(), [&](size_t first, size_t count) {
    std::array<Chance, kBlock> chances;
    const ColumnStore a = has_lower ? lower.block(first, count) : ColumnStore(d, count, -kInf),
                      b = has_upper ? upper.block(first, count) : ColumnStore(d, count, kInf);
    any ? law->any_exceeds(a, tolerance, chances.data())
        : law->probability(a, b, tolerance, chances.data());
    for (size_t i = first; i < first + count; ++i) {
      const bool missing = lower.is_missing(a, i - first) || upper.is_missing(b, i - first);
      const auto [value, error] = missing ? Chance{kNaN, kNaN} : chances[i - first];
      require(missing || !is_nan(value), law->family(),
              " cannot be evaluated in double precision at point ", i, "; rescale the variables");
      out[i] = value + 0.0, errors[i] = error;
      if (error > max(tolerance, 2 * kExactBoxError)) met = false;
    }
  });
  return met.load();
}

Value random(const Value& arguments) {
  const JointLaw law = law_of(arguments);
  const size_t d = law->size(), n = arguments["n"].integer(0, INT64_MAX / kMaxVariables);
  double* out = arguments["out"].buffer(n * d).data();
  const Value& labels = arguments.find("labels");
  const JointMixture* mixture =
      labels.is_null() ? nullptr : &as<JointMixture>(*law, "labels need a mixture");
  double* classes = mixture ? labels.buffer(n).data() : nullptr;
  const bool by_columns = arguments.find("by_columns").flag_or(false);
  for_each_draw_block(read_seed(arguments), n, [&](Stream stream, size_t first, size_t count) {
    ColumnStore x =
        mixture ? mixture->draw_labelled(stream, count, classes + first) : law->draw(stream, count);
    for (size_t j = 0; j < d; ++j) {
      require(!kernels().normalise(x[j], count), law->family(),
              " has parameters too extreme to draw from");
      if (by_columns) std::copy_n(x[j], count, out + j * n + first);
      for (size_t i = 0; !by_columns && i < count; ++i) out[(first + i) * d + j] = x[j][i];
    }
  });
  return {};
}

// Fills `out` with each point's posterior, or with `classify` its likeliest class.
Value posterior(const Value& arguments) {
  const JointLaw law = law_of(arguments);
  const auto& mixture = as<JointMixture>(*law, "a posterior needs a mixture");
  const PointRows x(arguments["x"], law->size());
  const bool classify = arguments["classify"].flag();
  const size_t classes = mixture.weights().size();
  double* out = arguments["out"].buffer(x.size() * (classify ? 1 : classes)).data();
  parallel_pieces(x.size(), kBlock, [&](size_t first, size_t count) {
    const ColumnStore block = x.block(first, count);
    ColumnStore shares = mixture.posterior(block);
    const bool may_miss = x.may_miss(block);
    for (size_t i = 0; i < count; ++i) {
      const bool missing = may_miss && x.is_missing(block, i);
      require(missing || !is_nan(shares[0][i]), "no component can produce the point in row ",
              first + i, ", so it has no posterior; leave such points out");
      if (classify)
        out[first + i] = missing ? -1 : static_cast<double>(likeliest(shares, classes, i));
      for (size_t k = 0; !classify && k < classes; ++k)
        out[(first + i) * classes + k] = missing ? kNaN : shares[k][i];
    }
  });
  return {};
}

// One variable makes an ordinary distribution.
Value reduced(const JointLaw& law) {
  return law->size() == 1 ? Value::map({{"distribution", law->margin(0)}})
                          : Value::map({{"joint", law}});
}

Value marginal(const Value& arguments) {
  const JointLaw law = law_of(arguments);
  return reduced(law->marginal(law->variables.find(arguments["variables"])));
}

Value conditional(const Value& arguments) {
  const JointLaw law = law_of(arguments);
  const Positions given = law->variables.find(arguments["variables"]);
  const Array values = arguments["values"].numbers();
  require(values.size() == given.size(), "each given variable needs one value");
  require(given.size() < law->size(), "every variable is given, which leaves none to describe");
  for (const double value : values)
    require(is_finite(value), "a given value must be finite, not ", value);
  double log_density = 0;
  law->marginal(given)->log_density(ColumnStore(given.size(), values), &log_density);
  require(log_density > -kInf, "the law cannot produce the given values (", joined(values),
          "), so nothing can be conditioned on them");
  return reduced(law->conditional(given, values));
}

Value identify(const Value& arguments) {
  const JointLaw law = law_of(arguments);
  return Value::map({{"distribution", law},
                     {"family", law->family()},
                     {"size", law->size()},
                     {"names", law->variables.names}});
}

Value parameters(const Value& arguments) {
  Value named = Value::map();
  for (auto& [name, value] : law_of(arguments)->parameters()) named.add(std::move(name), value);
  return named;
}

Value entries_of(const Matrix& matrix) {
  Vector entries = matrix.entries();
  kernels().normalise(entries.data(), entries.size());
  return entries;
}

CompleteCases complete(const Cases& cases, const Value& arguments) {
  return {cases, arguments.find("missing").choice(kMissingOptions) == 1};
}

Value sample_covariance(const Value& arguments) {
  const Cases cases(arguments["data"]);
  const CompleteCases sample = complete(cases, arguments);
  const double ddof = arguments["ddof"].number();
  require(ddof >= 0 && sample.total > ddof,
          "ddof must be from 0 to below the number of observations, ", sample.total, ", not ", ddof,
          " (weights count repeats)");
  Vector entries = sample.covariance().entries();
  for (double& entry : entries) entry *= sample.total / (sample.total - ddof);
  return entries;
}

Value sample_correlation(const Value& arguments) {
  const Cases cases(arguments["data"]);
  const Matrix covariance = complete(cases, arguments).covariance();
  for (size_t j = 0; j < covariance.size(); ++j) {
    require(covariance(j, j) > 0, cases.variables.label(j),
            " is constant, so it has no correlation; leave it out");
  }
  Vector entries = correlation_of(covariance).entries();
  for (double& entry : entries) entry = min(max(entry, -1.0), 1.0);
  return entries;
}

// With the criteria that `n_free` parameters would give.
Value likelihood(const Value& arguments) {
  const JointLaw law = law_of(arguments);
  const Cases cases(arguments["data"]);
  require(cases.variables.size == law->size(), "the data have ", cases.variables.size,
          " columns, but the law has ", law->size(), " variables");
  const CompleteCases sample(cases, false);
  bool counts = true;  // repeat so often that merging the rows pays
  for (size_t j = 0; j < law->size(); ++j) counts = counts && law->has_atoms(j);
  const double value =
      counts ? log_likelihood(*law, Table(cases, false)) : sample.log_likelihood(*law);
  const Criteria criteria =
      information_criteria(value, arguments.find("n_free").number_or(0), sample.total, 0, 0);
  return Value::map({{"log_likelihood", value}, {"aic", criteria.aic}, {"bic", criteria.bic}});
}

constexpr Operation kOperations[] = {
    {"joint_build", identify},
    {"joint_describe", [](const Value& a) { return law_of(a)->describe(); }},
    {"joint_parameters", parameters},
    {"joint_at", at_points},
    {"joint_box", box},
    {"joint_random", random},
    {"joint_posterior", posterior},
    {"joint_marginal", marginal},
    {"joint_conditional", conditional},
    {"joint_mean", [](const Value& a) { return Value(law_of(a)->mean()); }},
    {"joint_covariance", [](const Value& a) { return entries_of(law_of(a)->covariance()); }},
    {"joint_correlation",
     [](const Value& a) { return entries_of(correlation_of(law_of(a)->covariance())); }},
    {"joint_log_likelihood", likelihood},
    {"joint_title", [](const Value& a) { return Value(title_of(*law_of(a))); }},
    {"joint_summary", [](const Value& a) { return Value(summarise(*law_of(a))); }},
    {"sample_covariance", sample_covariance},
    {"sample_correlation", sample_correlation},
    {"count_cases", [](const Value& a) { return Value(Cases(a["data"]).size()); }},
};
const Operations kKnown(kOperations);

}  // namespace

}  // namespace mixwell
