#include <algorithm>

#include "distribution/evaluate.hpp"
#include "inference/goodness.hpp"

namespace mixwell {
namespace {

// A probability with the logs of it and of its complement, which the far tails need.
struct Place {
  double log_p, log_q, p = exp(log_p);

  [[nodiscard]] double logit() const { return log_p - log_q; }
};

// Where the data's distribution of probabilities jumps or changes slope.
struct Event {
  Place place;
  double jump = 0, slope = 0;
  bool one_sided = false;
  size_t row = SIZE_MAX;  // set on the event at the middle of a row with two finite ends
};

std::vector<Place> places(const Distribution& law, const Observations& data, Points x) {
  std::vector<double> log_p(x.size()), log_q(x.size());
  if (data.below.empty()) {
    evaluate(law, Function::log_cdf, x, log_p.data()),
        evaluate(law, Function::log_sf, x, log_q.data());
  } else {
    std::vector<double> open = data.below.copy();
    for (double& limit : open) limit = next_down(limit);
    probability(law, open, x, true, log_p.data()),
        probability(law, x, data.above, true, log_q.data());
  }
  std::vector<Place> result;
  result.reserve(x.size());
  for (size_t i = 0; i < x.size(); ++i) {
    const double whole = data.below.empty() ? 0 : log_add_exp(log_p[i], log_q[i]);
    result.push_back({log_p[i] - whole, log_q[i] - whole});
  }
  return result;
}

std::vector<Event> events_of(const Distribution& law, const Observations& data, double total) {
  std::vector<double> open = data.lower.copy();
  for (size_t i = 0; law.has_atoms && i < open.size(); ++i)
    open[i] = open[i] == data.upper[i] ? next_down(open[i]) : open[i];
  const std::vector<Place> high = places(law, data, data.upper);
  const std::vector<Place> low =
      data.all_exact() && !law.has_atoms ? high : places(law, data, open);
  std::vector<Event> events;
  for (size_t i = 0; i < data.size(); ++i) {
    const double share = data.weight(i) / total, width = high[i].p - low[i].p;
    const bool one_sided = !is_finite(data.upper[i] - data.lower[i]), spread = width > 1e-9;
    if (share == 0) continue;
    Place middle = width == 0 && low[i].log_q == high[i].log_q && low[i].log_p == high[i].log_p
                       ? high[i]
                       : Place{log_add_exp(low[i].log_p, high[i].log_p) - kLn2,
                               log_add_exp(low[i].log_q, high[i].log_q) - kLn2};
    // A point on which a fit put an end of the support takes its plotting position, not 0 or 1.
    if (middle.log_p == -kInf) middle = {log(share / 2), log1p(-share / 2)};
    if (middle.log_q == -kInf) middle = {log1p(-share / 2), log(share / 2)};
    events.push_back({middle, spread ? 0 : share, 0, one_sided, one_sided ? SIZE_MAX : i});
    if (spread)
      events.push_back({low[i], 0, share / width, one_sided}),
          events.push_back({high[i], 0, -share / width, one_sided});
  }
  const auto logit = [](const Event& event) { return event.place.logit(); };
  if (!std::ranges::is_sorted(events, {}, logit)) std::ranges::stable_sort(events, {}, logit);
  events.push_back({{0, -kInf}});
  return events;
}

// The integral of e^2 / (u (1 - u)) from a to b, over which e runs in a line from `first` to
// `last`.
double weighted_square(const Place& a, const Place& b, double first, double last, double slope) {
  const double width = b.p - a.p, q = exp(b.log_q);
  if (width > 0 && width < 0.01 * min(a.p, q)) {  // the closed form would cancel
    const auto at = [&](double t) {
      return square(first + t * (last - first)) / ((a.p + t * width) * (q + (1 - t) * width));
    };
    return width * (8 * at(0.5) + 5 * (at(0.5 - sqrt(0.15)) + at(0.5 + sqrt(0.15)))) / 18;
  }
  const double at_zero = first - slope * a.p, at_one = last + slope * q;
  // At an end of the range the line passes through zero, unless an observation lies on that end.
  const auto term = [](double factor, double logs) {
    return logs < kInf ? square(factor) * logs : abs(factor) > 1e-9 && logs > 0 ? kInf : 0;
  };
  return term(at_zero, b.log_p - a.log_p) + term(at_one, a.log_q - b.log_q) - slope * slope * width;
}

// Sets each row's repeats against the quantiles at (i - 1/2) / n, where `before` is the weight
// below it.
double rmse_at_ranks(const Distribution& law, const Observations& data, double total,
                     std::span<const std::pair<size_t, double>> ranked) {
  std::vector<double> p, x, weights;
  for (auto* column : {&p, &x, &weights}) column->reserve(ranked.size());
  for (const auto& [row, before] : ranked) {
    const double weight = data.weight(row),
                 pieces = min(ceil(weight), ceil(1e6 * weight / total) + 64);
    const double lower = data.below.empty() ? 0 : law.tail_at({}, next_down(data.below[row]));
    const double upper = data.below.empty() ? 1 : law.tail_at({}, data.above[row]);
    for (double i = 0.5; i < pieces; ++i) {
      p.push_back(lower +
                  (upper - lower) * min((before + weight * i / pieces) / total, 1 - kEpsilon));
      x.push_back(data.lower[row] + (data.upper[row] - data.lower[row]) / 2),
          weights.push_back(weight / pieces);
    }
  }
  std::vector<double> q(p.size());
  evaluate(law, Function::quantile, p, q.data());
  double unit = kTiny;
  for (size_t i = 0; i < q.size(); ++i) unit = max(unit, abs(q[i] -= x[i]));
  for (size_t i = 0; i < q.size(); ++i) q[i] = weights[i] * square(q[i] / unit);
  return unit == kInf ? kInf
                      : unit * sqrt(kernels().sum(q.data(), q.size()) /
                                    kernels().sum(weights.data(), weights.size()));
}

}  // namespace

Discrepancy discrepancy(const Distribution& law, const Observations& given, bool with_rmse) {
  const Observations data = given.tallied();
  const double total = data.total();
  Discrepancy result{0, 0, 0, kNaN};
  std::vector<std::pair<size_t, double>> ranked;
  Place last{-kInf, 0};
  double passed = 0, slope = 0, censored = 0, censored_slope = 0, sharp_weight = 0;
  for (const Event& event : events_of(law, data, total)) {
    const double width = max(event.place.p - last.p, 0.0), first = passed - last.p;
    passed += slope * width, censored += censored_slope * width;
    const double gap = passed - event.place.p;
    result.cramer_von_mises += total * width * (first * first + first * gap + gap * gap) / 3;
    result.anderson_darling += total * weighted_square(last, event.place, first, gap, slope - 1);
    passed += event.jump, slope += event.slope, last = event.place;
    result.kolmogorov_smirnov =
        max(result.kolmogorov_smirnov, max(abs(gap), abs(gap + event.jump)));
    if (event.one_sided) censored += event.jump, censored_slope += event.slope;
    if (event.row == SIZE_MAX) continue;
    ranked.emplace_back(event.row, sharp_weight + censored * total);
    sharp_weight += data.weight(event.row);
  }
  if (with_rmse && !ranked.empty()) result.quantile_rmse = rmse_at_ranks(law, data, total, ranked);
  return result;
}

double quantile_rmse(const Distribution& law, const Observations& tallied) {
  if (!tallied.all_exact() || !tallied.below.empty())
    return discrepancy(law, tallied).quantile_rmse;
  std::vector<std::pair<size_t, double>> ranked(tallied.size());
  for (size_t i = 1; i < ranked.size(); ++i)
    ranked[i] = {i, ranked[i - 1].second + tallied.weight(i - 1)};
  return rmse_at_ranks(law, tallied, tallied.total(), ranked);
}

}  // namespace mixwell
