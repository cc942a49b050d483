#include "api/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/fit_record.hpp"
#include "api/multivariate.hpp"
#include "composites/build.hpp"

namespace mixwell {
namespace {

using Json = nlohmann::ordered_json;

// JSON has no numbers for these.
constexpr std::array<std::pair<std::string_view, double>, 3> kSpecial{
    {{"Infinity", kInf}, {"-Infinity", -kInf}, {"NaN", kNaN}}};

Json write_number(double x) {
  return is_finite(x) ? Json(x) : Json(kSpecial[x > 0 ? 0 : x < 0 ? 1 : 2].first);
}

Json write(const Value& value) {
  if (const auto* flag = value.get<bool>()) return *flag;
  if (const auto* integer = value.get<std::int64_t>()) return *integer;
  if (const auto* number = value.get<double>()) return write_number(*number);
  if (const auto* words = value.get<std::string>()) return *words;
  if (const auto* handle = value.get<Value::Handle>()) return write((*handle)->describe());
  Json json;
  if (const auto* map = value.get<Value::Map>()) {
    json = Json::object();
    for (const Value& entry : *map) json[entry.key] = write(entry);
  } else if (const auto* array = value.get<Array>()) {
    json = Json::array();
    for (const double x : *array) json.push_back(write_number(x));
  } else if (const auto* list = value.get<Value::List>()) {
    json = Json::array();
    for (const Value& item : *list) json.push_back(write(item));
  }
  return json;
}

std::optional<double> read_number(const Json& json) {
  if (json.is_number()) return json.get<double>();
  for (const auto& [name, number] : kSpecial) {
    if (json.is_string() && json.get_ref<const std::string&>() == name) return number;
  }
  return {};
}

Value read(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_integer() && json <= INT64_MAX) return json.get<std::int64_t>();
  if (const auto number = read_number(json)) return *number;
  if (json.is_string()) return json.get<std::string>();
  if (json.is_object()) {
    Value map = Value::map();
    for (const auto& [key, entry] : json.items()) {
      // A variable may be called "NaN".
      const bool has_names =
          key == "names" && entry.is_array() && std::ranges::all_of(entry, &Json::is_string);
      map.add(key, has_names ? Value(entry.get<Names>()) : read(entry));
    }
    return map;
  }
  if (!json.is_array()) return {};
  std::vector<double> numbers;
  for (const Json& item : json) {
    if (const auto number = read_number(item)) numbers.push_back(*number);
  }
  if (!numbers.empty() && numbers.size() == json.size()) return numbers;
  std::vector<Value> items;
  for (const Json& item : json) items.push_back(read(item));
  return items;
}

// Refuses trees that are too deep to walk, or have maps too wide to search, before any is built.
class ShapeCheck : public Json::json_sax_t {
 public:
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(std::int64_t /*value*/) override { return true; }
  bool number_unsigned(std::uint64_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(Json::binary_t& /*value*/) override { return true; }
  bool start_object(size_t size) override { return start_array(size); }
  bool end_object() override { return end_array(); }
  bool end_array() override { return keys_.pop_back(), true; }

  bool start_array(size_t /*size*/) override {
    require(keys_.size() < kMaxTreeDepth,
            "the JSON is nested too deeply: composites may be nested at most ", kMaxDepth, " deep");
    return keys_.push_back(0), true;
  }
  bool key(std::string& /*name*/) override {
    require(++keys_.back() <= kMostKeys, "an object in the JSON has more than ", kMostKeys,
            " keys");
    return true;
  }
  bool parse_error(size_t position, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    refuse("the text is not valid JSON: it breaks off or goes wrong at byte ", position);
  }

 private:
  static constexpr size_t kMostKeys = 1000;
  std::vector<size_t> keys_;
};

}  // namespace

std::string to_json(const Value& content) {
  Json json{{"format", "mixwell"}, {"version", kFormatVersion}};
  json.update(write(content));
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Value parse_json(const std::string& text) {
  ShapeCheck check;
  Json::sax_parse(text, &check);
  return read(Json::parse(text));
}

Value from_json(const std::string& text) {
  const Value saved = parse_json(text);
  const auto* format = saved.get<Value::Map>() ? saved.find("format").get<std::string>() : nullptr;
  require(format && *format == "mixwell",
          "this JSON was not written by mixwell: it lacks \"format\": \"mixwell\"");
  const auto version = saved["version"].integer(1, INT32_MAX);
  require(version <= kFormatVersion, "this JSON has format version ", version,
          ", but this release reads up to version ", kFormatVersion, "; upgrade mixwell");
  if (const Value& fit = saved.find("fit");
      !fit.is_null() && JointModel::is_described_by(fit["model"])) {
    return Value::map({{"joint_fit", restore_joint_fit(fit)}});
  }
  if (is_joint(saved.find("distribution")))
    return Value::map({{"joint", build_joint(saved["distribution"])}});
  if (!saved.find("fit").is_null()) return Value::map({{"fit", restore_fit_record(saved["fit"])}});
  return Value::map({{"distribution", build_law(saved["distribution"])}});
}

}  // namespace mixwell
