// Hidden definitions of the C library functions that Boost.Math calls. They bind inside this shared
// library only, and keep the system's CPU-dependent versions out of our results.
#include "math/elementary.hpp"

namespace mixwell {
namespace {

// log(x) to about 60 bits: pow multiplies its error by up to 700.
Exact<double> extended_log(double x) {
  const bool subnormal = x < kTiny;
  const detail::ReducedLog<double> reduced(subnormal ? x * 0x1p54 : x);
  const double e = reduced.e - (subnormal ? 54 : 0), f = reduced.f;
  const auto divisor = exact_sum(2.0, f);
  const double s = f / divisor.high;
  const auto back = exact_product(s, divisor.high);
  const double s_low = (((f - back.high) - back.low) - s * divisor.low) / divisor.high;
  const auto leading = exact_sum(e * detail::kLn2High, 2 * s);
  const double rest = s * detail::ReducedLog<double>::series(s) + 2 * s_low * (1 + s * s);
  return exact_sum(leading.high, rest + (leading.low + e * detail::kLn2Low));
}

double power_of_positive(double x, double y) {
  if (x == 1) return 1;
  if (const double rough = y * log(x); !(abs(rough) < 746)) return exp(rough);
  const auto logarithm = extended_log(x);
  const auto exponent = exact_product(y, logarithm.high);
  return detail::ReducedExp<double>(exponent.high, exponent.low + y * logarithm.low).extreme();
}

double power(double x, double y) {
  if (y == 0) return 1;
  const bool whole = floor(y) == y, odd = whole && floor(y / 2) != y / 2;
  if (x < 0 && x > -kInf && !whole) return kNaN;
  const double size = power_of_positive(abs(x), y);
  return odd ? copy_sign(size, x) : size;
}

}  // namespace
}  // namespace mixwell

#pragma GCC visibility push(hidden)
extern "C" {
double exp(double x) noexcept { return mixwell::exp(x); }
double expm1(double x) noexcept { return mixwell::expm1(x); }
double log(double x) noexcept { return mixwell::log(x); }
double log1p(double x) noexcept { return mixwell::log1p(x); }
double pow(double x, double y) noexcept { return mixwell::power(x, y); }
double sin(double x) noexcept { return mixwell::sin(x); }
double cos(double x) noexcept { return mixwell::cos(x); }
double tan(double x) noexcept { return mixwell::sin(x) / mixwell::cos(x); }
double asin(double x) noexcept { return mixwell::atan(x / mixwell::sqrt((1 - x) * (1 + x))); }
}
#pragma GCC visibility pop
