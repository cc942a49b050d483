#pragma once

#include "families/parts/power_moments.hpp"
#include "math/gamma.hpp"
#include "math/rising.hpp"

namespace mixwell::inline MIXWELL_ISA {

// Series serve the body of the law. Where they cancel or run long, the density and the tails are
// integrals of positive terms over log S, by the trapezoidal rule around their peak.
template <class P>
struct NoncentralT {
  static constexpr About about{
      .law =
          "X = (Z + noncentrality) / S, where Z is standard normal and df S^2 is chi-squared with "
          "df degrees of freedom.",
      .scipy = "nct(df, noncentrality)",
      .r = "pt(x, df, noncentrality)",
      .derivatives = Derivatives::none,
      .parameters = {{"df", Role::shape, kNaN, {0, kCap}, "a normal law with sd 1"},
                     {"noncentrality", Role::location}},
  };

  double df, noncentrality;
  // Of the density of log S. For few degrees of freedom the plain form rounds less.
  double log_peak = df < 4 ? df / 2 * (log(df / 2) - 1) + log(df) - special::log_gamma_1p(df / 2)
                           : kLn2 + gamma_peak(df / 2);
  double typical_s = exp(-0.1 / df);
  double log_t_peak = log_rising_ratio(df / 2, 0.5) - kLogSqrt2Pi;  // of Student's density
  double first_odd = sqrt(df + 1) * exp(log_rising_ratio(df / 2 + 0.5, 0.5));

  // Beyond 1e26 degrees of freedom, doubles near 1 are too sparse to resolve S.
  NoncentralT(double df, double noncentrality) : df(min(df, 1e26)), noncentrality(noncentrality) {}

  static const char* fault(const double* p) {
    if (p[0] < 1e-10) return "df must be at least 1e-10";
    return abs(p[1]) > 1e100 ? "noncentrality must be from -1e100 to 1e100" : nullptr;
  }

  // The likeliest S given X = x, with the law mirrored so that t = |x|.
  struct Saddle {
    Pack t, delta;
    Pack s, log_s;
    Pack numerator, z;  // t s, and that less delta
    Pack step;          // in log S, for an error near 1e-15
  };

  Saddle saddle(Pack x) const {
    const Pack t = abs(x), delta = select(x < 0.0, -noncentrality, noncentrality);
    const Pack length = select(t > 1e100, t, sqrt(df + t * t)), pull = 0.5 * delta * (t / length);
    const Pack root = sqrt(pull * pull + (df + 1)) + abs(pull);
    const Pack radius = select(pull > 0.0, root, (df + 1) / root);
    const Pack s = radius / length, numerator = radius * (t / length), chi = df * s * s;
    // A large numerator cancels against delta; the equation of the saddle point does not.
    const Pack z =
        select(numerator * numerator > df + 1 + chi, (df + 1 - chi) / numerator, numerator - delta);
    const Pack step = 1.0 / sqrt(65.0 + 1.9 * (df + chi) + 2.0 * numerator * (numerator + 4.0));
    return {t, delta, s, log_ratio(radius, length), numerator, z, step};
  }

  // log S - (S - 1). Its cancellation shows only once many degrees of freedom multiply it.
  Pack shortfall(Pack excess, Pack log_s) const {
    return df < 500 ? log_s - excess : log1pmx(excess, log_s);
  }

  // The log density of log S less its peak, given S - 1 and log S.
  Pack log_weight(Pack excess, Pack log_s) const {
    return df * (shortfall(excess, log_s) - 0.5 * excess * excess);
  }

  // The integral of f(v, exp(v) - 1) over all v, for a bump near 0 that ends abruptly on the right
  // and as exp(power v) on the left. Steps lengthen there, so that a small power takes few.
  static Pack integrate(Pack step, double power, Mask wanted, auto f) {
    constexpr double kScale = 5, kOnset = 18, kMostSteps = 40'000;
    const double negligible = 1e-17 * min(power, 1.0);
    Pack sum{};
    for (int direction = 1; direction >= -1; direction -= 2) {
      const double growth = exp(-direction / kScale);
      double j = direction > 0 ? 0 : -1, stretch = exp(-(j + kOnset) / kScale);
      for (Mask active = wanted; any(active) && j < kMostSteps; j += direction, stretch *= growth) {
        const Pack v = step * (j - kScale * stretch), term = (1 + stretch) * f(v, expm1(v));
        sum += select(active & (term < kInf), term, 0.0);
        active &= (term > negligible * sum) & (term < kInf);
      }
    }
    return sum * step;
  }

  // Student's density times a power series in `pull`, where that is short and hardly alternates.
  Pack log_pdf(Pack x) const {
    const Pack pull = noncentrality * (x / sqrt(df + x * x)),
               growth = pull * (abs(pull) + first_odd);
    const Mask usual = (growth > -2.0) & (growth < 50.0) & (abs(x) < 1e100) & (x * x < 1e200 * df);
    Pack even = select(usual, 1.0, 0.0), odd = select(usual, first_odd * pull, 0.0), sum{};
    for (double k = 1; any(even > 0.0); k += 2) {
      sum += even + odd;
      const Mask more = even > 0.1 * kEpsilon * abs(sum);
      even = select(more, even * (pull * pull * ((df + k) / (k * (k + 1)))), 0.0);
      odd = select(more, odd * (pull * pull * ((df + k + 1) / ((k + 1) * (k + 2)))), 0.0);
    }
    const Pack y =
        log(sum) - 0.5 * (df + 1) * log1p(x * x / df) + (log_t_peak - 0.5 * square(noncentrality));
    return all(usual) ? y : select(usual, y, log_pdf_over_s(select(usual, kNaN, x)));
  }

  Pack log_pdf_over_s(Pack x) const {
    const Saddle at = saddle(x);
    const Pack bend = 0.5 * (at.numerator * at.numerator + df * at.s * at.s);
    const Pack area = integrate(at.step, df + 1, !is_nan(x), [&](Pack v, Pack d) {
      return exp_of_moderate(max((df + 1) * shortfall(d, v) - bend * d * d, -700.0));
    });
    return (log_peak - kLogSqrt2Pi + log(area)) + at.log_s +
           (log_weight(at.s - 1.0, at.log_s) - 0.5 * at.z * at.z);
  }

  // The log of E Phi(-side (t S - delta)), where side is 1 for the upper tail and -1 for the lower.
  Pack log_tail_over_s(const Saddle& at, Pack side, Mask wanted) const {
    const Pack top = log_weight(at.s - 1.0, at.log_s) - 0.5 * square(max(side * at.z, 0.0));
    wanted &= top > -1e16;  // beyond that the area is lost in rounding
    const Pack area = integrate(at.step, df, wanted, [&](Pack v, Pack d) {
      const Pack z = side * (at.z + at.numerator * d), exponent = -0.5 * z * z;
      const Pack weight = log_weight((at.s - 1.0) + at.s * d, at.log_s + v) - top;
      Pack factor = scaled_normal_tail(abs(z));
      if (any(z < 0.0)) {
        factor = select(z < 0.0, 1.0 - factor * exp_of_moderate(max(exponent, -50.0)), factor);
      }
      return factor * exp(weight + select(z < 0.0, 0.0, exponent));
    });
    return top + select(wanted, log_peak + log(area), 0.0);
  }

  // The same as an integral over Z of the tail of S, for when Z + delta is much the narrower.
  Pack log_tail_over_z(const Saddle& at, bool upper, Mask wanted) const {
    constexpr double kStep = 0.65;
    const double a = df / 2;
    const auto log_term = [&](double offset) {
      const Pack ratio = select(wanted, offset / at.numerator, kNaN), s = at.s + at.s * ratio;
      const Pack weight = log_weight((at.s - 1.0) + at.s * ratio, at.log_s + log1p(ratio));
      return gamma_tail(spread<Pack>(a), a * s * s, (log_peak - kLn2) + weight, {!upper, true}) -
             0.5 * square(at.z + offset);
    };
    const Pack top = log_term(0);
    Pack sum{};
    for (double j = -14; j <= 14; ++j) sum += exp(min(log_term(j * kStep) - top, 50.0));
    return top + select(top > -kInf, log(sum * (kStep / kSqrt2Pi)), 0.0);
  }

  // The tail beyond x, away from 0, as half the sum of weight_k I(df / 2, (k + 1) / 2) over k.
  // Gives NaN where the terms underflow, or alternate and cancel.
  Pack outer_tail_by_series(Pack x) const {
    const double a = df / 2, growth = square(noncentrality);
    const Pack ratio = x * x / df, near = 1.0 / (1.0 + ratio), far = ratio * near;
    const Pack log_power = -a * log1p(ratio), power = exp(log_power);
    const Pack log_term = log_power + log_t_peak + 0.5 * log(df * far);
    Mask active = (power > 1e-200) & (ratio < 1e200) & (ratio > 1e-200);
    // The terms of even and of odd k each have a recurrence.
    Pack even = beta_tail(spread<Pack>(a), spread<Pack>(0.5), select(active, near, kNaN), far,
                          log_term, {});
    Pack odd = power, even_step = 2.0 * exp(log_term), odd_step = a * power * far;
    Pack evens{}, odds{};
    double even_weight = 0.5 * exp(-0.5 * growth),
           odd_weight = even_weight * abs(noncentrality) * sqrt(2 / kPi);
    for (double k = 2; any(active); k += 2) {
      evens += select(active, even_weight * even, 0.0),
          odds += select(active, odd_weight * odd, 0.0);
      active &= even_weight * even > 0.1 * kEpsilon * evens;
      even += even_step, even_step *= far * ((df + k - 1) / (k + 1)), even_weight *= growth / k;
      odd += odd_step, odd_step *= far * ((df + k) / (k + 2)), odd_weight *= growth / (k + 1);
    }
    const Pack sum = evens + select(x * noncentrality < 0.0, -odds, odds);
    return select(sum > evens / 20.0, sum, kNaN);
  }

  Pack tail(Pack x, Tail which) const {
    if (abs(noncentrality) > 6) return tail_by_quadrature(x, which);
    const Pack outer = outer_tail_by_series(x);
    const Mask usual = outer < 0.97;
    const Pack y = from_smaller_tail(outer, which.log ? log(outer) : outer,
                                     which.upper ? x > 0.0 : x < 0.0, which);
    return all(usual) ? y : select(usual, y, tail_by_quadrature(select(usual, kNaN, x), which));
  }

  [[gnu::noinline, gnu::flatten]] Pack tail_by_quadrature(Pack x, Tail which) const {
    const Saddle at = saddle(x);
    const Mask valid = !is_nan(x), outer = at.t * typical_s >= at.delta - 1.0;
    const Mask narrow =
        (at.numerator > 15.0) & (square(at.numerator) > 8 * df * (1.0 + at.s * at.s));
    Pack log_small = log_tail_over_s(at, select(outer, 1.0, -1.0), valid & !narrow);
    for (int upper = 0; upper < 2; ++upper) {
      const Mask wanted = narrow & (upper == 1 ? outer : !outer);
      if (any(wanted))
        log_small = select(wanted, log_tail_over_z(at, upper == 1, wanted), log_small);
    }
    log_small = select(valid & is_nan(log_small), -kInf, min(log_small, 0.0));
    const Mask is_upper = outer ^ (x < 0.0);
    return from_smaller_tail(exp(log_small), log_small, which.upper ? is_upper : !is_upper, which);
  }

  Pack draw(const Source& source) const {
    const auto [value, log_factor] = source.gamma(df / 2);
    const Pack x = (source.normal() + noncentrality) * sqrt(df / 2 / value);
    return df < 2 ? x * exp(-0.5 * log_factor) : x;
  }

  // From the central moments of V = 1 / S: the raw ones of X cancel for a large noncentrality.
  Moments moments() const {
    const double a = df / 2, d = noncentrality;
    const Moments v = power_moments(
        1, [&](double t) { return t < df ? log_rising_ratio(a, -t / 2) : kInf; },
        [&](int j) {
          double term = j == 1 ? digamma_minus_log(a) : special::polygamma(j - 1, a);
          for (int i = 1; i <= j; ++i) term /= -2 * i;
          return term;
        },
        df);
    const double m = 1 + v.mean, c2 = square(sd_of(v));
    const double c3 = v.skewness * c2 * sd_of(v), c4 = v.kurtosis * c2 * c2;
    const double variance = d * d * c2 + c2 + m * m, e = d / sqrt(variance);
    const double third = e * (e * e * c3 + 3 * (c3 + 2 * m * c2) / variance);
    const double fourth = square(e * e) * c4 + 6 * e * e * (c4 + m * (2 * c3 + m * c2)) / variance +
                          3 * (c4 + m * (4 * c3 + m * (6 * c2 + m * m))) / variance / variance;
    return {m * d, variance, third, fourth};
  }
  TailOrders tail_orders() const { return {df, df}; }

  // The variance is near 1 + noncentrality^2 / (2 df).
  static void start(const Sample& sample, double* p) {
    if (is_nan(p[1])) p[1] = sample.quantile(0.5);
    const double sd = (sample.quantile(0.9) - sample.quantile(0.1)) / 2.563;
    p[0] = min(max((1.3 + p[1] * p[1] / 2) / max(sd * sd - 1, 0.0), 0.5), 30 + p[1] * p[1]);
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
