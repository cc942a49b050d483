#include "charts/view.hpp"

#include <algorithm>

#include "composites/mixture.hpp"
#include "composites/truncated.hpp"
#include "distribution/flat.hpp"

namespace mixwell {
namespace {

constexpr double kTailLeft = 1e-3;  // the probability that may lie beyond each side

// As far as the quantile at `tail`, but past a few widths of the middle only for a visible bump.
double reach_of(const Distribution& law, bool upper, double tail, const View& middle) {
  const double far = law.quantile(tail, upper);
  if (middle.lower == middle.upper) return far;
  double reach = middle.at(upper ? 3 : -2);
  const auto is_beyond = [&](double x) { return upper ? x > reach : x < reach; };
  for (double p = 0.05; p > tail && is_beyond(far); p /= 2) {
    const double x = law.quantile(p, upper);
    const double slice = abs(middle.place(law.quantile(0.9 * p, upper)) - middle.place(x));
    if (is_beyond(x) && 0.1 * p > 0.02 * slice) reach = law.quantile(p / 8, upper);
  }
  return is_beyond(far) ? reach : far;
}

// Empty, with its ends reversed, if nothing can be seen.
View view_with_tail(const Law& whole, double tail, bool log) {
  View view{kInf, -kInf, log};
  for (const auto& [part, weight] : terms_of(*whole)) {
    if (weight > tail / 2) view = view.joined(view_with_tail(part, min(tail / weight, 0.01), log));
  }
  if (view.lower <= view.upper || (log && whole->tail_at({true}, 0) < tail)) return view;
  const bool cut = log && whole->quantile(tail) <= 0;
  const Law shown = cut ? std::make_shared<Truncated>(whole, kTiny, kInf) : whole;
  const Distribution& law = *shown;
  const auto drawable = [&](double lower, double upper) {
    const double least = log ? 1e-300 : -1e300;
    return View{std::clamp(lower, least, 1e300), std::clamp(upper, least, 1e300), log};
  };
  const View middle = drawable(law.quantile(0.1), law.quantile(0.1, true));
  view = drawable(reach_of(law, false, tail, middle), reach_of(law, true, tail, middle));
  const View near = view.padded(0.1);
  if (near.holds(law.support.lower)) view.lower = law.support.lower;
  if (near.holds(law.support.upper)) view.upper = law.support.upper;
  return view;
}

}  // namespace

double View::at(double t) const {
  if (t == 0 || t == 1) return t == 0 ? lower : upper;
  if (!log) return lower + t * (upper - lower);
  return exp(mixwell::log(lower) + t * (mixwell::log(upper) - mixwell::log(lower)));
}

double View::place(double x) const {
  if (!log) return (x - lower) / (upper - lower);
  return (mixwell::log(x) - mixwell::log(lower)) / (mixwell::log(upper) - mixwell::log(lower));
}

View View::joined(const View& other) const {
  return {min(lower, other.lower), max(upper, other.upper), log};
}

View View::padded(double fraction) const {
  if (lower < upper) return {at(-fraction), at(1 + fraction), log};
  const double half = log ? lower / 2 : max(0.5, 1e-3 * abs(lower));
  return {lower - half, upper + half, log};
}

View view_of(const Distribution& law, bool log) {
  const Law borrowed(Law(), &law);
  const View view = view_with_tail(borrowed, kTailLeft, log);
  require(view.lower <= view.upper, "a logarithmic axis needs positive values, which ",
          law.family(), " hardly has");
  return view;
}

View view_of(const SampleLaw& sample, std::span<const Law> laws, bool log) {
  require(!log || sample.range.upper > 0,
          "a logarithmic axis needs positive values, and the data have none");
  double least = sample.range.lower;
  for (size_t i = 0; log && least <= 0; ++i)
    least = sample.lower[i] > 0 ? sample.lower[i] : min(sample.upper[i], sample.range.upper);
  const View middle{max(sample.quantile(0.1), least), max(sample.quantile(0.9), least), log};
  if (middle.lower == middle.upper) return {least, sample.range.upper, log};
  View fence = middle.padded(5);
  for (const Law& law : laws) fence = fence.joined(view_with_tail(law, kTailLeft, log));
  View view = middle;
  for (const auto* ends : {&sample.lower, &sample.upper}) {
    const auto first = std::ranges::lower_bound(*ends, max(fence.lower, least));
    const auto last = std::ranges::upper_bound(*ends, min(fence.upper, sample.range.upper));
    if (first < last) view = view.joined({*first, last[-1]});
  }
  return view;
}

std::vector<Term> terms_of(const Distribution& law) {
  if (!dynamic_cast<const Mixture*>(&law)) return {};
  const Value description = law.describe();
  const double zeros = description.find("zero_weight").number_or(0);
  const Array weights = description["weights"].numbers();
  std::vector<Term> terms;
  for (size_t k = 0; k < weights.size(); ++k)
    terms.push_back({law.parts()[k], weights[k] * (1 - zeros)});
  if (zeros > 0) terms.push_back({point_mass(0), zeros});
  return terms;
}

}  // namespace mixwell
