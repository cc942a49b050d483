#include "fit/observations.hpp"

#include <algorithm>

#include "distribution/data.hpp"
#include "distribution/evaluate.hpp"

namespace mixwell {
namespace {

// An optional column: one number for all rows, or one for each.
class Column {
 public:
  Column(const Value& data, std::string_view name, size_t rows, double absent) : rows_(rows) {
    const Value& given = data.find(name);
    if (given.get<Array>() || given.get<Value::List>()) {
      each_ = given.numbers();
      require(each_.size() == rows, name, " has ", each_.size(), " entries for ", rows, " values");
    } else {
      all_ = given.get<bool>() ? static_cast<double>(given.flag()) : given.number_or(absent);
    }
  }

  double operator[](size_t i) const { return each_.empty() ? all_ : each_[i]; }
  [[nodiscard]] Array array() const {
    return each_.empty() ? Array(std::vector(rows_, all_)) : each_;
  }

 private:
  Array each_;
  double all_ = 0;
  size_t rows_;
};

Column flags(const Value& data, std::string_view name, size_t rows) {
  Column values(data, name, rows, 0);
  for (size_t i = 0; i < rows; ++i) {
    require((values[i] == 0) | (values[i] == 1), name,
            " must be true or false (1 or 0) in each row, but is ", values[i], " at position ", i);
  }
  return values;
}

Observations censored(const Value& data) {
  const Array values = data["values"].numbers();
  const size_t n = values.size();
  if (data.find("right_censored").is_null() && data.find("left_censored").is_null() &&
      data.find("resolution").is_null()) {
    return Observations(values);
  }
  const auto right = flags(data, "right_censored", n), left = flags(data, "left_censored", n);
  const Column resolution(data, "resolution", n, 0);
  std::vector<double> lower(n), upper(n);
  for (size_t i = 0; i < n; ++i) {
    require(right[i] + left[i] < 2, "the value at position ", i,
            " is marked both left- and "
            "right-censored; for a value between two limits use Observations.intervals");
    require(resolution[i] >= 0 && resolution[i] < kInf, "resolution must be zero or positive, not ",
            resolution[i]);
    require(abs(values[i]) != kInf, "the value at position ", i,
            " is infinite; give the limit that "
            "it is known to pass");
    const double half = right[i] + left[i] > 0 ? 0 : resolution[i] / 2;
    lower[i] = left[i] == 1 ? -kInf : values[i] - half;
    upper[i] = right[i] == 1 ? kInf : values[i] + half;
  }
  Observations result;
  result.lower = Array(std::move(lower)), result.upper = Array(std::move(upper));
  return result;
}

Observations intervals(const Value& data) {
  Observations result;
  result.lower = data["lower"].numbers(), result.upper = data["upper"].numbers();
  require(result.lower.size() == result.upper.size(), "there are ", result.lower.size(),
          " lower and ", result.upper.size(), " upper limits");
  for (size_t i = 0; i < result.size(); ++i) {
    require(!(result.lower[i] > result.upper[i]), "the interval at position ", i, " runs from ",
            result.lower[i], " down to ", result.upper[i], "; give the lower limit first");
  }
  return result;
}

void truncate(Observations& rows, const Value& data) {
  const size_t n = rows.size();
  const Array below = rows.below = Column(data, "truncated_below", n, -kInf).array(),
              above = rows.above = Column(data, "truncated_above", n, kInf).array();
  std::vector<double> lower, upper;
  if (!rows.all_exact()) lower = rows.lower.copy(), upper = rows.upper.copy();
  for (size_t i = 0; i < n; ++i) {
    if (rows.is_missing(i)) continue;
    require(!is_nan(below[i]) && !is_nan(above[i]), "a truncation limit is missing at position ", i,
            "; use -inf or inf for a row that is not truncated");
    const double x = rows.lower[i];
    const bool exact = x == rows.upper[i];
    if (!exact) lower[i] = max(x, next_down(below[i])), upper[i] = min(upper[i], above[i]);
    require(exact ? x >= below[i] && x <= above[i] : lower[i] < upper[i],
            "the observation at position ", i, " lies outside its truncation limits [", below[i],
            ", ", above[i], "]; remove it or widen them");
  }
  if (!rows.all_exact()) rows.lower = Array(std::move(lower)), rows.upper = Array(std::move(upper));
}

// Of each row, by the cheapest function that its kind allows.
void log_probabilities(const Distribution& law, Points lower, Points upper, double* out) {
  const auto is_exact = [&](size_t i) { return lower[i] == upper[i]; };
  const auto is_above = [&](size_t i) { return (lower[i] < kInf) & (upper[i] == kInf); };
  const auto is_up_to = [&](size_t i) { return (lower[i] == -kInf) & is_finite(upper[i]); };
  const auto is_between = [&](size_t i) { return !(is_exact(i) | is_above(i) | is_up_to(i)); };
  redo_where(lower, out, is_exact, [&](Points x, double* y) { law.pdf(x, y, true); });
  redo_where(lower, out, is_above, [&](Points x, double* y) { law.tail({true, true}, x, y); });
  redo_where(upper, out, is_up_to, [&](Points x, double* y) { law.tail({false, true}, x, y); });
  redo_where(lower, out, is_between, [&](Points a, double* y) {
    redo_where(upper, out, is_between, [&](Points b, double* results) {
      law.log_interval(a, b, results);
      std::copy_n(results, a.size(), y);
    });
  });
}

}  // namespace

Observations Observations::read(const Value& data) {
  require(!data.get<Value::Map>() || data.find("rows").is_null(),
          "these observations have several variables, where one is needed");
  if (!data.get<Value::Map>()) return Observations(data.numbers());
  Observations rows = data.find("values").is_null() ? intervals(data) : censored(data);
  if (const Value& weights = data.find("weights"); !weights.is_null()) {
    check_weights(rows.weights = weights.numbers(), rows.size());
  }
  if (!data.find("truncated_below").is_null() || !data.find("truncated_above").is_null()) {
    truncate(rows, data);
  }
  return rows;
}

double Observations::total() const { return total_weight(lower, weights); }

Observations Observations::select(std::span<const size_t> rows) const {
  const auto pick = [&](const Array& from) {
    if (from.empty()) return from;
    std::vector<double> picked(rows.size());
    for (size_t i = 0; i < rows.size(); ++i) picked[i] = from[rows[i]];
    return Array(std::move(picked));
  };
  Observations result(pick(lower));
  if (!all_exact()) result.upper = pick(upper);
  result.weights = pick(weights), result.below = pick(below), result.above = pick(above);
  return result;
}

Observations Observations::without_missing() const {
  if (all_exact() && !is_nan(kernels().sum(lower.data(), size()))) return *this;
  std::vector<size_t> rows;
  for (size_t i = 0; i < size(); ++i) {
    if (!is_missing(i)) rows.push_back(i);
  }
  return select(rows);
}

Observations Observations::tallied() const {
  if (!all_exact() || !below.empty()) return *this;
  Tally distinct = lean_tally(lower, weights);
  Observations result(Array(std::move(distinct.values)));
  result.weights = Array(std::move(distinct.weights));
  return result;
}

double log_likelihood(const Distribution& law, const Observations& given) {
  const bool repeats = !law.has_density && given.size() >= kBlock && given.weights.empty() &&
                       is_finite(kernels().sum(given.lower.data(), given.size()));
  const Observations data = repeats ? given.tallied() : given;
  return sum_in_blocks(data.size(), [&](size_t first, size_t n, double* out) {
    const Points lower = data.lower.subspan(first, n), upper = data.upper.subspan(first, n);
    data.all_exact() ? law.pdf(lower, out, true) : log_probabilities(law, lower, upper, out);
    if (!data.below.empty()) {
      Block open, window;
      for (size_t i = 0; i < n; ++i) {
        const double limit = data.below[first + i];
        open[i] = law.has_atoms && law.next_atom(limit) == limit ? next_down(limit) : limit;
      }
      log_probabilities(law, {open.data(), n}, data.above.subspan(first, n), window.data());
      for (size_t i = 0; i < n; ++i) out[i] -= out[i] == -kInf ? 0 : window[i];
    }
    for (size_t i = 0; !data.weights.empty() && i < n; ++i) {
      out[i] = data.weights[first + i] > 0 ? data.weights[first + i] * out[i] : 0;
    }
  });
}

}  // namespace mixwell
