// One normal needs only the sums of the rows and of their products. Taken in fixed point these do
// not depend on the order of the rows, which spares the sort that a table needs.
#include <algorithm>
#include <mutex>

#include "base/threads.hpp"
#include "kernels/composite.hpp"
#include "multivariate/fit/joint_fit.hpp"
#include "multivariate/normal.hpp"

namespace mixwell {
namespace {

// A power of two, above x and at most twice it.
double power_above(double x) { return 2 * from_bits(to_bits(x) & to_bits(kInf)); }

class ExactSums {
 public:
  ExactSums(const Cases& cases, const CompleteCases& complete)
      : ranges(cases.variables.size, {kInf, -kInf}),
        weight_unit(power_above(complete.most_weight())),
        complete_(complete),
        size_(cases.size()) {
    in_runs(
        std::vector(ranges),
        [](std::vector<Interval>& own, ColumnStore& x, const Block&) {
          for (size_t j = 0; j < own.size(); ++j)
            widen(own[j], kernels().composite->range(x[j], Columns(x).size));
        },
        [&](size_t j, Interval own) { widen(ranges[j], own); });
    for (const auto [low, high] : ranges) units.push_back(power_above(high - low));
  }

  // With c = (x - centre) / units and w = weight / weight_unit: the sum of w, then those of
  // JointKernels::add_scatter.
  Vector about(Points centre, bool diagonal) {
    const size_t d = centre.size(), count = 1 + Scatter::sum_count(d, diagonal);
    Block ones;
    ones.fill(1);
    const auto add = [&](std::vector<std::int64_t>& own, ColumnStore& x, Block& weights) {
      const size_t n = Columns(x).stride;
      std::int64_t* sums = own.data();
      const auto add_products = [&](const Block& a, const double* columns, size_t width) {
        kernels().joint->add_exact_products(a.data(), columns, n, width, n, sums);
        sums += 2 * width;
      };
      for (double& weight : std::span(weights).first(n)) weight *= 1 / weight_unit;
      add_products(weights, ones.data(), 1);
      for (size_t j = 0; j < d; ++j) {
        Block weighted;
        double* c = x[j];
        const double middle = centre[j], scale = 1 / units[j];
        for (size_t i = 0; i < n; ++i) weighted[i] = weights[i] * (c[i] = (c[i] - middle) * scale);
        add_products(weighted, ones.data(), 1);
        add_products(weighted, diagonal ? c : x[0], diagonal ? 1 : j + 1);
      }
    };
    std::vector<WholeSum> totals(2 * count);
    in_runs(std::vector<std::int64_t>(2 * count), add,
            [&](size_t i, std::int64_t own) { totals[i] += own; });
    Vector sums;
    for (size_t i = 0; i < count; ++i) {
      sums.push_back(kFixedPointUnit * (static_cast<double>(totals[2 * i]) +
                                        kFixedPointUnit * static_cast<double>(totals[2 * i + 1])));
    }
    return sums;
  }

  std::vector<Interval> ranges;
  Vector units;
  double weight_unit;

 private:
  static void widen(Interval& range, Interval more) {
    range = {min(range.lower, more.lower), max(range.upper, more.upper)};
  }

  // Each run of rows adds its blocks to a copy of `empty`, and then merges that, entry by entry.
  void in_runs(const auto& empty, auto add, auto merge) {
    parallel_pieces(size_, kFixedPointRun, [&](size_t first, size_t count) {
      auto own = empty;
      for (size_t i = first; i < first + count; i += kBlock) {
        Block weights;
        ColumnStore x = complete_.block(i, weights);
        add(own, x, weights);
      }
      const std::scoped_lock lock(mutex_);
      for (size_t i = 0; i < own.size(); ++i) merge(i, own[i]);
    });
  }

  const CompleteCases& complete_;
  size_t size_;
  std::mutex mutex_;
};

}  // namespace

std::optional<JointFit> fit_one_normal(const JointModel& model, const Cases& cases) {
  const size_t d = cases.variables.size;
  const bool diagonal = model.is_diagonal();
  if (!model.is_one_normal() || (!diagonal && d > kMaxCovarianceVariables)) return {};
  const CompleteCases complete(cases, model.drop_missing);
  ExactSums exact(cases, complete);
  if (std::ranges::any_of(exact.units, [](double u) { return u < 1e-100 || u > 1e100; })) return {};
  Vector mean;
  for (const auto [low, high] : exact.ranges) mean.push_back(low + (high - low) / 2);
  Vector sums;
  for (const bool only_means : {true, false}) {
    sums = exact.about(mean, only_means || diagonal);
    const Scatter scatter(d, only_means || diagonal, &sums[1]);
    for (size_t j = 0; j < d; ++j) mean[j] += exact.units[j] * (scatter.first[j] / sums[0]);
  }
  Matrix s = Scatter(d, diagonal, &sums[1]).covariance(sums[0]);
  double mean_variance = 0;
  for (size_t i = 0; i < d; ++i) {
    // The sums must have kept their digits, and rounding the mean must cost no likelihood.
    if (s(i, i) * sums[0] < 1e-14 * sqrt(static_cast<double>(cases.size()))) return {};
    for (size_t j = 0; j < d; ++j) s(i, j) *= exact.units[i] * exact.units[j];
    if (s(i, i) < 1e-14 * square(mean[i])) return {};
    mean_variance += s(i, i) / static_cast<double>(d);
  }
  for (size_t i = 0; i < d && model.covariance == JointModel::Covariance::spherical; ++i)
    s(i, i) = mean_variance;
  if (!Triangle(s, 1e-4).is_complete()) return {};

  JointFit fit{.n_free = static_cast<int>(d + model.covariance_parameters(d)),
               .total = sums[0] * exact.weight_unit,
               .missing = complete.missing};
  const JointLaw law = std::make_shared<MultivariateNormal>(mean, std::move(s), cases.variables);
  double peak = 0;
  law->log_density(ColumnStore(d, mean), &peak);
  const double value = fit.total * (peak - static_cast<double>(d) / 2);
  fit.best = {model.assemble({law}, {1}), value, value, true};
  fit.criteria = information_criteria(value, fit.n_free, fit.total, 0, 0);
  return fit;
}

}  // namespace mixwell
