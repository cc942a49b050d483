#include "composites/empirical.hpp"

#include <algorithm>

#include "distribution/data.hpp"

namespace mixwell {
namespace {

constexpr std::array<std::string_view, 2> kTransforms{"NormalZ", "None"};

}  // namespace

Empirical::Empirical(const Value& description)
    : normal_z_(description.find("p_transform").choice(kTransforms) == 0),
      descending_(description.find("p_descending").flag_or(false)) {
  read_points(description);
  const size_t n = x_.size();
  require(is_finite(x_.back() - x_.front()), "x spans more than a double can hold; rescale it");
  z_.resize(n), minus_sf_.resize(n);
  for (size_t i = 0; i < n; ++i) z_[i] = min(cdf_[i], sf_[i]), minus_sf_[i] = -sf_[i];
  kernels().probit(z_.data(), z_.data(), n);
  for (size_t i = 0; i < n; ++i) {
    if (cdf_[i] > sf_[i]) z_[i] = -z_[i];
    const bool jumps =
        (i == 0 && cdf_[i] > 0) || (i + 1 == n && sf_[i] > 0) || (i > 0 && x_[i] == x_[i - 1]);
    if (jumps && (atoms_.empty() || atoms_.back() < x_[i])) atoms_.push_back(x_[i]);
  }
  support = {x_.front(), x_.back()};
  has_density = support.lower < support.upper, has_atoms = !atoms_.empty();
  atom_spacing = 0;
}

void Empirical::read_points(const Value& description) {
  const Array x = description["x"].numbers();
  require(x.size() >= 2, "an empirical curve needs at least 2 points, not ", x.size());
  if (description.find("p").is_null()) {  // a sample, at the positions (i - 1/2) / n
    const Tally sample = checked_tally(description["x"]);
    const auto n = static_cast<double>(x.size());
    double passed = 0;
    for (size_t i = 0; i < sample.values.size(); passed += sample.weights[i++]) {
      for (const double rank : {passed + 0.5, passed + sample.weights[i] - 0.5}) {
        if (cdf_.empty() || cdf_.back() < rank / n)
          x_.push_back(sample.values[i]), cdf_.push_back(rank / n);
      }
    }
    descending_ = false;
  } else {
    const Array p = description["p"].numbers();
    require(p.size() == x.size(), "there are ", p.size(), " probabilities for ", x.size(),
            " values of x");
    check_finite(x);
    for (size_t i = 0; i < p.size(); ++i) {
      require(p[i] >= 0 && p[i] <= 1, "p must be from 0 to 1, but is ", p[i], " at position ", i);
      require(i == 0 || x[i] >= x[i - 1], "x must not decrease, but does at position ", i,
              "; sort the points by x");
      require(i == 0 || (descending_ ? p[i] < p[i - 1] : p[i] > p[i - 1]), "p must be strictly ",
              descending_ ? "decreasing" : "increasing", ", but is not at position ", i,
              descending_ ? "; pass p_descending=False for cumulative"
                          : "; pass p_descending=True for exceedance",
              " probabilities");
      x_.push_back(x[i] + 0.0), (descending_ ? sf_ : cdf_).push_back(p[i] + 0.0);
    }
  }
  for (const double p : descending_ ? sf_ : cdf_) (descending_ ? cdf_ : sf_).push_back(1 - p);
}

size_t Empirical::segment(double x) const {
  return x >= x_.back() ? x_.size() - 1 : rank_in(x_, next_up(x)) - 1;
}

double Empirical::rise(size_t from, size_t to) const {
  return descending_ ? sf_[from] - sf_[to] : cdf_[to] - cdf_[from];
}

double Empirical::along(const std::vector<double>& values, size_t i, double x) const {
  const double width = x_[i + 1] - x_[i];
  return values[i] * ((x_[i + 1] - x) / width) + values[i + 1] * ((x - x_[i]) / width);
}

void Empirical::density(Points x, double* out, bool in_logs) const {
  Block exponent{};
  const Ranks ranks = ranks_in(x_, x);
  for (size_t j = 0; j < x.size(); ++j) {
    out[j] = is_nan(x[j]) ? kNaN : 0;
    if (!has_density || !(x[j] >= support.lower && x[j] <= support.upper)) continue;
    const size_t i = x[j] < support.upper ? segment(x[j], ranks[j]) : segment(next_down(x[j]));
    out[j] = (is_curved(i) ? z_[i + 1] - z_[i] : rise(i, i + 1)) / (x_[i + 1] - x_[i]);
    if (is_curved(i)) exponent[j] = -0.5 * square(along(z_, i, x[j])) - kLogSqrt2Pi;
  }
  in_logs ? kernels().log(out, out, x.size())
          : kernels().exp(exponent.data(), exponent.data(), x.size());
  for (size_t j = 0; j < x.size(); ++j)
    out[j] = in_logs ? out[j] + exponent[j] : out[j] * exponent[j];
}

void Empirical::mass(Points x, double* out, bool log) const {
  for (size_t j = 0; j < x.size(); ++j) {
    out[j] = is_nan(x[j]) ? kNaN : 0;
    if (!is_finite(x[j]) || next_atom(x[j]) != x[j]) continue;
    const size_t first = rank_in(x_, x[j]), last = segment(x[j]);
    const bool lowest = first == 0, highest = last + 1 == x_.size();
    out[j] = lowest && highest ? 1 : lowest ? cdf_[last] : highest ? sf_[first] : rise(first, last);
  }
  if (log) kernels().log(out, out, x.size());
}

void Empirical::tail(Tail which, Points x, double* out) const {
  if (which.log) return log_tail_from_plain(*this, which.upper, x, out);
  const std::vector<double>& levels = which.upper ? sf_ : cdf_;
  Block z{};
  const Ranks ranks = ranks_in(x_, x);
  std::array<Interval, kBlock> range;  // rounding must not carry a value past its segment's ends
  for (size_t j = 0; j < x.size(); ++j) {
    double level = is_nan(x[j]) ? kNaN : (x[j] < support.lower) == which.upper ? 1 : 0;
    range[j] = {level, level};
    if (!(x[j] >= support.lower && x[j] < support.upper)) continue;
    const size_t i = segment(x[j], ranks[j]);
    range[j] = {min(levels[i], levels[i + 1]), max(levels[i], levels[i + 1])};
    if (is_curved(i) && x[j] > x_[i]) {
      z[j] = along(z_, i, x[j]);
    } else {
      level = min(max(along(levels, i, x[j]), range[j].lower), range[j].upper);
      range[j] = {level, level};
    }
  }
  if (normal_z_) kernels().normal_tail(which, z.data(), z.data(), x.size());
  for (size_t j = 0; j < x.size(); ++j) out[j] = min(max(range[j].lower, z[j]), range[j].upper);
}

void Empirical::invert(bool upper, Points p, double* out) const {
  const std::vector<double>& levels = upper ? sf_ : cdf_;
  if (normal_z_) kernels().probit(p.data(), out, p.size());
  const Points ascending = upper ? minus_sf_ : cdf_;
  Block keys;
  for (size_t j = 0; j < p.size(); ++j) keys[j] = upper ? -p[j] : p[j];
  const Ranks ranks = ranks_in(ascending, {keys.data(), p.size()});
  for (size_t j = 0; j < p.size(); ++j) {
    const size_t next = ranks[j] + (keys[j] > ascending.back() ? 1 : 0);
    if (is_nan(p[j]) || next == 0 || next == levels.size() || levels[next] == p[j]) {
      out[j] = is_nan(p[j]) ? kNaN : x_[std::min(next, x_.size() - 1)];
      continue;
    }
    const size_t i = next - 1;
    const std::vector<double>& scale = is_curved(i) ? z_ : levels;
    const double at = !is_curved(i) ? p[j]
                      : upper       ? -out[j]
                                    : out[j],
                 span = scale[next] - scale[i];
    // From the nearer end, chosen without a branch that random levels would mispredict.
    const size_t near = i + static_cast<size_t>(abs(at - scale[i]) >= abs(scale[next] - at));
    out[j] = min(max(x_[near] + (at - scale[near]) / span * (x_[next] - x_[i]), x_[i]), x_[next]);
    if (span == 0) out[j] = x_[next];
  }
}

double Empirical::next_atom(double x) const {
  return has_atoms && x <= atoms_.back() ? atoms_[rank_in(atoms_, x)] : kInf;
}

double Empirical::previous_atom(double x) const {
  return has_atoms && x >= atoms_.front() ? *(std::ranges::upper_bound(atoms_, x) - 1) : -kInf;
}

Bulk Empirical::bulk() const { return {quantile(0.5), quantile(0.84) / 2 - quantile(0.16) / 2}; }

std::vector<double> Empirical::landmarks() const {
  std::vector<double> marks = x_;
  for (size_t i = 0; i + 1 < x_.size(); ++i) {
    for (double z = ceil(z_[i]); is_curved(i) && z < z_[i + 1]; ++z) {
      marks.push_back(x_[i] + (z - z_[i]) / (z_[i + 1] - z_[i]) * (x_[i + 1] - x_[i]));
    }
  }
  sort_distinct(marks);
  return marks;
}

Value Empirical::describe() const {
  return Value::map({{"family", family()},
                     {"x", Array(Points(x_))},
                     {"p", Array(Points(descending_ ? sf_ : cdf_))},
                     {"p_transform", std::string(kTransforms[normal_z_ ? 0 : 1])},
                     {"p_descending", descending_}});
}

}  // namespace mixwell
