#include "charts/positions.hpp"

#include "distribution/evaluate.hpp"
#include "distribution/flat.hpp"
#include "distribution/roots.hpp"
#include "inference/intervals.hpp"

namespace mixwell {
namespace {

// The distance to the next rank that is kept: 1 near both ends, and `widest` in the middle.
double stride(double rank, double ranks, double widest, double growth) {
  return max(floor(min(growth * min(rank, ranks - 1 - rank), widest)), 1.0);
}

double beta_quantile(double a, double b, double tail, bool upper) {
  if (min(a, b) > 1e5) {  // its logit is normal to many more digits than a picture has
    const double z = probit(tail) * (upper ? -1 : 1);
    return 1 / (1 + b / a * exp(-z * sqrt(1 / a + 1 / b)));
  }
  const Flat beta(*find_family("Beta"), std::array{a, b});
  Root root{tail};
  find_roots(beta, beta.bulk(), upper, {&root, 1});
  return root.x;
}

}  // namespace

PlottingPositions plotting_positions(const SampleLaw& sample, size_t most) {
  // An interval gives one point, for the last of its observations if they were spread evenly.
  const auto repeats = [&](size_t i) {
    if (!sample.is_value(i)) return sample.upper[i] < kInf ? 1.0 : 0.0;
    return min(max(ceil(sample.count(i) - 1e-9), 1.0), 1e15 / static_cast<double>(sample.size()));
  };
  double ranks = 0;
  for (size_t i = 0; i < sample.size(); ++i) ranks += repeats(i);
  const auto budget = static_cast<double>(most);
  const double widest = ranks <= budget ? 1 : ceil(2 * ranks / budget);
  const double gap = (sample.range.upper / budget - sample.range.lower / budget) * 2;

  PlottingPositions kept;
  const auto keep = [&](size_t i, double repeat) {
    const double width = sample.upper[i] - sample.lower[i], count = max(sample.count(i), 1.0);
    const double p = width == 0 ? sample.below(i) + sample.share(i) * (repeat + 0.5) / repeats(i)
                                : sample.cdf[i] - sample.share(i) / (2 * count);
    kept.x.push_back(sample.upper[i] - (is_finite(width) ? width / (2 * count) : 0));
    kept.p.push_back(min(max(is_finite(width) ? p : sample.cdf[i], kTiny), 1 - kEpsilon / 2));
    kept.top.push_back(width == 0 ? sample.cdf[i] : kept.p.back());
    kept.information.push_back(sample.information(i));
  };
  double first = 0, due = 0;
  for (size_t i = 0; i < sample.size(); first += repeats(i++)) {
    if (repeats(i) == 0 || (sample.lower[i] == -kInf && sample.cdf[i] == 1)) continue;
    if (due > first && sample.upper[i] - kept.x.back() > gap) due = first;
    for (; due < first + repeats(i); due += stride(due, ranks, widest, 20 / budget))
      keep(i, due - first);
  }
  return kept;
}

OrderBand order_band(const PlottingPositions& positions, double level) {
  check_level(level);
  OrderBand band;
  const auto ranks = static_cast<double>(positions.p.size());
  for (double rank = 0; rank < ranks; rank += stride(rank, ranks, ceil(ranks / 64), 0.4)) {
    const double p = positions.p[static_cast<size_t>(rank)];
    const double n = positions.information[static_cast<size_t>(rank)];
    const double a = n * p + 0.5, b = n * (1 - p) + 0.5;
    band.p.push_back(p);
    band.lower.push_back(max(beta_quantile(a, b, (1 - level) / 2, false), kTiny));
    band.upper.push_back(min(beta_quantile(a, b, (1 - level) / 2, true), 1 - kEpsilon / 2));
  }
  return band;
}

std::vector<double> quantiles_at(const Distribution& law, Points p) {
  std::vector<double> x(p.size());
  evaluate(law, Function::quantile, p, x.data());
  return x;
}

QuantilePlot quantile_plot(const Distribution& law, const PlottingPositions& positions,
                           const OrderBand& band) {
  return {quantiles_at(law, positions.p), quantiles_at(law, band.p), quantiles_at(law, band.lower),
          quantiles_at(law, band.upper)};
}

}  // namespace mixwell
