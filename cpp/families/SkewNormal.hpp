#pragma once

#include "families/parts/location_scale.hpp"
#include "families/parts/normal_area.hpp"
#include "math/gauss_rules.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct SkewNormal : LocationScale<P> {
  static constexpr About about{
      .law =
          "Azzalini's skewed normal law: f(x) = 2 phi(z) Phi(shape z) / scale with "
          "z = (x - location) / scale.",
      .scipy = "skewnorm(shape, location, scale)",
      .r = "sn::psn(x, location, scale, shape)",
      .derivatives = Derivatives::density,
      .parameters = {{"location", Role::location},
                     {"scale", Role::scale},
                     {"shape", Role::tilt, kNaN, {-1e4, 1e4}, "a half-normal law"}},
  };

  using LocationScale<P>::z, LocationScale<P>::scale;
  P shape;

  SkewNormal(const P& location, const P& scale, const P& shape)
      : LocationScale<P>(location, scale), shape(shape) {}

  auto log_pdf(Pack x) const {
    const auto t = z(x);
    return normal_tail(shape * t, {false, true}) - 0.5 * square(t) -
           (scale.log + (kLogSqrt2Pi - kLn2));
  }

  // Twice Owen's T(h, a) over exp(-h^2 / 2), for a <= 1 and a h <= 2.
  static Pack scaled_owen(Pack h, double a) {
    const Pack exponent = -0.5 * square(a * h);
    Pack sum{};
    for (const auto& [x, weight] : gauss::legendre24) {
      sum += weight / (1 + square(a * x)) * exp_of_moderate(exponent * (x * x));
    }
    return sum * (a / kPi);
  }

  // The thin tail beyond h over exp(-(h^2 + k^2) / 2), for k = |shape| h >= 2. It is the part of
  // Owen's integral from |shape| to infinity, with its exponent as the variable.
  static Pack scaled_far_tail(Pack h, Pack k) {
    const Pack inverse = 1.0 / k, step = 2.0 * inverse * inverse, offset = square(h * inverse);
    Pack sum{};
    for (const auto& [x, weight] : gauss::laguerre44) {
      const Pack stretch = 1.0 + x * step;
      sum += weight / (sqrt(stretch) * (offset + stretch));
    }
    return max(sum * (h * inverse) * step * (0.5 / kPi), kTiny);
  }

  // Every tail is a sum of positive terms, or a mild difference, of the thin one and normal ones.
  Pack tail(Pack x, Tail which) const {
    const double a = abs(shape);
    const Pack t = shape < 0 ? -z(x) : z(x), h = min(abs(t), 1e200), k = min(a * h, 1e200);
    const Pack normal = scaled_normal_tail(h), base = -0.5 * h * h;
    const Pack central = a > 1 ? 2.0 * scaled_normal_area(Pack{}, h) : Pack{};  // P(|Z| < h)

    // The thin tail is factor * exp(base + extra).
    const Mask far = k >= 2.0;
    Pack factor{}, extra{};
    if (!all(far) && a <= 1) factor = normal - scaled_owen(h, a);
    if (!all(far) && a > 1) {
      factor = scaled_owen(k, 1 / a) - scaled_normal_tail(k) * central;
      extra = -0.5 * k * k - base;
    }
    if (any(far)) {
      factor = select(far, scaled_far_tail(h, k), factor);
      extra = select(far, -0.5 * k * k, extra);
    }

    const Mask thick = t > 0.0, inner = thick & (h < (a > 1 ? 0.5 : 0.0));
    const Pack thin = factor * exp(extra);
    factor = select(thick, select(inner, central + thin * exp(base), 2.0 * normal - thin), factor);
    const Pack exponent = select(thick, select(inner, 0.0, base), base + extra);
    const Pack small = factor * exp(exponent);
    const Mask is_upper = thick & !inner;
    return from_smaller_tail(small, which.log ? exponent + log(factor) : small,
                             which.upper != (shape < 0) ? is_upper : !is_upper, which);
  }

  // sqrt(1 + shape^2)
  double hypotenuse() const { return abs(shape) > 1e9 ? abs(shape) : sqrt(1 + shape * shape); }

  Pack draw(const Source& source) const {
    return this->from_z(shape / hypotenuse() * abs(source.normal(0)) +
                        source.normal(1) * (1 / hypotenuse()));
  }

  Moments moments() const {
    const double mean = sqrt(2 / kPi) * (shape / hypotenuse()), variance = 1 - mean * mean;
    const double ratio = mean / sqrt(variance);
    return this->rescaled(Moments{mean, variance, (2 - kPi / 2) * ratio * square(ratio),
                                  3 + 2 * (kPi - 3) * square(square(ratio))});
  }

  // By moments, but away from shape 0, where the likelihood always has a stationary point.
  static void start(const Sample& sample, double* p) {
    const Moments m = sample.moments();
    if (is_nan(p[2])) {
      const double skewness = abs(m.skewness) > 0.02 ? min(abs(m.skewness), 0.9) : 0.02;
      const double odds = exp(log(skewness / (2 - kPi / 2)) * (2. / 3));
      const double delta_squared = kPi / 2 * odds / (1 + odds);
      p[2] = copy_sign(sqrt(delta_squared / (1 - delta_squared)), m.skewness);
    }
    const Moments standard = SkewNormal(0, 1, p[2]).moments();
    if (is_nan(p[1])) p[1] = sd_of(m) / sd_of(standard);
    p[0] = m.mean - p[1] * standard.mean;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
