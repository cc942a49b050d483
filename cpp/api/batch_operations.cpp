// The table of fit_many. Its arguments are listed in fit/batch.hpp.
#include <algorithm>
#include <unordered_map>

#include "api/operations.hpp"
#include "base/threads.hpp"
#include "base/watch.hpp"
#include "distribution/evaluate.hpp"
#include "fit/batch.hpp"
#include "inference/choice.hpp"
#include "inference/intervals.hpp"

namespace mixwell {
namespace {

// A column of text crosses as each distinct text once, with a number for each row.
Value coded(const auto& texts) {
  std::unordered_map<std::string_view, double> numbers;
  std::vector<std::string> labels;
  std::vector<double> codes;
  codes.reserve(texts.size());
  for (const std::string_view words : texts) {
    const auto [entry, fresh] = numbers.try_emplace(words, static_cast<double>(labels.size()));
    if (fresh) labels.emplace_back(words);
    codes.push_back(entry->second);
  }
  return Value::map({{"labels", labels}, {"codes", std::move(codes)}});
}

std::vector<double> without_repeats(const Value& given) {
  std::vector<double> values;
  for (const double x : given.is_null() ? Array() : given.numbers()) {
    if (std::ranges::count(values, x) == 0) values.push_back(x);
  }
  return values;
}

// The quantiles and return levels that are asked for, and their intervals.
struct Levels {
  explicit Levels(const Value& arguments)
      : quantiles(without_repeats(arguments.find("quantiles"))),
        periods(without_repeats(arguments.find("return_periods"))) {
    for (const double p : quantiles) {
      require(p >= 0 && p <= 1, "quantiles must be from 0 to 1, not ", p);
      names.push_back(text("q", p));
    }
    for (const double period : periods) {
      require(period >= 1, "a return period must be at least 1, not ", period);
      names.push_back(text("return_level_", period));
    }
    const IntervalRequest asked = read_interval_request(arguments);
    if (arguments.find("level").is_null()) return;
    check_level(request.emplace(asked).level);
    require(!names.empty(), "level asks for intervals; say of which quantiles or return_periods");
    for (size_t i = 0; i < names.size(); ++i) {
      const double tail = i < quantiles.size() ? quantiles[i] : 1 / periods[i - quantiles.size()];
      require(tail > 0 && tail < 1, names[i],
              " is an end of the support, which has no interval; leave out either it or level");
    }
  }

  std::vector<double> quantiles, periods;
  std::vector<std::string> names;
  std::optional<IntervalRequest> request;
};

class Table {
 public:
  Table(const Choice& choice, const Levels& levels, size_t rows)
      : choice_(choice),
        levels_(levels),
        parameters_(choice.parameter_names()),
        statuses_(rows),
        methods_(levels.request ? rows : 0),
        messages_(rows),
        titles_(choice.has_rivals() ? rows : 0) {
    const std::string criterion(kCriteria[choice.criterion()]);
    if (std::ranges::count(names_, criterion) == 0) names_.push_back(criterion);
    first_parameter_ = names_.size();
    names_.insert(names_.end(), parameters_.begin(), parameters_.end());
    for (const std::string& name : parameters_) names_.push_back("se_" + name);
    first_level_ = names_.size();
    for (const std::string& name : levels.names) {
      names_.push_back(name);
      if (levels.request) names_.push_back(name + "_lower"), names_.push_back(name + "_upper");
    }
    for (size_t c = 0; c < names_.size(); ++c)
      columns_.emplace_back(rows, c <= kMissing ? 0 : kNaN);
  }

  void fill(size_t row, const Batch& batch) {
    try {
      const Observations record = batch[row], present = record.without_missing();
      columns_[kCount][row] = present.total();
      columns_[kMissing][row] = static_cast<double>(record.size() - present.size());
      require(present.size() > 0 || record.size() == 0, "every value is missing");
      auto [fit, title] = choice_.fit(present);
      write_fit(row, fit);
      if (!titles_.empty()) titles_[row] = std::move(title);
      write_levels(row, fit, present);
    } catch (const Error& error) {
      statuses_[row] = status_of(error.failure), messages_[row] = error.what();
    }
  }

  Value finish() && {
    Value table = Value::map({{"status", coded(statuses_)}, {"message", coded(messages_)}});
    if (choice_.has_rivals()) table.add("model", coded(titles_));
    for (size_t c = 0; c < names_.size(); ++c) table.add(names_[c], std::move(columns_[c]));
    if (levels_.request) table.add("interval_method", coded(methods_));
    return table;
  }

 private:
  enum : std::uint8_t { kCount, kMissing, kLikelihood, kAic, kBic, kOtherCriterion };

  void write_fit(size_t row, const Fit& fit) {
    statuses_[row] = fit.status(), messages_[row] = joined(fit.notes, "; ");
    columns_[kCount][row] = fit.nobs, columns_[kLikelihood][row] = fit.log_likelihood;
    columns_[kAic][row] = fit.criteria.aic, columns_[kBic][row] = fit.criteria.bic;
    if (first_parameter_ > kOtherCriterion)
      columns_[kOtherCriterion][row] = criterion_of(fit.criteria, choice_.criterion());
    const std::vector<double> values = fit.model.flatten(fit.estimate);
    const auto own = titles_.empty() ? std::vector<std::string>() : fit.model.names();
    for (size_t i = 0; i < values.size(); ++i) {
      const size_t at =
          first_parameter_ +
          (own.empty() ? i : std::ranges::find(parameters_, own[i]) - parameters_.begin());
      columns_[at][row] = values[i], columns_[at + parameters_.size()][row] = fit.errors[i];
    }
    for (size_t i = values.size(); fit.model.categorical && i < parameters_.size(); ++i)
      columns_[first_parameter_ + i][row] = 0;  // classes that only other records reach
  }

  // What fails here leaves the fit standing, with the reason in its message.
  void write_levels(size_t row, const Fit& fit, const Observations& data) {
    const size_t count = levels_.names.size(), stride = levels_.request ? 3 : 1;
    if (count == 0) return;
    const auto cell = [&](size_t i, size_t offset) -> double& {
      return columns_[first_level_ + i * stride + offset][row];
    };
    const auto note = [&](const auto&... pieces) {
      messages_[row] += text(messages_[row].empty() ? "" : "; ", pieces...);
    };
    try {
      std::vector<double> x(count);
      evaluate(*fit.law, Function::quantile, levels_.quantiles, x.data());
      evaluate(*fit.law, Function::return_level, levels_.periods,
               x.data() + levels_.quantiles.size());
      for (size_t i = 0; i < count; ++i) cell(i, 0) = x[i];
      if (!levels_.request) return;
      const Estimate reported = fit.model.unflatten(fit.model.flatten(fit.estimate));
      const Intervals found =
          quantile_intervals({fit.model, reported, data, fit.law, fit.boundary}, levels_.quantiles,
                             *levels_.request, levels_.periods);
      for (size_t i = 0; i < count; ++i)
        cell(i, 1) = found.ranges[i].lower, cell(i, 2) = found.ranges[i].upper;
      methods_[row] = kMethodNames[static_cast<size_t>(found.method)];
      if (found.failed > 0) {
        note(found.failed, " of ", levels_.request->resampling.replicates,
             " bootstrap replicates failed");
      }
    } catch (const Error& error) {
      note(is_nan(cell(0, 0)) ? "no quantiles: " : "no intervals: ", error.what());
    }
  }

  const Choice& choice_;
  const Levels& levels_;
  std::vector<std::string> parameters_;
  std::vector<std::string> names_{"nobs", "n_missing", "log_likelihood", "aic", "bic"};
  size_t first_parameter_, first_level_;
  std::vector<std::vector<double>> columns_;
  std::vector<std::string_view> statuses_, methods_;
  std::vector<std::string> messages_, titles_;
};

Value fit_many(const Value& arguments) {
  const OneThread alone(arguments.find("one_thread").flag_or(false));
  const Batch batch(arguments);
  const Levels levels(arguments);
  Choice choice(arguments);
  const size_t n = batch.size();
  for (size_t row = 0; choice.first().categorical && row < n; ++row) {
    try {
      choice.widen_for(batch[row].without_missing());
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): its own row will say why
    }
  }
  Table table(choice, levels, n);
  parallel_pieces(n, std::clamp<size_t>(n / 1024, 1, 32), [&](size_t first, size_t count) {
    for (size_t row = first; row < first + count; ++row) {
      checkpoint();
      table.fill(row, batch);
      report_done(1);
    }
  });
  return std::move(table).finish();
}

constexpr Operation kOperations[] = {{"fit_many", fit_many}};
const Operations kKnown(kOperations);

}  // namespace

}  // namespace mixwell
