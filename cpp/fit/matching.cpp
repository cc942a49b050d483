#include "fit/matching.hpp"

#include <algorithm>
#include <numeric>

#include "distribution/categorical.hpp"
#include "distribution/flat.hpp"
#include "fit/fit.hpp"
#include "fit/starts.hpp"

namespace mixwell {
namespace {

// The mean, a spread and two shape ratios.
using Statistics = std::array<double, 4>;

// With the usual corrections for bias.
Statistics corrected_moments(const Sample& sample) {
  const Moments m = sample.moments();
  const double n = sample.total();
  return {m.mean, m.unit * sqrt(n / (n - 1)), m.skewness * sqrt(n * (n - 1)) / (n - 2),
          3 + ((n + 1) * (m.kurtosis - 3) + 6) * (n - 1) / ((n - 2) * (n - 3))};
}

Statistics listed(const LinearMoments& l) { return {l.l1, l.l2, l.t3, l.t4}; }

const Rows& exact_values(const Dataset& data) {
  require(data.groups().size() == 1 && data.exact(),
          "this estimate needs exact values; censored or truncated data need a likelihood fit");
  return data.typical();
}

class Matcher {
 public:
  Matcher(const Component& component, Statistics target, bool linear)
      : component_(component),
        target_(target),
        linear_(linear),
        unit_(target[1] > 0 ? target[1] : max(abs(target[0]), 1.0)) {
    for (int j = 0; j < component.family->size; ++j) {
      if (component.is_free(j))
        (component.is_counts() && component.is_stepped(j) ? whole_ : smooth_).push_back(j);
    }
  }

  // Thins the tails until the moments exist; a symmetric family then matches the fourth, not the
  // third.
  bool prepare(Parameters& p) {
    for (int attempt = 0; attempt < 12; ++attempt) {
      const size_t count = smooth_.size() + whole_.size();
      const bool symmetric = count == 3 && ignores_skew(p);
      used_ = symmetric ? std::array{0, 1, 3, 2} : std::array{0, 1, 2, 3};
      if (misfit(p, count) < kInf) return true;
      for (const int j : smooth_)
        p[j] *= component_.parameter(j).role == Role::tilt    ? 0.5
                : component_.parameter(j).role == Role::shape ? 2
                                                              : 1;
    }
    return false;
  }

  // Whole numbers come as near as they can; the other parameters then match exactly.
  bool solve(Parameters& p) const {
    const size_t count = smooth_.size() + whole_.size();
    bool solved = solve_smooth(p);
    for (double stride = 1; !whole_.empty() && stride >= 1;) {
      bool improved = false;
      for (size_t move = 0; move < 2 * whole_.size(); ++move) {
        Parameters trial = p;
        const double value = trial[whole_[move / 2]] += move % 2 == 0 ? stride : -stride;
        if (value > kCap) return false;
        if (solve_smooth(trial) && misfit(trial, count) < misfit(p, count))
          p = trial, improved = solved = true;
      }
      stride *= improved ? 2 : 0.5;
    }
    return solved;
  }

 private:
  [[nodiscard]] Statistics statistics(const Parameters& p) const {
    if (!valid_parameters(*component_.family, p.data())) return {kNaN, kNaN, kNaN, kNaN};
    const Flat law(*component_.family, p);
    if (linear_) return listed(law.linear_moments());
    const Moments m = law.moments();
    return {m.mean, sd_of(m), m.skewness, m.kurtosis};
  }

  [[nodiscard]] bool ignores_skew(const Parameters& p) const {
    return std::ranges::all_of(
        smooth_, [&](int j) { return !(abs(statistics(nudged(p, j, 0.01))[2]) > 1e-11); });
  }

  [[nodiscard]] Statistics residuals(const Parameters& p) const {
    const Statistics s = statistics(p);
    const auto compressed = [](double x) { return copy_sign(log(abs(x) + sqrt(1 + x * x)), x); };
    const Statistics all{compressed((s[0] - target_[0]) / unit_), log(s[1] / target_[1]),
                         compressed(s[2]) - compressed(target_[2]),
                         compressed(s[3]) - compressed(target_[3])};
    return {all[used_[0]], all[used_[1]], all[used_[2]], all[used_[3]]};
  }

  [[nodiscard]] static double size_of(const Statistics& r, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; ++i) sum += r[i] * r[i];
    return is_nan(sum) ? kInf : sum;
  }
  [[nodiscard]] double misfit(const Parameters& p, size_t count) const {
    return size_of(residuals(p), count);
  }

  [[nodiscard]] Parameters nudged(Parameters p, int j, double step) const {
    p[j] = moved(component_.parameter(j).role, p[j], step, unit_);
    return p;
  }

  // Levenberg-Marquardt, with forward differences.
  bool solve_smooth(Parameters& p) const {
    const size_t n = smooth_.size();
    // Rounding in a mean far from zero sets the floor.
    const double floor = square(1e-14 + 4 * kEpsilon * abs(target_[0]) / unit_);
    Statistics r = residuals(p);
    Cholesky cholesky(n);
    double damping = 0;
    for (int iteration = 0;
         iteration < 100 && size_of(r, n) > floor && size_of(r, n) < kInf && damping < 1e6;
         ++iteration) {
      std::array<Statistics, kMaxParameters> slopes{};
      for (size_t a = 0; a < n; ++a) {
        const double size = max(1e-7, 100 * sqrt(floor));
        const double h =
            valid_parameters(*component_.family, nudged(p, smooth_[a], size).data()) ? size : -size;
        std::ranges::transform(residuals(nudged(p, smooth_[a], h)), r, slopes[a].begin(),
                               [&](double y, double x) { return (y - x) / h; });
      }
      const auto dot = [&](const Statistics& x, const Statistics& y) {
        return std::inner_product(x.begin(), x.begin() + n, y.begin(), 0.0);
      };
      for (; damping < 1e6; damping = max(10 * damping, 1e-8)) {
        if (!cholesky.factor(
                [&](size_t a, size_t b) {
                  return dot(slopes[a], slopes[b]) * (a == b ? 1 + damping : 1);
                },
                1e-15))
          continue;
        Parameters step{}, trial = p;
        for (size_t a = 0; a < n; ++a) step[a] = -dot(slopes[a], r);
        cholesky.solve(step.data());
        const double longest = max(
            1.0, std::ranges::max({abs(step[0]), abs(step[1]), abs(step[2]), abs(step[3])}) / 2);
        for (size_t a = 0; a < n; ++a) trial = nudged(trial, smooth_[a], step[a] / longest);
        if (const Statistics next = residuals(trial); size_of(next, n) < size_of(r, n)) {
          p = trial, r = next, damping = damping > 1e-8 ? damping / 100 : 0;
          break;
        }
        if (size_of(r, n) < 1e4 * floor) return true;
      }
    }
    return size_of(r, n) < 1e8 * floor && valid_parameters(*component_.family, p.data());
  }

  const Component& component_;
  Statistics target_;
  bool linear_;
  double unit_;
  std::vector<int> smooth_, whole_;
  std::array<int, 4> used_{};
};

}  // namespace

Law observed_shares(const Observations& data) {
  const Dataset dataset(data, true, false);
  const Rows& values = exact_values(dataset);
  const auto [least, most] = kernels().whole_range(values.x.data(), values.size);
  require(least >= 0 && most < Categorical::kMaxClasses,
          "Categorical takes only whole numbers from 0 to ", Categorical::kMaxClasses - 1);
  std::vector<double> shares(static_cast<size_t>(most) + 1);
  for (size_t i = 0; i < values.size; ++i)
    shares[static_cast<size_t>(values.x[i])] = values.weights[i] / dataset.total;
  return std::make_shared<Categorical>(std::move(shares));
}

LinearMoments sample_linear_moments(const Observations& data) {
  const Dataset dataset(data, false, false);
  require(dataset.total >= 4, "four L-moments need at least 4 observations, and the data have ",
          dataset.total);
  require(exact_values(dataset).size > 1,
          "the data are constant, so their L-moment ratios are undefined");
  const LinearMoments found = exact_values(dataset).sample().linear_moments();
  const auto [l1, l2, t3, t4] = found;
  require(is_finite(l1) && is_finite(l2) && is_finite(t3 + t4),
          "the L-moments of these data are beyond double precision; rescale the data");
  return found;
}

Law match_moments(const Model& model, const Observations& data, bool linear) {
  const Component& component = model.components[0];
  const Dataset dataset = dataset_for(model, data);
  const Rows& values = exact_values(dataset);
  const auto [lowest, highest] = component.domain();
  // Moments can take values at the very ends of the support, such as zeros, which a density cannot.
  const bool at_ends = component.is_continuous() && values.size > 2 &&
                       values.x[0] >= next_down(lowest) && values.x.back() <= next_up(highest);
  if (!at_ends || dataset.total <= model.free_count()) check_data(model, dataset);
  const Statistics target =
      linear ? listed(values.sample().linear_moments()) : corrected_moments(values.sample());
  const char* kind = linear ? "L-moments" : "moments";
  auto p = estimate_component(component, values, values.weights);
  Matcher matcher(component, target, linear);
  require(p && matcher.prepare(*p), component.family->name, " lacks the ", kind,
          " that would determine its parameters, or the "
          "data are too few; use method='mle'");
  require(matcher.solve(*p), "no ", component.family->name, " distribution has the ", kind,
          " of these data; use method='mle' or another family");
  return std::make_shared<Flat>(*component.family, *p);
}

}  // namespace mixwell
