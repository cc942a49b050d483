#pragma once

#include "kernels/family.hpp"
#include "math/gamma.hpp"

namespace mixwell::inline MIXWELL_ISA {

inline const char* fault_of_ends(double low, double high) {
  if (!(low < high)) return "min must be less than max";
  return is_finite(high - low) ? nullptr : "max - min must be finite";
}

// For whole shapes the cdf at x = 1 - y is x^a times the first b terms of the series of (1 - y)^-a.
inline Pack whole_beta_cdf(double a, double b, Pack x, Pack y) {
  Pack sum = spread<Pack>(1);
  for (double i = b - 1; i > 0; --i) sum = 1.0 + sum * (y * ((a + i - 1) / i));
  for (auto bits = static_cast<unsigned>(a); bits > 0; bits /= 2, x *= x) {
    if (bits % 2 == 1) sum *= x;
  }
  return sum;
}

// The beta law stretched over [low, high]. Ends that are not parameters may be plain doubles.
template <class P, class End = P>
struct BetaLaw {
  P alpha, beta;
  End low, high;
  P peak;
  Scale<P> below, above;  // the distances from the mean to the two ends
  P log_jacobian = log(high - low) - below.log - above.log;

  BetaLaw(const P& alpha, const P& beta, const End& low, const End& high)
      : alpha(alpha),
        beta(beta),
        low(low),
        high(high),
        peak(beta_peak(alpha, beta)),
        below((high - low) * (alpha / (alpha + beta))),
        above((high - low) * (beta / (alpha + beta))) {}

  Interval support() const { return {low, high}; }

  // With t the position in [0, 1]: log(t^alpha (1 - t)^beta / B), and the log density.
  auto terms(Pack x) const {
    const auto left = x - low, right = high - x;
    const auto log_left = below.log_ratio(left), log_right = above.log_ratio(right);
    const auto term = [&] {
      if constexpr (Lanes<P>) {
        if (alpha + beta <= kModerateShape) {
          return peak + alpha * below.log_ratio_below_tangent(left, log_left) +
                 beta * above.log_ratio_below_tangent(right, log_right);
        }
      }
      const auto excess = (beta * left - alpha * right) * (1.0 / (high - low));
      return peak + alpha * log1pmx(excess * (1.0 / alpha), log_left) +
             beta * log1pmx(excess * (-1.0 / beta), log_right);
    }();
    return Two<decltype(term)>{term, term - (log_left + log_right) + log_jacobian};
  }
  auto log_pdf(Pack x) const { return terms(x).second; }
  Interval log_pdf_at_ends() const {
    return {log_density_at_end(alpha, log(beta / (high - low))),
            log_density_at_end(beta, log(alpha / (high - low)))};
  }
  Pack tail(Pack x, Tail which) const {
    const Pack t = (x - low) / (high - low), rest = (high - x) / (high - low);
    const auto general = [&] {
      return beta_tail(spread<Pack>(alpha), spread<Pack>(beta), t, rest, terms(x).first, which);
    };
    const auto is_short = [](double shape) { return shape <= 40 && floor(shape) == shape; };
    const bool whole = is_short(alpha) && is_short(beta);
    if (!whole && alpha != 1 && beta != 1) return general();
    Pack y{}, least = min(t, rest);
    if (whole) {
      const Pack lower = whole_beta_cdf(alpha, beta, t, rest),
                 upper = whole_beta_cdf(beta, alpha, rest, t);
      least = min(lower, upper);
      y = from_smaller_tail(least, which.upper ? upper < lower : lower <= upper, which);
    } else {  // one tail is a power
      const Pack base = beta == 1 ? t : rest, log_base = log_or_log1m(base < 0.5, base, least);
      y = hazard_tail(
          -(alpha * beta) * log_base, [&] { return log(alpha * beta) + log(-log_base); },
          opposite(which, beta == 1));
    }
    const Mask underflows = least < 1e-290;
    return any(underflows) ? select(underflows, general(), y) : y;
  }

  // The power laws and the arcsine law invert in closed form.
  bool has_quantile() const { return alpha == 1 || beta == 1 || (alpha == 0.5 && beta == 0.5); }
  Pack quantile(Level level) const {
    const double width = high - low;
    if (alpha != 1 && beta != 1) {
      const Pack step = width * square(sin_of_small(kPi / 2 * min(level.value, 1.0 - level.value)));
      return select(level.p() <= 0.5, low + step, high - step);
    }
    const Pack y = beta == 1 ? level.log_p() / alpha : level.log_q() / beta;
    const double from = beta == 1 ? low : high, to = beta == 1 ? high : low;
    return select(y < -kLn2, from + (to - from) * exp(y), to + (to - from) * expm1(y));
  }

  Pack draw(const Source& source) const {
    const Pack odds = source.beta_odds(alpha, beta);
    return low + (high - low) / (1.0 + odds);
  }

  Moments moments() const {
    const double n = alpha + beta, p = alpha / n, q = beta / n, lean = (beta - alpha) / n;
    return {low + below.value, p * q / (n + 1), 2 * lean * sqrt((n + 1) / (p * q)) / (n + 2),
            3 + 6 * (lean * lean * (n + 1) / (p * q * (n + 2)) - 1) / (n + 3), high - low};
  }
  Modes modes() const {
    if (alpha < 1 && beta < 1) return {low, high};
    if (alpha == beta) return {low + below.value};
    if (min(alpha, beta) <= 1) return {alpha < beta ? low : high};
    return {low + (high - low) * (alpha - 1) / (alpha + beta - 2)};
  }
  double entropy() const {
    const double whole = digamma_minus_log(alpha + beta);
    return (1 - alpha) * (digamma_minus_log(alpha) - whole) +
           (1 - beta) * (digamma_minus_log(beta) - whole) - peak - log_jacobian;
  }

  // The shapes with this mean and sd on [0, 1].
  static void match(double mean, double sd, double* shapes) {
    const double total = max(mean * (1 - mean) / square(sd) - 1, 1e-3);
    shapes[0] = mean * total, shapes[1] = (1 - mean) * total;
  }

  // Sets the ends that are not held a little beyond the sample.
  static void enclose(const Sample& sample, double& low, double& high) {
    const auto [least, greatest] = sample.range();
    const double margin = (greatest - least) / sqrt(max(sample.total(), 4.0));
    if (is_nan(low)) low = least - margin;
    if (is_nan(high)) high = greatest + margin;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
