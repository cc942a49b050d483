#pragma once

#include "families/parts/node_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

// Angles below are distances from the mode, from 0 to pi. Small probabilities are sums of arcs over
// which the density falls, each integrated from its high end, so none is a difference.
template <class P>
struct VonMises {
  static constexpr About about{
      .law =
          "Angles from -pi to pi, whatever the location: "
          "f(x) = exp(concentration cos(x - location)) / (2 pi I0(concentration)).",
      .scipy = "",
      .r = "",
      .bounds = {-kPi, kPi},
      .derivatives = Derivatives::density,
      .parameters = {{"location", Role::location}, {"concentration", Role::rate}},
  };

  P mode, concentration, log_norm{};
  // With the law mirrored so that its mode is not negative: the mass of the arc that wraps round.
  double log_wrapped = 0, wrapped_mass = 0;

  VonMises(const P& location, const P& concentration)
      : mode(with_value(location, wrapped(value_of(location)))), concentration(concentration) {
    P half{};
    for_each_node(reach(0.0, kPi),
                  [&](double t, double weight) { half = half + weight * exp(log_height(t)); });
    log_norm = log(2.0 * half);
    if constexpr (Lanes<P>) {
      const auto [factor, exponent] = arc(kPi - abs(mode), abs(mode));
      log_wrapped = log(factor) + exponent, wrapped_mass = factor * exp(exponent);
    }
  }

  static double wrapped(double angle) {
    if (abs(angle) <= kPi) return angle;
    const double turns = angle / (2 * kPi);
    return 2 * kPi * (turns - floor(turns + 0.5));
  }

  Interval support() const { return {-kPi, kPi}; }
  auto log_height(const auto& angle) const {
    return concentration * (-2.0 * square(sin(0.5 * angle)));
  }
  auto log_pdf(Pack x) const { return log_height(x - mode) - log_norm; }

  // The sine and cosine of t, for |t| <= pi / 4.
  template <Lanes V>
  static Two<V> sine_and_cosine(V t) {
    const V z = t * t;
    return {t + t * z * polynomial(coefficients::sin, z),
            1.0 - z * (0.5 - z * polynomial(coefficients::cos, z))};
  }
  // Those of half an angle from -pi to pi.
  template <Lanes V>
  static Two<V> of_half(V angle) {
    const auto [s, c] = sine_and_cosine(0.25 * angle);
    return {2.0 * s * c, (c - s) * (c + s)};
  }

  // The part of `width` over which the density falls by at most exp(-40) from that at `angle`.
  template <Lanes V>
  V reach(V angle, V width) const {
    const double rise = 20 / value_of(concentration);  // of sin^2(angle / 2)
    if (rise >= 1) return width;
    const auto [s, c] = of_half(angle);
    const V end_s = sqrt(s * s + rise), end_c = sqrt(c * c - rise);
    const V limit = 2.0 * atan(rise / ((end_s * c + end_c * s) * (end_c * c + end_s * s)));
    return select(c * c > rise, min(width, limit), width);
  }

  // The probability of the arc from `angle` to angle + width, as a factor and an exponent.
  template <Lanes V>
  [[gnu::noinline, gnu::flatten]] Two<V> arc(V angle, V width) const {
    const V half = 0.5 * reach(angle, max(width, 0.0));
    const auto [s, c] = of_half(angle + half);
    const V even = concentration * ((s - c) * (s + c)), odd = concentration * (2.0 * s * c);
    V sum{};
    const auto add = [&](const auto& rule) {
      // Nodes pair up about the middle, and share the sine and cosine of half their offset.
      for (const auto& [x, weight] : rule) {
        const auto [sine, cosine] = sine_and_cosine((0.5 * x) * half);
        const V bend = 2.0 * sine * sine * even, tilt = 2.0 * sine * cosine * odd;
        sum += weight * (exp_of_moderate(bend + tilt) + exp_of_moderate(bend - tilt));
      }
    };
    if (concentration <= 0.25) {
      add(gauss::legendre16);
    } else if (concentration <= 6) {
      add(gauss::legendre24);
    } else {
      add(gauss::legendre32);
    }
    return {sum * half, concentration * (-2.0 * s * s) - log_norm};
  }

  // The probability of the arc from an angle below 1 to pi, for a concentration of 30 or more. In
  // z = 2 sqrt(concentration) sin(angle / 2) the density is normal times a binomial series.
  Pack nearly_normal_arc(Pack angle, Mask active) const {
    const double root = sqrt(concentration), shrink = 0.25 / concentration;
    const Pack s = of_half(angle).first, z = 2 * root * s;
    Pack term = kSqrt2Pi * scaled_normal_tail(z), sum = term, edge = z * shrink;
    for (double k = 1; any(active); ++k) {
      const double ratio = (k - 0.5) / k;
      term = ratio * (edge + ((2 * k - 1) * shrink) * term), edge *= ratio * (s * s);
      sum += select(active, term, 0.0);
      active &= term > 0.25 * kEpsilon * sum;
    }
    return sum * exp(-0.5 * z * z - log_norm) / root;
  }

  // The signed probability from the mode to an offset t, for a concentration below 30: the Fourier
  // series t / (2 pi) + sum of I_j sin(j t) / (I_0 j pi). The Bessel functions come from their
  // backward recurrence, in step with Horner's rule in exp(i t).
  Pack arc_from_mode(Pack t) const {
    const auto [s, c] = of_half(0.5 * t);
    const Pack half_sine = 2.0 * s * c, half_cosine = (c - s) * (c + s);
    const Pack sine = 2.0 * half_sine * half_cosine, cosine = 1.0 - 2.0 * square(half_sine);
    const double step = 2 / max(concentration, 1e-20);
    double bessel = 1, next = 0;
    Pack real{}, imaginary{};
    for (int j = static_cast<int>(10 + 8.5 * sqrt(concentration)); j > 0; --j) {
      const Pack sum = real + bessel / j;
      real = sum * cosine - imaginary * sine, imaginary = sum * sine + imaginary * cosine;
      const double previous = (j * step) * bessel + next;
      next = bessel, bessel = previous;
    }
    return (0.5 * t + imaginary / bessel) / kPi;
  }

  Pack tail(Pack given, Tail which) const {
    const Pack x = mode < 0 ? -given : given, offset = x - abs(mode);
    which = opposite(which, mode < 0);
    Mask usual = abs(offset) < 1.0, is_upper = offset > 0.0;
    Pack small{};
    if (concentration < 30) {
      const Pack above_half = arc_from_mode(offset) + wrapped_mass;
      small = 0.5 - abs(above_half), is_upper = above_half > 0.0;
      usual = !(small < 1. / 32);  // a smaller difference would lose digits
    } else {
      const Pack beyond = nearly_normal_arc(abs(offset), usual);
      usual &= beyond > max(4 * wrapped_mass, 1e-290);
      small = beyond + select(is_upper, -wrapped_mass, wrapped_mass);
    }
    const Pack y = from_smaller_tail(small, which.upper ? is_upper : !is_upper, which);
    return all(usual) ? y : select(usual, y, tail_from_arcs(x, which));
  }

  Pack tail_from_arcs(Pack x, Tail which) const {
    const double peak = abs(mode), trough = peak - kPi;
    // Both tails exceed a tenth at this point, so either may be taken from the other.
    const Mask is_upper = x > peak - min(0.67 / sqrt(concentration), kPi / 2);
    const Mask first = x <= trough, last = x >= peak;
    const Pack angle = select(first, kPi - peak, select(is_upper & !last, 0.0, abs(x - peak)));
    const Pack width =
        select(is_upper, select(last, kPi - x, peak - x), select(first, x + kPi, x - trough));
    const Mask alone = first | last;  // otherwise a whole arc lies beyond this one
    const auto [factor, exponent] = arc(angle, width);
    const Pack small = factor * exp(exponent) +
                       select(alone, 0.0, select(is_upper, 0.5 - wrapped_mass, wrapped_mass));
    Pack log_small = small;
    if (which.log) {
      log_small = select(is_upper & !last, log(small),
                         log_add_exp(log(factor) + exponent, select(alone, -kInf, log_wrapped)));
    }
    return from_smaller_tail(small, log_small, which.upper ? is_upper : !is_upper, which);
  }

  // Best and Fisher's (1979) wrapped Cauchy envelope, in the tangent of half the angle, which
  // keeps its accuracy at any concentration.
  Pack draw(const Source& source) const {
    const Pack tangent = source.accepted([k = concentration] {
      const double root = k > 1e9 ? k : sqrt(0.25 + k * k);
      const double least = 0.5 + 0.25 / (root + k), width = sqrt(0.5 * least / (0.5 * least + k));
      return [=](Pack u, Pack v) {
        const auto [sine, cosine] = of_half(2 * kPi * (u - 0.5));
        const Pack t = width * sine / cosine;
        const Pack c = least + k * (2.0 * t * t / (1.0 + t * t));
        return Source::Proposal{t, v < c * exp_of_moderate(max(1.0 - c, -700.0))};
      };
    });
    const Pack x = mode + 2.0 * atan(tangent);
    return x - select(abs(x) > kPi, copy_sign(spread<Pack>(2 * kPi), x), 0.0);
  }

  Moments moments() const {
    const double peak = abs(mode);
    const auto nodes = [&](auto visit) {
      const auto piece = [&](double angle, double width, double offset, double direction) {
        for_each_node(reach(angle, width), [&](double t, double weight) {
          visit(offset + direction * t, weight * exp(log_height(angle + t)));
        });
      };
      piece(kPi - peak, peak, -kPi - peak, 1), piece(0, kPi, 0, -1), piece(0, kPi - peak, 0, 1);
    };
    return affine(moments_from_nodes(nodes), mode, mode < 0 ? -1 : 1);
  }
  // The density rises again towards the far end.
  Modes modes() const {
    if (concentration == 0 || mode == 0) return {0};
    return mode > 0 ? Modes{-kPi, mode} : Modes{mode, kPi};
  }
  double entropy() const {
    double sum = 0;
    for_each_node(reach(0.0, kPi), [&](double t, double weight) {
      sum += weight * exp(log_height(t) - log_norm) * log_height(t);
    });
    return log_norm - 2 * sum;
  }

  // The mean direction, and Banerjee's (2005) approximation from the mean resultant length.
  static void start(const Sample& sample, double* p) {
    const auto mean_of = [&](auto f) {
      double sum = 0;
      for (size_t i = 0; i < sample.n; ++i) sum += sample.weights[i] * f(sample.x[i]);
      return sum / sample.total();
    };
    if (is_nan(p[0])) {
      const double s = mean_of([](double x) { return sin(x); });
      const double c = mean_of([](double x) { return cos(x); });
      p[0] = s == 0 && c == 0 ? 0 : atan(s / c) + (c < 0 ? copy_sign(kPi, s) : 0);
    }
    const double gap = mean_of([&](double x) { return 2 * square(sin(0.5 * (x - p[0]))); });
    const double length = max(1 - gap, 0.01);
    p[1] = length * (2 - length * length) / (gap * (1 + length));
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
