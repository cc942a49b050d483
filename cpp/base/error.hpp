// Errors that reach the user, and the text that they and summaries are made of.
#pragma once

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace mixwell {

enum class Failure : std::uint8_t { invalid, degenerate, not_converged };

class Error : public std::runtime_error {
 public:
  Error(Failure failure, const std::string& message) : runtime_error(message), failure(failure) {}
  Failure failure;
};

// A number to `digits` significant digits; by default the shortest text that reads back exactly.
std::string number_text(double x, int digits = 0);

inline void append(std::string& to, std::string_view text) { to += text; }
inline void append(std::string& to, double x) { to += number_text(x); }
void append(std::string& to, std::integral auto n) { to += std::to_string(n); }

std::string text(const auto&... pieces) {
  std::string result;
  (append(result, pieces), ...);
  return result;
}

// "1 value", "3 values"
inline std::string counted(double count, std::string_view noun) {
  return text(count, " ", noun, count == 1 ? "" : "s");
}

std::string joined(const auto& items, std::string_view separator = ", ") {
  std::string result;
  for (bool first = true; const auto& item : items) {
    if (!first) result += separator;
    append(result, item);
    first = false;
  }
  return result;
}

bool same_ignoring_case(std::string_view a, std::string_view b);

[[noreturn, gnu::cold]] void refuse(const auto&... pieces) {
  throw Error(Failure::invalid, text(pieces...));
}

void require(bool condition, const auto&... pieces) {
  if (!condition) [[unlikely]] {
    refuse(pieces...);
  }
}

}  // namespace mixwell
