#pragma once

#include <cstddef>
#include <cstdint>

namespace mixwell {

using std::size_t;
using std::uint64_t;

inline constexpr double kInf = __builtin_inf();
inline constexpr double kNaN = __builtin_nan("");
inline constexpr double kEpsilon = 0x1p-52;
inline constexpr double kTiny = 0x1p-1022;  // the least normal double
inline constexpr double kHuge = 0x1.fffffffffffffp1023;
inline constexpr double kLastInteger = 0x1p53;  // doubles hold every integer up to here

inline constexpr double kPi = 3.141592653589793;
inline constexpr double kEuler = 0.5772156649015329;
inline constexpr double kZeta3 = 1.2020569031595942;
inline constexpr double kLn2 = 0.6931471805599453;
inline constexpr double kLn10 = 2.302585092994046;
inline constexpr double kSqrt2 = 1.4142135623730951;
inline constexpr double kSqrt2Pi = 2.5066282746310007;
inline constexpr double kLogSqrt2Pi = 0.9189385332046728;

// Sums run in this many interleaved lanes at every vector width, which fixes their rounding.
inline constexpr size_t kLanes = 8;
// Laws work on at most this many points a call, so that temporaries stay in the first-level cache.
inline constexpr size_t kBlock = 256;

}  // namespace mixwell
