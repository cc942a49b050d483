// What a family declares, and the table of functions that the engine makes from it.
#pragma once

#include "math/sample.hpp"
#include "math/source.hpp"

namespace mixwell {

// What a parameter may be, and so how a fit moves it. Whole-number roles come last in a family.
enum class Role : std::uint8_t {
  location,      // any number, in the units of the data
  log_location,  // any number, on the scale of their logarithms
  scale,         // positive
  shape,         // positive and free of units
  tilt,          // any number, free of units; the support is widest at 0
  rate,          // zero or positive
  probability,   // from 0 to 1
  lower_end,     // the least value of the support, where the density jumps
  upper_end,     // its greatest value, likewise
  knot,          // a place where the density has a corner, or an atom
  count,         // a whole number, zero or more
  shift,         // a whole number: the least value of the support
};

// The data that some member of a family can produce.
enum class Values : std::uint8_t { real, positive, unit, counts };

// Which formulas are written for duals too. The engine differentiates the rest numerically.
enum class Derivatives : std::uint8_t { none, density, all };

struct Parameter {
  const char* name = nullptr;
  Role role = Role::location;
  double preset = kNaN;          // the default, at which a fit holds it
  Interval caps = {};            // where a fit stops if the likelihood is still rising
  const char* at_cap = nullptr;  // the law that the family then approaches
  // Beyond its caps the density is infinite at an end of the support that this parameter moves.
  int pole_moves_with = -1;
};

// Another keyword for the parameter at `replaces`. `convert` sees the parameters given directly.
struct Alternative {
  Parameter keyword;
  int replaces = 0;
  double (*convert)(double value, const double* parameters) = nullptr;
};

inline constexpr int kMaxParameters = 4;
inline constexpr double kCap = 1e8;  // stands for infinity in a fit

struct About {
  const char* law;    // a sentence with the formula, for docstrings and the manual
  const char* scipy;  // the same law in scipy.stats, or ""
  const char* r;      // and in R
  const char* alias = "";
  Values values = Values::real;
  Interval bounds = {};  // any that every member shares, beyond those of `values`
  Derivatives derivatives = Derivatives::all;
  Parameter parameters[kMaxParameters];
  Alternative alternatives[2] = {};
};

// The local modes, ascending.
struct Modes {
  double first, second = kNaN;
};

// A family object with its parameter-only terms worked out, on doubles and on duals.
struct Prepared {
  Interval support;
  // Null where this member is left to the engine's generic methods.
  void (*quantile)(const Prepared&, bool upper, const double* p, double* out, size_t n);
  void (*draw)(const Prepared&, Stream, double* out, size_t n);
  alignas(16) unsigned char object[240];
};
struct PreparedDual {
  Interval support;
  alignas(16) unsigned char object[1920];
};

// A parameter with its first two derivatives in the coordinate that a fit moves.
struct Seed {
  double value, slope, curvature;
};

// Derivatives of this many points cross as rows: the value, the gradient, then the Hessian's
// lower triangle.
inline constexpr size_t kRow = 64;
[[gnu::always_inline]] constexpr size_t triangle(size_t n) { return n * (n + 1) / 2; }
[[gnu::always_inline]] constexpr size_t jet_rows(size_t variables) {
  return triangle(variables + 1);
}

// Null entries are left to the engine's generic methods.
struct Family {
  const char* name;
  About about;
  int size;       // of the parameter vector
  int smooth;     // how many of them are not whole numbers
  bool quantile;  // whether every member has one in closed form

  const char* (*fault)(const double* parameters);
  void (*prepare)(const double* parameters, Prepared& law);
  void (*density)(const Prepared&, bool log, const double* x, double* out, size_t n);
  void (*tail)(const Prepared&, Tail, const double* x, double* out, size_t n);
  Moments (*moments)(const Prepared&);
  LinearMoments (*linear_moments)(const Prepared&);
  TailOrders (*tail_orders)(const Prepared&);
  Modes (*modes)(const Prepared&);
  double (*entropy)(const Prepared&);

  // Fills in rough estimates. On entry held parameters have their values and the others are NaN.
  void (*start)(const Sample&, double* parameters);
  void (*prepare_dual)(const Seed* seeds, PreparedDual& law);
  void (*density_rows)(const PreparedDual&, const double* x, const double* log_x, size_t n,
                       double* rows);
  void (*tail_rows)(const PreparedDual&, bool upper, const double* x, size_t n, double* rows);
};

inline namespace MIXWELL_ISA {

inline constexpr double kModerateShape = 64;  // up to which log_ratio_below_tangent serves

// A positive parameter with the two terms that every point needs.
template <class P>
struct Scale {
  P value, inverse, log;

  explicit Scale(const P& scale) : value(scale), inverse(1.0 / scale), log(mixwell::log(scale)) {}

  // log(x / scale): more accurate than a difference of logs, unless the ratio leaves the doubles.
  [[nodiscard]] auto log_ratio(Pack x) const {
    const Pack ratio = x * value_of(inverse);
    Pack y = log_of_moderate(ratio);
    if (const Mask extreme = !((ratio >= kTiny) & (ratio < kInf)); any(extreme)) {
      y = select(extreme, mixwell::log(x) - value_of(log), y);
    }
    return with_value(-log, y);
  }
  // A fit keeps the logs of its data, and does not mind that they were rounded once.
  [[nodiscard]] auto log_ratio(Pack x, Pack log_x) const {
    if constexpr (Lanes<P>) {
      return log_ratio(x);
    } else {
      return log_x - log;
    }
  }
  template <int N>
  [[nodiscard]] auto log_ratio(const Dual<Pack, N>& x) const {
    return chain(relative(x), Pack{}, spread<Pack>(1), spread<Pack>(-1)) + log_ratio(x.value);
  }

  // log(x / scale) + 1 - x / scale, given the first term. It cancels near the scale, but by no more
  // than a rounding of x would move it. A large multiple of it needs log1pmx.
  [[nodiscard]] Pack log_ratio_below_tangent(Pack x, Pack log_ratio) const {
    return log_ratio - (x * inverse - 1.0);
  }

  // scale * exp(y), the inverse of log_ratio.
  template <Lanes V>
  [[nodiscard]] V times_exp(V y) const {
    const auto extreme = abs(y) > 700.0;
    if (!any(extreme)) [[likely]] {
      return value * exp_of_moderate(y);
    }
    return select(extreme, 1.0, value) * exp(select(extreme, y + log, y));
  }
};

// The log density at an end of the support, near which the density is c * distance^(power - 1).
inline double log_density_at_end(double power, double log_c) {
  return power == 1 ? log_c : copy_sign(kInf, 1 - power);
}

// The quantile of a count, from a guess that is at most one off: it agrees with the rounded tail.
Pack settled_count(const auto& law, Level level, Pack guess) {
  const auto reached = [&](Pack x) {
    return level.upper ? law.tail(x, {true}) <= level.value : law.tail(x, {}) >= level.value;
  };
  return select(reached(guess - 1.0), guess - 1.0, select(reached(guess), guess, guess + 1.0));
}

// The mode of a count whose mass rises up to floor(peak), and ties with the value before that
// when `peak` is whole.
inline Modes count_mode(double peak, Interval support) {
  const double nearest = floor(peak + 0.5);
  const bool tied = abs(peak - nearest) <= 4 * kEpsilon * abs(peak);
  return {
      min(max(support.lower + (tied ? nearest - 0.5 : floor(peak)), support.lower), support.upper)};
}

}  // namespace MIXWELL_ISA
}  // namespace mixwell
