#include "composites/bandwidth.hpp"

#include <algorithm>

#include "composites/boxed_sample.hpp"
#include "distribution/evaluate.hpp"
#include "math/boost.hpp"
// The settings above come first.
#include <boost/math/tools/toms748_solve.hpp>
#include "distribution/data.hpp"

namespace mixwell {
namespace {

// The mean of term(x), which lies within (-1, 1), from an exact sum of its values in fixed point.
double whole_mean(Points x, Points w, double total, auto term) {
  const auto units = [&](double value) { return to_bits(term(value) + kFixedPointRounder); };
  const uint64_t bias = to_bits(kFixedPointRounder);
  WholeSum sum = 0;
  for (size_t i = 0; i < w.size(); ++i) {
    sum +=
        WholeSum{static_cast<std::int64_t>(units(x[i]) - bias)} * static_cast<std::int64_t>(w[i]);
  }
  for (size_t first = 0; w.empty() && first < x.size(); first += kFixedPointRun) {
    uint64_t run = 0;
    for (const double value : x.subspan(first, std::min(kFixedPointRun, x.size() - first)))
      run += units(value) - bias;
    sum += static_cast<std::int64_t>(run);
  }
  return static_cast<double>(sum) * kFixedPointUnit / total;
}

// Whole weights count repeats. Others are relative, and rescaled to Kish's effective size.
class WeightedData {
 public:
  WeightedData(Points values, Points weights)
      : range(kernels().composite->range(values.data(), values.size())),
        x_(values),
        w_(weights),
        total_(total_weight(values, weights)),
        size_(total_) {
    if (!w_.empty() && !is_finite(kernels().whole_range(w_.data(), w_.size()).upper)) {
      size_ = 1 / mean_of([&](size_t i) { return w_[i] / total_; });
    }
  }

  const Interval range;

  [[nodiscard]] double size() const { return size_; }

  // Repeats give the same bits in any order, and as weights.
  [[nodiscard]] double sd() const {
    const double unit = power_of_two_below(range.upper / 2 - range.lower / 2);
    const double scale = 0.25 / unit;
    const auto spread = [&](double mean_square) {
      return unit * (4 * sqrt(mean_square * (size_ / (size_ - 1))));
    };
    const auto from = [&](double origin) {
      return [=, shift = origin * scale](double x) { return x * scale - shift; };
    };
    if (!counts_repeats(w_, total_)) {
      const auto u = from(x_[x_.size() / 2]);
      const double mean = mean_of([&](size_t i) { return u(x_[i]); });
      return spread(mean_of([&](size_t i) { return square(u(x_[i]) - mean); }));
    }
    const auto u = from(range.lower / 2 + range.upper / 2);
    const double mean = whole_mean(x_, w_, total_, u);
    const auto term = [=](double x) { return square(u(x) - mean); };
    const auto rounded_off = [=](double x) {
      return (term(x) - ((term(x) + kFixedPointRounder) - kFixedPointRounder)) / kFixedPointUnit;
    };
    return spread(whole_mean(x_, w_, total_, term) +
                  whole_mean(x_, w_, total_, rounded_off) * kFixedPointUnit);
  }

  // The rest need a tally.

  // R's robust spread: the sd, or the interquartile range over `divisor` if that is less.
  [[nodiscard]] double spread(double divisor) const {
    const double robust = (quantile(0.75) - quantile(0.25)) / divisor;
    return robust > 0 ? min(sd(), robust) : sd();
  }

  // The mean over pairs of the derivative of that order of the normal density with sd g, times
  // g^(order + 1). Pairs of boxes interact through their moments.
  [[nodiscard]] double roughness(size_t order, double g) const {
    constexpr size_t kTerms = GaussBoxes::kTerms;
    const std::vector<size_t> starts = box_starts(x_, g / 2);
    std::vector<std::pair<double, BoxMoments>> boxes;
    double sum = 0;
    for (size_t b = 0; b + 1 < starts.size(); ++b) {
      const double centre = x_[starts[b]] / 2 + x_[starts[b + 1] - 1] / 2;
      const Points members(&x_[starts[b]], starts[b + 1] - starts[b]);
      const BoxMoments own = box_moments(members, &w_[starts[b]], centre, g);
      boxes.emplace_back(centre, own);
      for (size_t a = b + 1; a-- > 0;) {
        const double d = (centre - boxes[a].first) / g;
        if (d > 10) break;
        std::array<double, kTerms + 6> hermite{1, d};
        for (size_t m = 2; m < hermite.size(); ++m) {
          hermite[m] = d * hermite[m - 1] - static_cast<double>(m - 1) * hermite[m - 2];
        }
        double pair = 0;
        for (size_t m = 0; m < kTerms; ++m) {
          const double signed_moment = (m % 2 == 0 ? own[m] : -own[m]) / total_;
          for (size_t l = 0; signed_moment != 0 && l + m < kTerms; ++l) {
            pair += signed_moment * boxes[a].second[l] * hermite[order + m + l];
          }
        }
        sum += (a == b ? 1 : 2) * pair * exp(-0.5 * d * d);
      }
    }
    return sum / (total_ * kSqrt2Pi) * size_ / (size_ - 1);
  }

 private:
  [[nodiscard]] double sum_of(auto term) const {
    return sum_in_blocks(x_.size(), [&](size_t first, size_t count, double* out) {
      for (size_t i = 0; i < count; ++i) out[i] = w_[first + i] * term(first + i);
    });
  }
  [[nodiscard]] double mean_of(auto term) const { return sum_of(term) / total_; }

  // Interpolates between order statistics, as R and NumPy do by default.
  [[nodiscard]] double quantile(double p) const {
    const double low = (size_ - 1) * p * (total_ / size_), high = low + total_ / size_;
    double passed = 0, sum = 0;
    for (size_t i = 0; i < x_.size() && passed < high; passed += w_[i++]) {
      sum += x_[i] * max(min(passed + w_[i], high) - max(passed, low), 0.0);
    }
    return sum / (high - low);
  }

  Points x_, w_;
  double total_, size_;
};

// Sheather and Jones (1991), solving the equation, with the pilot constants of R's bw.SJ.
double sheather_jones(const WeightedData& data) {
  const double n = data.size(), scale = data.spread(1.349);
  const double a = 1.24 * std::pow(n, -1. / 7), b = 1.23 * std::pow(n, -1. / 9);
  const auto curvature = [&](double g) { return data.roughness(4, g * scale) / std::pow(g, 5); };
  const double sixth = -data.roughness(6, b * scale) / std::pow(b, 7);
  const double pilot = 1.357 * std::pow(curvature(a) / sixth, 1. / 7);
  const auto excess = [&](double h) {
    return std::pow(2 * sqrt(kPi) * n * curvature(pilot * std::pow(h, 5. / 7)), -0.2) - h;
  };
  std::uintmax_t steps = 200;
  const auto [low, high] = boost::math::tools::bracket_and_solve_root(
      excess, 1.144 * std::pow(n, -0.2), 1.5, false, boost::math::tools::eps_tolerance<double>(40),
      steps);
  return scale * (low + high) / 2;
}

}  // namespace

double choose_bandwidth(Points values, Points weights, const Value& request) {
  double bandwidth = kNaN;
  if (request.is_null() || request.get<std::string>()) {
    constexpr std::array<std::string_view, 4> kRules{"default", "silverman", "scott",
                                                     "sheather-jones"};
    const size_t rule = request.choice(kRules);
    if (rule > 0 && weights.empty()) {
      const Tally sorted = tally(values);
      return choose_bandwidth(sorted.values, sorted.weights, request);
    }
    const WeightedData weighted(values, weights);
    require(weighted.range.lower < weighted.range.upper, "every value is ", weighted.range.lower,
            ", so no rule can choose a bandwidth; pass one as a number");
    const double n = weighted.size();
    require(
        n > 1,
        "one value has all the weight, so no rule can choose a bandwidth; pass one as a number");
    if (rule == 0) bandwidth = weighted.sd() * std::pow(4 / (3 * n), 0.2);
    if (rule == 1) bandwidth = 0.9 * weighted.spread(1.34) * std::pow(n, -0.2);
    if (rule == 2) bandwidth = 1.06 * weighted.spread(1.34) * std::pow(n, -0.2);
    if (rule == 3) bandwidth = sheather_jones(weighted);
  } else {
    bandwidth = request.number();
  }
  require(bandwidth >= 1e-300 && bandwidth <= 1e300, "bandwidth must be positive and finite, not ",
          bandwidth);
  return bandwidth;
}

}  // namespace mixwell
