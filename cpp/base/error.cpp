#include "base/error.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace mixwell {

std::string number_text(double x, int digits) {
  if (std::isnan(x)) return "nan";
  if (std::floor(x) == x && std::abs(x) < (digits == 0 ? 1e15 : 1e9)) {
    return std::to_string(static_cast<std::int64_t>(x));
  }
  std::array<char, 32> buffer{};
  char *first = buffer.data(), *last = first + buffer.size();
  const auto written = digits == 0
                           ? std::to_chars(first, last, x)
                           : std::to_chars(first, last, x, std::chars_format::general, digits);
  return {first, written.ptr};
}

bool same_ignoring_case(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

}  // namespace mixwell
