#include "proof/fingerprint.hpp"

#include <algorithm>
#include <bit>
#include <boost/hash2/sha2.hpp>

#include "api/json.hpp"
#include "base/watch.hpp"
#include "composites/build.hpp"
#include "multivariate/joint.hpp"

namespace mixwell {
namespace {

static_assert(std::endian::native == std::endian::little, "doubles are hashed as they lie");

// A fit's model and data are left out, since they can be written in many ways, and so are its
// notes. A fit of several variables finds its errors later, so its record has none.
constexpr std::array kFitResults{"distribution", "status", "log_likelihood", "nobs",
                                 "n_free",       "aic",    "aicc",           "bic",
                                 "bicc",         "icl",    "covariance",     "local_maxima"};

std::optional<double> number_in(const Value& value) {
  if (const auto* flag = value.get<bool>()) return *flag ? 1 : 0;
  if (value.get<double>() || value.get<std::int64_t>()) return value.number();
  return {};
}

bool is_empty(const Value& value) {
  const auto* array = value.get<Array>();
  const auto* list = value.get<Value::List>();
  return value.is_null() || (array && array->empty()) || (list && list->empty());
}

class Hash {
 public:
  void add_numbers(Points values) {
    Block block;
    for (size_t first = 0; first < values.size(); first += kBlock) {
      const Points piece = values.subspan(first, std::min(kBlock, values.size() - first));
      std::ranges::transform(piece, block.begin(), [](double x) { return is_nan(x) ? kNaN : x; });
      add_raw({block.data(), piece.size()});
      if (first % (kBlock << 10) == 0) checkpoint();
    }
  }

  // The content alone: whatever the order of keys, the type of a number or the kind of sequence.
  void add_content(const Value& value) {
    if (const auto* handle = value.get<Value::Handle>()) return add_content((*handle)->describe());
    if (const auto* words = value.get<std::string>()) return add_word(*words);
    if (const auto number = number_in(value)) return add_mark('n'), add_numbers({&*number, 1});
    if (const auto* array = value.get<Array>()) {
      for (const double x : *array) add_content(x);
    } else if (const auto* map = value.get<Value::Map>()) {
      add_entries(*map);
    } else {
      for (const Value& item : value.items()) add_content(item);
    }
  }

  void add_leaves(const Value& value) {
    // The C interface gives a lone NaN one pattern; arrays cross as they are.
    if (const auto number = number_in(value)) return add_numbers({&*number, 1});
    if (const auto* array = value.get<Array>()) return add_raw(*array);
    if (const auto* words = value.get<std::string>()) return add_raw(*words);
    if (value.get<Value::Handle>()) return add_raw(to_json(Value::map({{"distribution", value}})));
    for (const Value& item : value.get<Value::Map>() ? value.entries() : value.items()) {
      add_leaves(item);
    }
  }

  std::string finish() { return to_string(sha_.result()); }

 private:
  void add_raw(Points values) { sha_.update(values.data(), values.size_bytes()); }
  void add_raw(std::string_view words) { sha_.update(words.data(), words.size()); }
  void add_mark(char mark) { sha_.update(&mark, 1); }
  void add_word(const std::string& word) { add_raw(text("t", word.size(), ":", word)); }

  void add_entries(const std::vector<Value>& map) {
    std::vector<const Value*> entries;
    for (const Value& entry : map) {
      if (!is_empty(entry)) entries.push_back(&entry);
    }
    std::ranges::stable_sort(entries, {}, &Value::key);
    add_mark('{');
    for (const Value* entry : entries) add_mark('k'), add_word(entry->key), add_content(*entry);
    add_mark('}');
  }

  boost::hash2::sha2_256 sha_;
};

Value built(const Value& distribution) {
  return is_joint(distribution) ? Value(build_joint(distribution)) : Value(build_law(distribution));
}

std::string fingerprint_of_content(const Value& content) {
  Hash hash;
  hash.add_content(content);
  return hash.finish();
}

}  // namespace

std::string fingerprint_of_values(Points values) {
  Hash hash;
  hash.add_numbers(values);
  return hash.finish();
}

std::string fingerprint_of_distribution(const Value& distribution) {
  return fingerprint_of_content(built(distribution));
}

std::string fingerprint_of_fit(const Value& record) {
  Value results = Value::map();
  for (const std::string name : kFitResults) {
    results.add(name, name == "distribution" ? built(record[name]) : record.find(name));
  }
  return fingerprint_of_content(results);
}

std::string fingerprint_of_leaves(const Value& tree) {
  Hash hash;
  hash.add_leaves(tree);
  return hash.finish();
}

}  // namespace mixwell
