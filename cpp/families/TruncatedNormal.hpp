#pragma once

#include "families/parts/node_moments.hpp"
#include "families/parts/normal_area.hpp"

namespace mixwell::inline MIXWELL_ISA {

// Heights and areas are relative to the density at its peak, so a window far out in a tail of the
// parent neither underflows nor cancels.
template <class P>
struct TruncatedNormal {
  static constexpr About about{
      .law = "The normal law with mean location and sd scale, given that min <= X <= max.",
      .scipy = "truncnorm((min - location) / scale, (max - location) / scale, location, scale)",
      .r = "truncnorm::ptruncnorm(x, min, max, location, scale)",
      .derivatives = Derivatives::density,
      .parameters = {{"location", Role::location},
                     {"scale", Role::scale},
                     {"min", Role::lower_end},
                     {"max", Role::upper_end}},
  };

  double low, high;
  Scale<P> scale;
  P peak, peak_z;
  P left, right;  // the areas on each side of the peak
  P log_norm = log(left + right) + scale.log + kLogSqrt2Pi;

  TruncatedNormal(const P& location, const P& sd, const P& from, const P& to)
      : low(value_of(from)),
        high(value_of(to)),
        scale(sd),
        peak(value_of(location) < low ? from : (value_of(location) > high ? to : location)),
        peak_z((peak - location) * scale.inverse),
        left(scaled_normal_area(abs(peak_z), (peak - from) * scale.inverse)),
        right(scaled_normal_area(abs(peak_z), (to - peak) * scale.inverse)) {}

  static const char* fault(const double* p) {
    if (!(p[2] < p[3])) return "min must be less than max";
    const double distance = max(max(p[2] - p[0], p[0] - p[3]), 0.0) / p[1];
    if (distance > 1e300) return "min and max must lie within 1e300 scales of location";
    return (p[3] - p[2]) / p[1] < 1e-300 ? "max - min must be at least 1e-300 scales" : nullptr;
  }

  Interval support() const { return {low, high}; }
  auto log_height(const auto& step) const { return -step * (peak_z + 0.5 * step); }
  auto log_pdf(Pack x) const { return log_height((x - peak) * scale.inverse) - log_norm; }

  Pack tail(Pack x, Tail which) const {
    const Mask above = x > peak;
    const Pack step = (x - peak) * scale.inverse, exponent = log_height(step);
    const Pack to_end = select(above, high - x, x - low) * scale.inverse;
    const Pack factor = scaled_normal_area(abs(peak_z + step), to_end) / (left + right);
    Pack small = factor * exp(exponent), log_small = which.log ? exponent + log(factor) : small;
    const Mask inward = small > 0.75;  // the tail that holds the peak is the smaller one
    if (any(inward)) {
      const Pack area = scaled_normal_area(spread<Pack>(abs(peak_z)), abs(step));
      small = select(inward, (area + select(above, left, right)) / (left + right), small);
      if (which.log) log_small = select(inward, log(small), log_small);
    }
    const Mask is_upper = above ^ inward;
    return from_smaller_tail(small, log_small, which.upper ? is_upper : !is_upper, which);
  }

  // Of the step from the peak, in scales. The closed forms cancel in far or narrow windows.
  Moments step_moments() const {
    // The step over which the density falls by exp(-45).
    const double z = abs(peak_z), reach = z > 1e9 ? 45 / z : 90 / (z + sqrt(z * z + 90));
    const auto nodes = [&](auto visit) {
      for (int side = -1; side <= 1; side += 2) {
        const double width = (side < 0 ? peak - low : high - peak) * scale.inverse;
        for_each_node(min(width, reach), [&](double t, double weight) {
          visit(side * t, weight * exp(log_height(side * t)));
        });
      }
    };
    return moments_from_nodes(nodes);
  }
  Moments moments() const { return affine(step_moments(), peak, scale.value); }
  Modes modes() const { return {peak}; }
  double entropy() const {
    const Moments m = step_moments();
    return log_norm - log_height(m.mean) + 0.5 * square(sd_of(m));
  }

  // The likelihood is concave in a and b of exp(a t - b t^2 / 2), but a long curved ridge in
  // location and scale. So Newton's method runs here, stopping short of the exponential law b = 0.
  static TruncatedNormal with_mean_0_and_sd_1(double from, double to) {
    double a = 0, b = 1;
    const auto law = [&] { return TruncatedNormal(a / b, 1 / sqrt(b), from, to); };
    for (int iteration = 0; iteration < 30; ++iteration) {
      const Moments m = law().moments();
      const double sd = sd_of(m), miss = -m.mean / sd,
                   wider = (1 + square(m.mean)) / square(sd) - 1;
      const double bend = (wider - m.skewness * miss) / (m.kurtosis - 1 - square(m.skewness));
      const double change = max(-2 * bend / square(sd), max(b / 10, 1e-8) - b);
      const double tilt = miss / sd + change / 2 * m.skewness * sd;
      if (!is_finite(tilt)) break;
      a += tilt + change * m.mean, b += change;
      if (abs(tilt) + abs(change) / b < 1e-8) break;
    }
    return law();
  }

  static void start(const Sample& sample, double* p) {
    const auto [mean, sd] = sample.spread();
    if (is_nan(p[2])) p[2] = sample.range().lower;
    if (is_nan(p[3])) p[3] = sample.range().upper;
    double centre = 0, width = 1;
    if (is_nan(p[0]) && is_nan(p[1]) && sd > 0) {
      const TruncatedNormal law = with_mean_0_and_sd_1((p[2] - mean) / sd, (p[3] - mean) / sd);
      width = law.scale.value, centre = law.peak - law.peak_z * width;
    }
    p[0] = mean + sd * centre, p[1] = sd * width;
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
