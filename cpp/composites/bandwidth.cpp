#include "composites/bandwidth.hpp"

#include <algorithm>

#include "composites/kernel_sum.hpp"
#include "distribution/evaluate.hpp"
#include "math/boost.hpp"
// The settings above come first.
#include <boost/math/tools/toms748_solve.hpp>

namespace mixwell {
namespace {

// Whole weights count repeats. Others are relative, and rescaled to Kish's effective size.
class WeightedData {
 public:
  explicit WeightedData(const Tally& data) : x_(data.values), w_(data.weights) {
    total_ = size_ = kernels().sum(w_.data(), w_.size());
    if (!is_finite(kernels().whole_range(w_.data(), w_.size()).upper)) {
      size_ = 1 / mean_of([&](size_t i) { return w_[i] / total_; });
    }
  }

  [[nodiscard]] double size() const { return size_; }

  [[nodiscard]] double sd() const {
    const double unit = from_bits(to_bits(max(x_.back() / 2 - x_[0] / 2, kTiny)) >> 52 << 52);
    const double origin = x_[x_.size() / 2], inverse = 1 / unit;
    const double mean =
        origin + unit * mean_of([&](size_t i) { return (x_[i] - origin) * inverse; });
    const double squares = sum_of([&](size_t i) { return square((x_[i] - mean) * inverse); });
    return unit * sqrt(squares / (total_ - total_ / size_));
  }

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

  const std::vector<double>&x_, &w_;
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

double choose_bandwidth(const Tally& data, const Value& request) {
  double bandwidth = kNaN;
  if (request.is_null() || request.get<std::string>()) {
    constexpr std::array<std::string_view, 4> kRules{"default", "silverman", "scott",
                                                     "sheather-jones"};
    const size_t rule = request.choice(kRules);
    require(data.values.size() > 1, "every value is ", data.values[0],
            ", so no rule can choose a bandwidth; pass one as a number");
    const WeightedData weighted(data);
    const double n = weighted.size();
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
