#pragma once

#include "families/parts/node_moments.hpp"

namespace mixwell::inline MIXWELL_ISA {

// Angles below are distances from the mode, from 0 to pi. Probabilities are sums of arcs over which
// the density falls, each integrated from its high end, so none is a difference.
template <class P>
struct VonMises {
  static constexpr About about{
      .law =
          "Angles from -pi to pi, whatever the location: "
          "f(x) = exp(concentration cos(x - location)) / (2 pi I0(concentration)).",
      .scipy = "",
      .r = "",
      .derivatives = Derivatives::density,
      .parameters = {{"location", Role::location}, {"concentration", Role::rate}},
  };

  P mode, concentration, log_norm{};
  // With the law mirrored so that its mode is not negative: the masses of the arc that wraps round
  // to -pi and of the one from the mode to pi.
  double log_wrapped = 0, log_beyond_mode = 0;

  VonMises(const P& location, const P& concentration)
      : mode(with_value(location, wrapped(value_of(location)))), concentration(concentration) {
    P half{};
    for_each_node(reach(0.0, kPi),
                  [&](double t, double weight) { half = half + weight * exp(log_height(t)); });
    log_norm = log(2.0 * half);
    if constexpr (Lanes<P>) {
      log_wrapped = log_arc(kPi - abs(mode), abs(mode));
      log_beyond_mode = log_arc(0.0, kPi - abs(mode));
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

  // The part of `width` over which the density falls by at most exp(-40) from that at `angle`.
  template <Lanes V>
  V reach(V angle, V width) const {
    const double rise = 20 / value_of(concentration);  // of sin^2(angle / 2)
    if (rise >= 1) return width;
    const V s = sin(0.5 * angle), c = cos(0.5 * angle);
    const V end_s = sqrt(s * s + rise), end_c = sqrt(c * c - rise);
    const V limit = 2.0 * atan(rise / ((end_s * c + end_c * s) * (end_c * c + end_s * s)));
    return select(c * c > rise, min(width, limit), width);
  }

  // The log probability of the arc from `angle` to angle + width.
  template <Lanes V>
  [[gnu::noinline, gnu::flatten]] V log_arc(V angle, V width) const {
    const V half = 0.5 * reach(angle, max(width, 0.0)), middle = 0.5 * (angle + half);
    const V s = sin(middle), c = cos(middle);
    const V even = concentration * ((s - c) * (s + c)), odd = concentration * (2.0 * s * c);
    V sum{};
    const auto add = [&](const auto& rule) {
      // Nodes pair up about the middle, and share the sine and cosine of half their offset.
      for (const auto& [x, weight] : rule) {
        const V t = (0.5 * x) * half, z = t * t;
        const V sine = t + t * z * polynomial(coefficients::sin, z);
        const V cosine = 1.0 - z * (0.5 - z * polynomial(coefficients::cos, z));
        const V bend = 2.0 * sine * sine * even, tilt = 2.0 * sine * cosine * odd;
        sum += weight * (exp_of_moderate(bend + tilt) + exp_of_moderate(bend - tilt));
      }
    };
    if (concentration <= 4) {
      add(gauss::legendre24);
    } else {
      add(gauss::legendre32);
    }
    return log(sum * half) + concentration * (-2.0 * s * s) - log_norm;
  }

  Pack tail(Pack given, Tail which) const {
    const Pack x = mode < 0 ? -given : given;
    const double peak = abs(mode), trough = peak - kPi;
    // Both tails exceed a tenth at this point, so either may be taken from the other.
    const Mask is_upper = x > peak - min(0.67 / sqrt(concentration), kPi / 2);
    const Mask first = x <= trough, last = x >= peak;
    const Pack angle = select(first, kPi - peak, select(is_upper & !last, 0.0, abs(x - peak)));
    const Pack width =
        select(is_upper, select(last, kPi - x, peak - x), select(first, x + kPi, x - trough));
    const Pack whole_arc =
        select(first | last, -kInf, select(is_upper, log_beyond_mode, log_wrapped));
    const Pack log_small = log_add_exp(log_arc(angle, width), whole_arc);
    return from_smaller_tail(exp(log_small), log_small,
                             which.upper != (mode < 0) ? is_upper : !is_upper, which);
  }

  // Best and Fisher's (1979) wrapped Cauchy envelope, in the tangent of half the angle, which
  // keeps its accuracy at any concentration.
  Pack draw(const Source& source) const {
    const double k = concentration, root = k > 1e9 ? k : sqrt(0.25 + k * k);
    const double least = 0.5 + 0.25 / (root + k), width = sqrt(0.5 * least / (0.5 * least + k));
    Pack tangent{};
    uint64_t slot = 0;
    for (Mask waiting = Pack{} == 0.0; any(waiting);) {
      const auto [u, v] = source.uniforms(slot++);
      // tan(pi (u - 1/2)), from the sine and cosine of half that angle.
      const Pack a = kPi / 2 * (u - 0.5), z = a * a;
      const Pack sine = a + a * z * polynomial(coefficients::sin, z);
      const Pack t = width * 2.0 * sine * sqrt(1.0 - sine * sine) / (1.0 - 2.0 * sine * sine);
      const Pack c = least + k * (2.0 * t * t / (1.0 + t * t));
      tangent = select(waiting, t, tangent);
      waiting &= !(v < c * exp(1.0 - c));
    }
    const Pack x = mode + 2.0 * atan(tangent);
    return x - select(abs(x) > kPi, copy_sign(spread<Pack>(2 * kPi), x), 0.0);
  }

  Moments moments() const {
    const double peak = abs(mode);
    const auto nodes = [&](auto visit) {
      const auto arc = [&](double angle, double width, double offset, double direction) {
        for_each_node(reach(angle, width), [&](double t, double weight) {
          visit(offset + direction * t, weight * exp(log_height(angle + t)));
        });
      };
      arc(kPi - peak, peak, -kPi - peak, 1), arc(0, kPi, 0, -1), arc(0, kPi - peak, 0, 1);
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
