#include "fit/batch.hpp"

#include <algorithm>
#include <numeric>

namespace mixwell {

Batch::Batch(const Value& arguments) : separate_(arguments.find("records").items()) {
  if (!arguments.find("records").is_null()) {
    starts_.resize(separate_.size() + 1);
    return;
  }
  const Value& data = arguments["data"];
  const bool plain = !data.get<Value::Map>();
  values_ = (plain ? data : data[data.find("values").is_null() ? "lower" : "values"]).numbers();
  const size_t rows = values_.size();
  for (size_t i = 0; !plain && i < data.entries().size(); ++i) {
    Value& column = columns_.emplace_back(data.entries()[i]);
    if (!column.get<Array>() && !column.get<Value::List>()) continue;
    const Array entries = column.numbers();
    require(entries.size() == rows, column.key, " has ", entries.size(), " entries for ", rows,
            " values");
    column.content = entries;
  }
  if (columns_.size() == 1 && columns_[0].key == "values") columns_.clear();
  if (arguments.find("sizes").is_null()) {
    read_groups(arguments, rows);
    return;
  }
  for (const double size : arguments["sizes"].numbers()) {
    require(size >= 0 && size <= static_cast<double>(rows), "a record size is out of range");
    starts_.push_back(starts_.back() + static_cast<size_t>(size));
  }
  require(starts_.back() == rows, "the record sizes do not add up to the size of the data");
}

void Batch::read_groups(const Value& arguments, size_t rows) {
  const Array groups = arguments["groups"].numbers();
  const auto count = arguments["group_count"].integer(0, static_cast<std::int64_t>(rows));
  require(groups.size() == rows, "there are ", groups.size(), " group numbers for ", rows,
          " values");
  starts_.resize(count + 1);
  for (const double group : groups) {
    require(group >= 0 && group < static_cast<double>(count), "a group number is out of range");
    ++starts_[static_cast<size_t>(group) + 1];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  if (std::ranges::is_sorted(groups)) return;
  order_.resize(rows);
  std::vector<size_t> next = starts_;
  for (size_t i = 0; i < rows; ++i) order_[next[static_cast<size_t>(groups[i])]++] = i;
}

Array Batch::part_of(const Array& column, size_t record) const {
  const size_t first = starts_[record], count = starts_[record + 1] - first;
  if (order_.empty()) return Array(column.subspan(first, count));
  std::vector<double> picked(count);
  for (size_t i = 0; i < count; ++i) picked[i] = column[order_[first + i]];
  return Array(std::move(picked));
}

Observations Batch::operator[](size_t record) const {
  if (!separate_.empty()) return Observations::read(separate_[record]);
  const Array values = part_of(values_, record);
  if (columns_.empty()) return Observations(values);
  Value data = Value::map();
  for (const Value& column : columns_) {
    if (!column.get<Array>()) {
      data.add(column.key, column);
      continue;
    }
    std::vector<double> entries = part_of(*column.get<Array>(), record).copy();
    const bool is_value = column.key == "values" || column.key == "lower";
    // Where a value is missing, its weight and flags usually are too.
    for (size_t i = 0; !is_value && i < entries.size(); ++i) {
      if (is_nan(values[i])) entries[i] = 0;
    }
    data.add(column.key, std::move(entries));
  }
  return Observations::read(data);
}

}  // namespace mixwell
