#include "distribution/categorical.hpp"

#include <algorithm>

namespace mixwell {

std::vector<double> read_probabilities(const Value& given) {
  if (!given.get<Value::Map>()) return given.numbers().copy();
  const auto& entries = given.entries();
  if (entries.size() == 1 && !given.find("p").is_null()) return given["p"].numbers().copy();
  std::vector<double> p;
  for (const Value& next : entries) {
    const std::string wanted = text("p_", p.size());
    const Value& entry = next.key == wanted ? next : given.find(wanted);
    require(!entry.is_null(), "Categorical takes only p, or else p_0, p_1, ... without a gap");
    p.push_back(entry.number());
  }
  return p;
}

Categorical::Categorical(std::vector<double> probabilities) : p_(std::move(probabilities)) {
  require(!p_.empty() && p_.size() <= kMaxClasses, "Categorical: p must hold from 1 to ",
          kMaxClasses, " probabilities, not ", p_.size());
  for (size_t i = 0; i < p_.size(); ++i) {
    require(p_[i] >= 0 && p_[i] <= 1, "Categorical: p_", i, " must be from 0 to 1, not ", p_[i]);
    p_[i] += 0.0;
    if (p_[i] > 0) atoms_.push_back(static_cast<double>(i));
  }
  const double total = running_sums(p_.begin(), p_.end()).back();
  require(abs(total - 1) <= 1e-6, "Categorical: p must sum to 1, not ", total);
  if (abs(total - 1) > 4 * kEpsilon) {  // left alone otherwise, so that a rebuilt law is the same
    for (double& p : p_) p /= total;
  }
  below_ = running_sums(p_.begin(), p_.end()), from_ = running_sums(p_.rbegin(), p_.rend());
  std::ranges::reverse(from_);
  for (size_t i = 0; i < below_.size(); ++i) {
    below_[i] = from_[i] == 0 ? 1 : min(below_[i], 1.0);
    from_[i] = below_[i] == 0 ? 1 : min(from_[i], 1.0);
  }
  support = {atoms_.front(), atoms_.back()};
  has_density = false, has_atoms = true;
}

void Categorical::mass(Points x, double* out, bool log) const {
  for (size_t i = 0; i < x.size(); ++i) {
    const bool is_class = x[i] >= 0 && x[i] <= support.upper && floor(x[i]) == x[i];
    out[i] = is_class ? p_[static_cast<size_t>(x[i])] : is_nan(x[i]) ? kNaN : 0;
  }
  if (log) kernels().log(out, out, x.size());
}

void Categorical::tail(Tail which, Points x, double* out) const {
  if (which.log) return log_tail_from_plain(*this, which.upper, x, out);
  const std::vector<double>& sums = which.upper ? from_ : below_;
  for (size_t i = 0; i < x.size(); ++i) {
    const size_t passed = x[i] >= 0 ? static_cast<size_t>(min(x[i], support.upper)) + 1 : 0;
    out[i] = is_nan(x[i]) ? kNaN : sums[passed];
  }
}

double Categorical::next_atom(double x) const {
  return x <= support.upper ? atoms_[rank_in(atoms_, x)] : kInf;
}

double Categorical::previous_atom(double x) const {
  return x >= support.lower ? *(std::ranges::upper_bound(atoms_, x) - 1) : -kInf;
}

Bulk Categorical::bulk() const {
  const Moments m = finite_moments();
  return {m.mean, sd_of(m)};
}

Moments Categorical::finite_moments() const {
  const auto expected = [&](auto f) {
    double sum = 0;
    for (const double x : atoms_) sum += p_[static_cast<size_t>(x)] * f(x);
    return sum;
  };
  // From the commonest class, so that a nearly certain one costs no digits.
  const auto origin = static_cast<double>(std::ranges::max_element(p_) - p_.begin());
  const double offset = expected([&](double x) { return x - origin; });
  const auto centred = [&](double x) { return (x - origin) - offset; };
  const double variance = expected([&](double x) { return square(centred(x)); });
  const double third = expected([&](double x) { return square(centred(x)) * centred(x); });
  const double fourth = expected([&](double x) { return square(square(centred(x))); });
  return {origin + offset, variance, third / variance / sqrt(variance),
          fourth / variance / variance};
}

std::vector<Mode> Categorical::modes() const {
  std::vector<Mode> modes;
  for (size_t first = 0, end = 0; first < p_.size(); first = end) {
    while (end < p_.size() && p_[end] == p_[first]) ++end;
    if ((first == 0 || p_[first - 1] < p_[first]) && (end == p_.size() || p_[end] < p_[first])) {
      modes.push_back({static_cast<double>(first + end - 1) / 2, log(p_[first]), true});
    }
  }
  return modes;
}

double Categorical::entropy() const {
  double sum = 0;
  for (const double p : p_) sum -= p > 0 ? p * log(p) : 0;
  return sum;
}

std::vector<Named> Categorical::parameters() const {
  std::vector<Named> named(p_.size());
  for (size_t i = 0; i < p_.size(); ++i) named[i] = {text("p_", i), p_[i]};
  return named;
}

Value Categorical::describe() const { return Value::map({{"family", kName}, {"parameters", p_}}); }

}  // namespace mixwell
