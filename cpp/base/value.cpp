#include "base/value.hpp"

#include <cmath>

namespace mixwell {
namespace {

const std::vector<Value> kNoItems;

}  // namespace

Value Value::map(std::initializer_list<std::pair<const char*, Value>> entries) {
  Value result;
  result.content.emplace<Map>().reserve(entries.size());
  for (const auto& [name, item] : entries) result.add(name, item);
  return result;
}

Value& Value::add(std::string name, Value item) {
  item.key = std::move(name);
  std::get<Map>(content).push_back(std::move(item));
  return *this;
}

void Value::refuse_as(std::string_view expected) const {
  std::string found;
  if (const auto* words = get<std::string>()) found = ", not '" + words->substr(0, 60) + "'";
  if (get<double>() || get<std::int64_t>()) found = ", not " + number_text(number());
  refuse(key.empty() ? "each item" : key, " must be ", expected, found);
}

bool Value::flag() const {
  if (const auto* flag = get<bool>()) return *flag;
  refuse_as("true or false");
}

double Value::number() const {
  if (const auto* number = get<double>()) return *number;
  if (const auto* integer = get<std::int64_t>()) return static_cast<double>(*integer);
  refuse_as("a number");
}

std::int64_t Value::integer(std::int64_t least, std::int64_t most) const {
  const auto* integer = get<std::int64_t>();
  if (integer && *integer >= least && *integer <= most) return *integer;
  const auto* number = get<double>();
  if (number && std::floor(*number) == *number && std::abs(*number) < 0x1p63) {
    const auto whole = static_cast<std::int64_t>(*number);
    if (whole >= least && whole <= most) return whole;
  }
  refuse_as(mixwell::text("a whole number from ", least, " to ", most));
}

const std::string& Value::text() const {
  if (const auto* words = get<std::string>()) return *words;
  refuse_as("text");
}

Array Value::numbers() const {
  if (const auto* array = get<Array>()) return *array;
  const auto* list = get<List>();
  if (!list) refuse_as("a list of numbers");
  std::vector<double> numbers;
  numbers.reserve(list->size());
  for (const Value& item : *list) {
    if (!item.get<double>() && !item.get<std::int64_t>()) refuse_as("a list of numbers");
    numbers.push_back(item.number());
  }
  return Array(std::move(numbers));
}

Value::Buffer Value::buffer(size_t size) const {
  const auto* buffer = get<Buffer>();
  if (!buffer || buffer->size() != size) refuse_as(mixwell::text("a buffer of ", size, " numbers"));
  return *buffer;
}

const std::vector<Value>& Value::items() const {
  if (const auto* list = get<List>()) return *list;
  if (is_null()) return kNoItems;
  refuse_as("a list");
}

const std::vector<Value>& Value::entries() const {
  if (const auto* map = get<Map>()) return *map;
  if (is_null()) return kNoItems;
  refuse_as("a mapping from names to values");
}

const Value& Value::find(std::string_view name) const {
  static const Value kNull;
  for (const Value& entry : entries()) {
    if (entry.key == name) return entry;
  }
  return kNull;
}

const Value& Value::operator[](std::string_view name) const {
  const Value& entry = find(name);
  require(!entry.is_null(), "'", name, "' is missing");
  return entry;
}

size_t Value::choice(std::span<const std::string_view> options) const {
  if (is_null()) return 0;
  for (size_t i = 0; get<std::string>() && i < options.size(); ++i) {
    if (same_ignoring_case(text(), options[i])) return i;
  }
  refuse_as("one of '" + joined(options, "', '") + "'");
}

}  // namespace mixwell
