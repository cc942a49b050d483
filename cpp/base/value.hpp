// The plain tree in which descriptions, options and results travel.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/error.hpp"

namespace mixwell {

class Value;
using Points = std::span<const double>;

// Something immutable that front ends hold by handle, and that its description can rebuild.
class Object : public std::enable_shared_from_this<Object> {
 public:
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;

  [[nodiscard]] virtual Value describe() const = 0;
};

// Numbers that are either owned or borrowed from the caller for the length of a call.
class Array : public Points {
 public:
  Array() = default;
  explicit Array(Points borrowed) : Points(borrowed) {}
  explicit Array(std::vector<double> owned)
      : owner_(std::make_shared<const std::vector<double>>(std::move(owned))) {
    Points::operator=(*owner_);
  }

  [[nodiscard]] std::vector<double> copy() const { return {begin(), end()}; }

 private:
  std::shared_ptr<const std::vector<double>> owner_;
};

class Value {
 public:
  struct List : std::vector<Value> {};
  struct Map : std::vector<Value> {};  // ordered; each item carries its key
  using Buffer = std::span<double>;    // the caller's memory, to be filled
  using Handle = std::shared_ptr<const Object>;
  using Content = std::variant<std::monostate, bool, std::int64_t, double, std::string, Array,
                               Buffer, List, Map, Handle>;

  // NOLINTBEGIN(google-explicit-constructor): trees are written as literals
  Value() = default;
  Value(bool flag) : content(flag) {}
  Value(std::integral auto integer) : content(static_cast<std::int64_t>(integer)) {}
  Value(double number) : content(number) {}
  Value(const char* text) : content(std::string(text)) {}
  Value(std::string text) : content(std::move(text)) {}
  Value(Array numbers) : content(std::move(numbers)) {}
  Value(std::vector<double> numbers) : content(Array(std::move(numbers))) {}
  template <std::derived_from<Object> T>
  Value(std::shared_ptr<const T> object) : content(Handle(std::move(object))) {}
  template <class T>
  Value(const std::vector<T>& items) : content(List{{items.begin(), items.end()}}) {}
  // NOLINTEND(google-explicit-constructor)

  static Value map(std::initializer_list<std::pair<const char*, Value>> entries = {});
  Value& add(std::string name, Value item);

  template <class T>
  [[nodiscard]] const T* get() const {
    return std::get_if<T>(&content);
  }
  [[nodiscard]] bool is_null() const { return content.index() == 0; }

  // Each of these refuses a value of another kind, naming its key.
  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] Array numbers() const;
  [[nodiscard]] Buffer buffer(size_t size) const;
  [[nodiscard]] const std::vector<Value>& items() const;    // of a list; none for null
  [[nodiscard]] const std::vector<Value>& entries() const;  // of a map; none for null

  // The entry with this key. `find` gives null for a missing one.
  [[nodiscard]] const Value& operator[](std::string_view name) const;
  [[nodiscard]] const Value& find(std::string_view name) const;

  [[nodiscard]] bool flag_or(bool absent) const { return is_null() ? absent : flag(); }
  [[nodiscard]] double number_or(double absent) const { return is_null() ? absent : number(); }

  // The position of this text, in any letter case, among the options; 0 for null.
  [[nodiscard]] size_t choice(std::span<const std::string_view> options) const;

  [[noreturn]] void refuse_as(std::string_view expected) const;

  std::string key;
  Content content;
};

}  // namespace mixwell
