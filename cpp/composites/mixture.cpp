#include "composites/mixture.hpp"

#include <algorithm>
#include <numeric>

#include "distribution/flat.hpp"
#include "distribution/roots.hpp"
#include "kernels/composite.hpp"

namespace mixwell {

void normalise_weights(std::vector<double>& weights) {
  double total = 0;
  for (double& weight : weights) {
    require(weight >= 0 && weight < kInf, "weights must be from 0 to 1, not ", weight);
    total += weight += 0.0;
  }
  require(abs(total - 1) <= 1e-6, "weights must sum to 1, but these sum to ",
          number_text(total, 10), "; divide them by their sum");
  if (abs(total - 1) <= (4 + static_cast<double>(weights.size())) * kEpsilon) return;
  for (double& weight : weights) weight /= total;
}

Mixture::Mixture(std::vector<Law> components, std::vector<double> weights, double zero_weight)
    : Distribution(std::move(components)), weights_(std::move(weights)), zero_weight_(zero_weight) {
  require(!parts().empty(), "a mixture needs at least one component");
  require(weights_.size() == parts().size(), "a mixture needs one weight per component, but has ",
          weights_.size(), " weights and ", parts().size(), " components");
  normalise_weights(weights_);
  require(!(zero_weight < 0 || zero_weight > 1), "zero_weight must be from 0 to 1, not ",
          zero_weight);
  const double share = is_nan(zero_weight) ? 1 : 1 - zero_weight;
  terms_.reserve(class_count());
  for (size_t k = 0; k < weights_.size(); ++k) {
    if (share * weights_[k] > 0) terms_.push_back({parts()[k], share * weights_[k], k});
  }
  if (zero_weight > 0) terms_.push_back({point_mass(0), zero_weight, weights_.size()});

  support = {kInf, -kInf}, has_density = false, atom_spacing = kInf;
  for (const auto& [law, weight, label] : terms_) {
    log_weights_.push_back(log(weight));
    cumulative_.push_back(weight + (cumulative_.empty() ? 0 : cumulative_.back()));
    support = {min(support.lower, law->support.lower), max(support.upper, law->support.upper)};
    tail_orders = {min(tail_orders.lower, law->tail_orders.lower),
                   min(tail_orders.upper, law->tail_orders.upper)};
    has_density |= law->has_density, has_atoms |= law->has_atoms;
    if (law->has_atoms) atom_spacing = min(atom_spacing, law->atom_spacing);
  }
  if (!has_atoms) atom_spacing = 1;
}

void Mixture::weighted_sum(size_t n, double* out, auto compute) const {
  Block part;
  std::fill_n(out, n, 0.0);
  for (const Term& term : terms_) {
    compute(*term.law, part.data());
    kernels().composite->add_multiple(term.weight, part.data(), out, n);
  }
}

// Takes the terms a few at a time, carrying their sum along as the first of the next few.
void Mixture::log_weighted_sum(size_t n, double* out, auto compute) const {
  constexpr size_t kAtOnce = 5;
  std::array<double, kAtOnce * kBlock> rows;
  std::array<double, kAtOnce> offsets{};
  for (size_t k = 0, filled = 0; k < terms_.size(); ++k) {
    compute(*terms_[k].law, &rows[filled * kBlock]);
    offsets[filled++] = log_weights_[k];
    if (const bool last = k + 1 == terms_.size(); last || filled == kAtOnce) {
      kernels().log_sum_exp(rows.data(), kBlock, offsets.data(), filled, last ? out : rows.data(),
                            n);
      offsets[0] = 0, filled = 1;
    }
  }
}

void Mixture::density(Points x, double* out, bool log) const {
  const auto compute = [&](const Distribution& law, double* y) { law.density(x, y, log); };
  log ? log_weighted_sum(x.size(), out, compute) : weighted_sum(x.size(), out, compute);
}

void Mixture::mass(Points x, double* out, bool log) const {
  const auto compute = [&](const Distribution& law, double* y) { law.mass(x, y, log); };
  log ? log_weighted_sum(x.size(), out, compute) : weighted_sum(x.size(), out, compute);
}

void Mixture::tail(Tail which, Points x, double* out) const {
  if (which.log) {
    return log_tail_from_plain(*this, which.upper, x, out, [&](Points far, double* results) {
      log_weighted_sum(far.size(), results,
                       [&](const Distribution& law, double* y) { law.tail(which, far, y); });
    });
  }
  weighted_sum(x.size(), out, [&](const Distribution& law, double* y) { law.tail(which, x, y); });
  // The weights may sum to an ulp off 1, and a tail must still end exactly there.
  const double total = cumulative_.back();
  for (size_t i = 0; total != 1 && i < x.size(); ++i)
    out[i] = out[i] >= min(total, 1.0) ? 1 : out[i];
}

void Mixture::log_interval(Points a, Points b, double* out) const {
  log_weighted_sum(a.size(), out,
                   [&](const Distribution& law, double* y) { law.log_interval(a, b, y); });
}

void Mixture::invert(bool upper, Points p, double* out) const {
  if (terms_.size() == 1) return terms_[0].law->invert(upper, p, out);
  Distribution::invert(upper, p, out);
  if (has_density) settle_plateaus(upper, p, out);
}

// Between well-separated components the cdf equals the weight W of those behind, to rounding, over
// a whole range. There F - p = (W - p) + (what those ahead have begun) - (what those behind have
// left), and bisection on that balance, in logs, finds the root that rounding hides.
void Mixture::settle_plateaus(bool upper, Points p, double* out) const {
  const std::vector<double>& levels = plateaus_.get([&] {
    std::vector<std::pair<double, double>> by_centre;
    for (const Term& term : terms_) by_centre.emplace_back(term.law->bulk().centre, term.weight);
    std::ranges::sort(by_centre);
    std::vector<double> sums{0};
    for (const auto& [centre, weight] : by_centre) sums.push_back(sums.back() + weight);
    return std::vector<double>(sums.begin() + 1, sums.end() - 1);
  });
  for (size_t i = 0; i < p.size(); ++i) {
    const double level = upper ? 1 - p[i] : p[i], near = 1e-6 * min(p[i], 1 - p[i]);
    if (!(abs(levels[rank_in(levels, level - near)] - level) < near)) continue;
    if (has_atoms && next_atom(out[i]) == out[i]) continue;
    const double margin = 1e-5 * min(p[i], 1 - p[i]);
    std::array<double, 2> ends{};
    Distribution::invert(upper, std::array{p[i] - margin, p[i] + margin}, ends.data());
    const double low = next_down(min(ends[0], ends[1])), high = max(ends[0], ends[1]);
    std::vector<bool> behind;
    double weight = 0;
    for (const Term& term : terms_) {
      behind.push_back(term.law->tail_at({}, out[i]) > 0.5);
      if (behind.back() != upper) weight += term.weight;
    }
    const double surplus = upper ? p[i] - weight : weight - p[i];
    out[i] = first_where(low, high, [&](double x) {
      std::array<double, 2> sides{log(max(surplus, 0.0)), log(max(-surplus, 0.0))};
      for (size_t k = 0; k < terms_.size(); ++k) {
        double& side = sides[behind[k] ? 1 : 0];
        side = log_add_exp(side, log_weights_[k] + terms_[k].law->tail_at({behind[k], true}, x));
      }
      return sides[0] >= sides[1];
    });
  }
}

void Mixture::draw(Stream stream, double* out, size_t n) const {
  Block labels;
  draw_labelled(stream, out, labels.data(), n);
}

void Mixture::draw_labelled(Stream stream, double* out, double* labels, size_t n) const {
  Block u, draws;
  kernels().uniforms(stream, u.data(), n);
  const Ranks chosen = ranks_in(cumulative_, {u.data(), n});
  std::vector<std::uint32_t> next(terms_.size() + 1);
  for (size_t i = 0; i < n; ++i) ++next[chosen[i] + 1];
  for (size_t k = 0; k < terms_.size(); ++k) {
    if (next[k + 1] > 0) terms_[k].law->draw(branch(stream, k), &draws[next[k]], next[k + 1]);
    next[k + 1] += next[k];
  }
  for (size_t i = 0; i < n; ++i) {
    out[i] = draws[next[chosen[i]]++];
    labels[i] = static_cast<double>(terms_[chosen[i]].label);
  }
}

void Mixture::posterior(Points x, double* out, size_t point_step, size_t class_step) const {
  const size_t n = x.size(), classes = class_count();
  std::vector<double> rows(terms_.size() * n);
  Block top, total{};
  top.fill(-kInf);
  std::array<bool, kBlock> at_atom{};
  for (size_t i = 0; has_density && has_atoms && i < n; ++i) at_atom[i] = next_atom(x[i]) == x[i];
  for (size_t k = 0; k < terms_.size(); ++k) {
    double* row = &rows[k * n];
    const Distribution& law = *terms_[k].law;
    has_density ? law.density(x, row, true) : law.mass(x, row, true);
    if (has_density && has_atoms) {  // at an atom no density competes
      redo_where(
          x, row, [&](size_t i) { return at_atom[i]; },
          [&](Points atoms, double* results) { law.mass(atoms, results, true); });
    }
    for (size_t i = 0; i < n; ++i) top[i] = max(row[i] += log_weights_[k], top[i]);
  }
  for (size_t k = 0; k < terms_.size(); ++k) {
    double* row = &rows[k * n];
    for (size_t i = 0; i < n; ++i) row[i] = row[i] == top[i] ? 0 : row[i] - top[i];
    kernels().exp(row, row, n);
    for (size_t i = 0; i < n; ++i) total[i] += row[i];
  }
  for (size_t i = 0; i < n; ++i) {
    require(top[i] != -kInf, "no component can produce the value ", x[i],
            ", so it has no posterior; leave such values out");
  }
  for (size_t label = 0, k = 0; label < classes; ++label) {
    const bool has_weight = k < terms_.size() && terms_[k].label == label;
    double* row = &rows[(has_weight ? k++ : 0) * n];
    Block shares;
    for (size_t i = 0; i < n; ++i)
      shares[i] = is_nan(x[i]) ? kNaN : has_weight ? row[i] / total[i] : 0;
    for (size_t i = 0; i < n; ++i) out[i * point_step + label * class_step] = shares[i];
  }
}

double Mixture::next_atom(double x) const {
  double nearest = kInf;
  for (const Term& term : terms_) nearest = min(nearest, term.law->next_atom(x));
  return nearest;
}

double Mixture::previous_atom(double x) const {
  double nearest = -kInf;
  for (const Term& term : terms_) nearest = max(nearest, term.law->previous_atom(x));
  return nearest;
}

Bulk Mixture::bulk() const {
  std::vector<Bulk> bulks;
  Bulk whole{0, 0};
  for (const Term& term : terms_)
    whole.centre += term.weight * bulks.emplace_back(term.law->bulk()).centre;
  for (size_t k = 0; k < terms_.size(); ++k) {
    whole.spread += terms_[k].weight * (bulks[k].spread + abs(bulks[k].centre - whole.centre));
  }
  return whole;
}

std::vector<double> Mixture::landmarks() const {
  std::vector<double> marks;
  for (const Term& term : terms_) std::ranges::copy(term.law->landmarks(), back_inserter(marks));
  sort_distinct(marks);
  return marks;
}

// From the components' central moments: raw ones would cancel far from the origin.
Moments Mixture::finite_moments() const {
  std::vector<Moments> each;
  double mean = 0, unit = 0;
  for (const Term& term : terms_) mean += term.weight * each.emplace_back(term.law->moments()).mean;
  for (const Moments& m : each) unit = max(unit, max(sd_of(m), abs(m.mean - mean)));
  if (unit == 0 || !is_finite(unit)) return {mean, unit, kInf, kInf};
  unit = power_of_two_below(unit);
  double second = 0, third = 0, fourth = 0;
  for (size_t k = 0; k < each.size(); ++k) {
    const double d = (each[k].mean - mean) / unit,
                 v = each[k].variance * square(each[k].unit / unit);
    const double m3 = v > 0 ? each[k].skewness * v * sqrt(v) : 0;
    const double m4 = v > 0 ? each[k].kurtosis * v * v : 0;
    second += terms_[k].weight * (v + d * d);
    third += terms_[k].weight * (m3 + d * (3 * v + d * d));
    fourth += terms_[k].weight * (m4 + (m4 < kInf ? d * (4 * m3 + d * (6 * v + d * d)) : 0));
  }
  return {mean, second, third / second / sqrt(second), fourth / second / second, unit};
}

std::vector<Named> Mixture::parameters() const {
  std::vector<Named> named;
  for (size_t k = 0; k < weights_.size(); ++k)
    named.push_back({text("weight_", k + 1), weights_[k]});
  append_parameters_of_parts(named);
  if (!is_nan(zero_weight_)) named.push_back({"zero_weight", zero_weight_});
  return named;
}

Value Mixture::describe() const {
  Value description =
      Value::map({{"family", family()}, {"components", parts()}, {"weights", weights_}});
  if (!is_nan(zero_weight_))
    description.add("zero_inflated", true).add("zero_weight", zero_weight_);
  return description;
}

}  // namespace mixwell
