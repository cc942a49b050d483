#include "composites/sums.hpp"

#include <algorithm>

namespace mixwell {
namespace {

// Panjer's recursion, for a count with P(n) = (a (n - 1) + c) P(n - 1) / n. Split like that, all
// its terms are positive.
LogSeries panjer(double a, double c, const LogSeries& term, double term_not_zero) {
  const double rest = 1 - a + a * term_not_zero;  // 1 - a P(term = 0)
  LogSeries weighted_term, sum, weighted_sum;
  for (size_t j = 0; j < term.size(); ++j)
    weighted_term.push_back(term[j] + log(static_cast<double>(j)));
  const double u = a * term_not_zero / (1 - a);
  sum.push_back(-c * term_not_zero / (1 - a) * log1p_ratio(u)), weighted_sum.push_back(-kInf);
  for (size_t n = 1; n < term.size(); ++n) {
    double value = log(c / rest) + weighted_term.product_at(sum, n);
    if (a > 0) value = log_add_exp(value, log(a / rest) + term.product_at(weighted_sum, n));
    weighted_sum.push_back(value), sum.push_back(value - log(static_cast<double>(n)));
  }
  return sum;
}

// Term by term, until the counts that are left could add nothing to any coefficient.
LogSeries series_in_powers(const Distribution& count, const LogSeries& term) {
  constexpr double kMostWork = 3e7;
  double n = count.support.lower, work = 0;
  LogSeries sum, power = term.power(n);
  while (true) {
    sum = sum.plus(count.mass_at(n, true), power);
    const double left = count.tail_at({true, true}, n), next = count.next_atom(next_up(n));
    bool settled = true;
    double reached = -kInf;  // a bound on the chance that more terms sum to at most i
    for (size_t i = 0; i < sum.size() && settled; ++i) {
      reached = max(reached, power[i]);
      const bool unreachable = sum[i] == -kInf && n > static_cast<double>(i);
      settled = unreachable || left + reached < sum[i] - 50 || reached == -kInf;
    }
    if (settled || next == kInf) return sum;
    require((work += static_cast<double>(term.size())) < kMostWork,
            "this compound sum needs too many terms; use a Poisson, "
            "Binomial or NegativeBinomial count, or a mixture of them");
    power = power.times(term.power(next - n)), n = next;
  }
}

// The count's generating function at the series of the term.
LogSeries compose(const Distribution& count, const LogSeries& term, double term_not_zero) {
  const std::string family = count.family();
  const std::vector<Named> p = count.parameters();
  const auto shifted = [&](const LogSeries& series, double shift) {
    return shift > 0 ? series.times(term.power(shift)) : series;
  };
  if (count.support.lower == count.support.upper) return term.power(count.support.lower);
  if (family == "Poisson") return shifted(panjer(0, p[0].value, term, term_not_zero), p[1].value);
  if (family == "Geometric") return panjer(1 - p[0].value, 1 - p[0].value, term, term_not_zero);
  if (family == "NegativeBinomial") {
    return shifted(panjer(1 - p[1].value, p[0].value * (1 - p[1].value), term, term_not_zero),
                   p[2].value);
  }
  if (family == "Binomial") {  // Panjer's recursion would alternate in sign
    const LogSeries trial =
        LogSeries().plus(log1p(-p[0].value), term.power(0)).plus(log(p[0].value), term);
    return shifted(trial.power(p[1].value), p[2].value);
  }
  if (family != "Mixture") return series_in_powers(count, term);
  const double zero_weight = count.describe().find("zero_weight").number_or(0);
  LogSeries sum = LogSeries().plus(log(zero_weight), term.power(0));
  for (size_t k = 0; k < count.parts().size(); ++k) {
    const double weight = p[k].value * (1 - zero_weight);
    if (weight > 0) sum = sum.plus(log(weight), compose(*count.parts()[k], term, term_not_zero));
  }
  return sum;
}

double product_of_ends(double count, double term) {
  return count == 0 || term == 0 ? 0 : count * term;
}

}  // namespace

Convolution::Convolution(std::vector<Law> components) : Tabulated(std::move(components)) {
  require(!parts().empty(), "a convolution needs at least one component");
  Interval range{0, 0};
  double centre = 0, widest = 0, squares = 0;
  for (const Law& part : parts()) {
    range = {range.lower + part->support.lower, range.upper + part->support.upper};
    const double mean = part->moments().mean, excess = part->quantile(kNegligibleTail, true) - mean;
    centre += mean, widest = max(widest, excess), squares += excess * excess;
  }
  set_range(range, centre + widest + sqrt(squares - widest * widest));
}

LogSeries Convolution::log_masses(size_t size) const {
  LogSeries sum = LogSeries::of(*parts()[0], parts()[0]->support.lower, size);
  for (size_t k = 1; k < parts().size(); ++k)
    sum = sum.times(LogSeries::of(*parts()[k], parts()[k]->support.lower, size));
  return sum;
}

Moments Convolution::finite_moments() const {
  Cumulants sum{};
  for (const Law& part : parts())
    std::ranges::transform(sum, cumulants_of(*part), sum.begin(), std::plus{});
  return moments_of(sum);
}

Value Convolution::describe() const {
  return Value::map({{"family", family()}, {"components", parts()}});
}

Compound::Compound(const Law& count, const Law& term) : Tabulated({count, term}) {
  require(count->support.lower >= 0 && term->support.lower >= 0,
          "the count and the term of a compound sum must not be negative");
  const Cumulants each = cumulants_of(*term);
  const double most = count->quantile(kNegligibleTail, true),
               least = count->support.lower * term->support.lower;
  const double reach =
      most * each[0] + 3 * sqrt(most * each[1]) + term->quantile(kNegligibleTail, true);
  require(least < 65536, "a compound sum may not begin above 65536, and this one begins at ",
          least);
  set_range({least, product_of_ends(count->support.upper, term->support.upper)}, reach);
}

LogSeries Compound::log_masses(size_t size) const {
  const auto skipped = static_cast<size_t>(support.lower);
  const Distribution& term = *parts()[1];
  const LogSeries from_zero =
      compose(*parts()[0], LogSeries::of(term, 0, skipped + size), term.tail_at({true}, 0));
  LogSeries masses;
  for (size_t i = 0; i < size; ++i) masses.push_back(from_zero[skipped + i]);
  return masses;
}

// The cumulant generating functions compose.
Moments Compound::finite_moments() const {
  const auto [n1, n2, n3, n4] = cumulants_of(*parts()[0]);
  const auto [x1, x2, x3, x4] = cumulants_of(*parts()[1]);
  return moments_of(
      {n1 * x1, n1 * x2 + n2 * x1 * x1, n1 * x3 + x1 * (3 * n2 * x2 + n3 * x1 * x1),
       n1 * x4 + n2 * (4 * x1 * x3 + 3 * x2 * x2) + x1 * x1 * (6 * n3 * x2 + n4 * x1 * x1)});
}

Value Compound::describe() const {
  return Value::map({{"family", family()}, {"count", parts()[0]}, {"term", parts()[1]}});
}

}  // namespace mixwell
