#include "fit/batch.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "base/threads.hpp"
#include "distribution/evaluate.hpp"

namespace mixwell {
namespace {

// Which rows of the data belong to each record.
class Records {
 public:
  explicit Records(const Value& arguments) {
    if (const Value& list = arguments.find("records"); !list.is_null()) {
      for (const Value& record : list.items()) separate_.push_back(Observations::read(record));
      starts_.resize(separate_.size() + 1);
      return;
    }
    const Observations& data = data_ = Observations::read(arguments["data"]);
    if (const Value& sizes = arguments.find("sizes"); !sizes.is_null()) {
      for (const double size : sizes.numbers()) {
        require(size >= 0 && size <= static_cast<double>(data.size()),
                "a record size is out of range");
        starts_.push_back(starts_.back() + static_cast<size_t>(size));
      }
      require(starts_.back() == data.size(),
              "the record sizes do not add up to the size of the data");
      return;
    }
    const Array groups = arguments["groups"].numbers();
    const auto count = arguments["group_count"].integer(0, static_cast<std::int64_t>(data.size()));
    require(groups.size() == data.size(), "there are ", groups.size(), " group numbers for ",
            data.size(), " values");
    starts_.resize(count + 1);
    for (const double group : groups) {
      require(group >= 0 && group < static_cast<double>(count), "a group number is out of range");
      ++starts_[static_cast<size_t>(group) + 1];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    if (std::ranges::is_sorted(groups)) return;
    order_.resize(data.size());
    std::vector<size_t> next = starts_;
    for (size_t i = 0; i < groups.size(); ++i) order_[next[static_cast<size_t>(groups[i])]++] = i;
  }

  [[nodiscard]] std::span<const Observations> all() const {
    return separate_.empty() ? std::span(&data_, 1) : separate_;
  }
  [[nodiscard]] size_t size() const { return starts_.size() - 1; }

  [[nodiscard]] Observations operator[](size_t record) const {
    if (!separate_.empty()) return separate_[record];
    const size_t first = starts_[record], count = starts_[record + 1] - first;
    return order_.empty() ? data_.slice(first, count)
                          : data_.select(std::span(order_).subspan(first, count));
  }

 private:
  Observations data_;
  std::vector<Observations> separate_;
  std::vector<size_t> starts_{0}, order_;
};

// The parameters of all candidate models, without repeats.
std::vector<std::string> all_names(std::span<const Model> models) {
  std::vector<std::string> names;
  for (const Model& model : models) {
    for (std::string& name : model.names()) {
      if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
    }
  }
  return names;
}

// A column of text crosses as each distinct text once, with a number for each row.
Value coded(const auto& texts) {
  std::unordered_map<std::string_view, double> numbers;
  std::vector<std::string> labels;
  std::vector<double> codes;
  for (const std::string_view words : texts) {
    const auto [entry, fresh] = numbers.try_emplace(words, static_cast<double>(labels.size()));
    if (fresh) labels.emplace_back(words);
    codes.push_back(entry->second);
  }
  return Value::map({{"labels", labels}, {"codes", codes}});
}

}  // namespace

Value fit_many(const Value& arguments) {
  const Records records(arguments);
  std::vector<Model> models = Model::read(sized_for(arguments["model"], records.all()));
  for (Model& model : models) model.drop_missing = true;

  const Array levels = arguments["quantiles"].numbers();
  for (const double p : levels) require(p >= 0 && p <= 1, "quantiles must be from 0 to 1, not ", p);

  const std::vector<std::string> parameters = all_names(models);
  std::vector<std::string> names{"nobs", "n_missing", "log_likelihood", "aic", "bic"};
  const size_t first_parameter = names.size(), n = records.size();
  names.insert(names.end(), parameters.begin(), parameters.end());
  for (const std::string& name : parameters) names.push_back("se_" + name);
  const size_t first_quantile = names.size();
  for (const double p : levels) names.push_back(text("q", p));
  std::vector<std::vector<double>> columns(names.size(), std::vector<double>(n, kNaN));
  std::vector<std::string_view> statuses(n);
  std::vector<std::string> messages(n), titles(models.size() > 1 ? n : 0);

  const auto write = [&](size_t row, const Fit& fit) {
    std::vector<double> quantiles(levels.size());
    evaluate(*fit.law, Function::quantile, levels, quantiles.data());
    for (size_t i = 0; i < levels.size(); ++i) columns[first_quantile + i][row] = quantiles[i];
    statuses[row] = fit.status(), messages[row] = joined(fit.notes, "; ");
    columns[2][row] = fit.log_likelihood, columns[3][row] = fit.criteria.aic,
    columns[4][row] = fit.criteria.bic;
    const std::vector<double> values = fit.model.flatten(fit.estimate);
    const std::vector<std::string> own =
        titles.empty() ? std::vector<std::string>() : fit.model.names();
    for (size_t i = 0; i < values.size(); ++i) {
      const size_t at =
          first_parameter +
          (own.empty() ? i : std::ranges::find(parameters, own[i]) - parameters.begin());
      columns[at][row] = values[i], columns[at + parameters.size()][row] = fit.errors[i];
    }
    if (!titles.empty()) titles[row] = fit.model.title();
  };
  parallel_pieces(n, std::clamp<size_t>(n / 256, 1, 32), [&](size_t first, size_t count) {
    for (size_t row = first; row < first + count; ++row) {
      const Observations record = records[row];
      double present = 0, missing = 0;
      for (size_t i = 0; i < record.size(); ++i)
        record.is_missing(i) ? ++missing : present += record.weight(i);
      columns[0][row] = present, columns[1][row] = missing;
      try {
        write(row, fit_mle(models, record));
      } catch (const Error& error) {
        statuses[row] = status_of(error.failure), messages[row] = error.what();
      }
    }
  });

  Value table = Value::map({{"status", coded(statuses)}, {"message", coded(messages)}});
  if (!titles.empty()) table.add("model", coded(titles));
  for (size_t c = 0; c < names.size(); ++c) table.add(names[c], std::move(columns[c]));
  return table;
}

}  // namespace mixwell
