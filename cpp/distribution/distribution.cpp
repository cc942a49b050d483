#include "distribution/distribution.hpp"

#include <algorithm>

#include "distribution/inverse.hpp"

namespace mixwell {
namespace {

void fill_nothing(Points x, double* out, bool log) {
  for (size_t i = 0; i < x.size(); ++i) out[i] = is_nan(x[i]) ? kNaN : log ? -kInf : 0;
}

// log P(a < X <= b) from the atoms in it, or NaN if there are too many.
double log_mass_of_few_atoms(const Distribution& law, double a, double b) {
  std::array<double, 16> atoms{}, masses{}, offsets{};
  size_t count = 0;
  for (double x = law.next_atom(next_up(a)); x <= b; x = law.next_atom(next_up(x))) {
    if (count == atoms.size()) return kNaN;
    atoms[count++] = x;
  }
  double total = -kInf;
  if (count > 0) {
    law.mass({atoms.data(), count}, masses.data(), true);
    kernels().log_sum_exp(masses.data(), 1, offsets.data(), count, &total, 1);
  }
  return total;
}

// Improves `difference`, a log probability whose tails cancelled and left a relative `error`, by
// five-point Gauss-Legendre quadrature. A corner in the density shows as a disagreement with the
// three-point rule, or as a change beyond what rounding in the tails and in x could explain.
double log_mass_by_quadrature(const Distribution& law, double a, double b, double difference,
                              double error) {
  const double inner = sqrt(5 - 2 * sqrt(10. / 7)) / 3, outer = sqrt(5 + 2 * sqrt(10. / 7)) / 3;
  std::array<double, 7> x{0, -inner, inner, -outer, outer, -sqrt(0.6), sqrt(0.6)}, f{};
  for (double& node : x) node = a + (b - a) * (0.5 + 0.5 * node);
  law.density(x, f.data(), true);
  const double centre = f[0];
  for (double& value : f) value -= centre;
  kernels().exp(f.data(), f.data(), f.size());
  const double tilt = 13 * sqrt(70.0);
  const double fine = (512 + (322 + tilt) * (f[1] + f[2]) + (322 - tilt) * (f[3] + f[4])) / 1800;
  const double coarse = (8 + 5 * (f[5] + f[6])) / 18;
  const double result = centre + log(b - a) + log(fine);
  const double change = abs(expm1(difference - result));
  const double explained = 100 * (error + kEpsilon * abs(a) / (b - a));
  const bool smooth = abs(fine - coarse) <= max(error, change / 8) * fine;
  return smooth && change <= explained ? result : difference;
}

}  // namespace

Distribution::Distribution(std::vector<Law> parts) : parts_(std::move(parts)) {
  for (const Law& part : parts_) {
    depth_ = std::max(depth_, part->depth_ + 1);
    size_ += part->size_;
    precision = max(precision, part->precision);
  }
  require(depth_ <= kMaxDepth, "composites may be nested at most ", kMaxDepth,
          " deep; combine the parts in fewer steps");
  require(size_ <= kMaxParts, "a composite may hold at most ", kMaxParts,
          " distributions, counted at all depths; this one has ", size_);
}

Distribution::~Distribution() = default;

void Distribution::density(Points x, double* out, bool log) const { fill_nothing(x, out, log); }

void Distribution::mass(Points x, double* out, bool log) const { fill_nothing(x, out, log); }

void Distribution::pdf(Points x, double* out, bool log) const {
  if (!has_density) return mass(x, out, log);
  density(x, out, log);
  if (!has_atoms) return;
  redo_where(
      x, out, [&](size_t i) { return next_atom(x[i]) == x[i]; },
      [&](Points atoms, double* results) { mass(atoms, results, log); });
}

// The log cdf keeps its relative accuracy near zero, so it serves until the upper tail underflows.
void Distribution::log_interval(Points a, Points b, double* out) const {
  Block whole, part, gap;
  tail({false, true}, b, whole.data());
  tail({false, true}, a, part.data());
  const auto far_up = [cdf = part](size_t i) { return cdf[i] > -kNearUnderflow; };
  const auto log_sf = [&](Points x, double* results) { tail({true, true}, x, results); };
  redo_where(a, whole.data(), far_up, log_sf);
  redo_where(b, part.data(), far_up, log_sf);
  for (size_t i = 0; i < a.size(); ++i) gap[i] = min(part[i] - whole[i], 0.0);
  kernels().log1mexp(gap.data(), out, a.size());
  for (size_t i = 0; i < a.size(); ++i) {
    out[i] += whole[i];
    if (is_nan(a[i]) || is_nan(b[i])) {
      out[i] = kNaN;
    } else if (b[i] <= a[i] || whole[i] == -kInf) {
      out[i] = -kInf;
    } else if (-64 * gap[i] < min(-part[i], 1.0) && is_finite(b[i] - a[i])) {  // the tails cancel
      if (!has_density) {
        if (const double sum = log_mass_of_few_atoms(*this, a[i], b[i]); !is_nan(sum)) out[i] = sum;
      } else if (next_atom(next_up(a[i])) > b[i]) {
        out[i] =
            log_mass_by_quadrature(*this, a[i], b[i], out[i], kEpsilon * abs(part[i] / gap[i]));
      }
    }
  }
}

void Distribution::invert(bool upper, Points p, double* out) const {
  inverse_.get([&] { return Inverse(*this); }).solve(upper, p, out);
}

void Distribution::draw(Stream stream, double* out, size_t n) const {
  Block u;
  kernels().uniforms(stream, u.data(), n);
  invert(false, {u.data(), n}, out);
}

Moments Distribution::moments() const {
  const double order = min(tail_orders.lower, tail_orders.upper);
  Moments m = order > 1 ? finite_moments() : Moments{};
  const auto diverging = [&](double odd) {
    return (tail_orders.upper > odd ? 0 : kInf) - (tail_orders.lower > odd ? 0 : kInf);
  };
  if (order <= 1) m.mean = diverging(1);
  if (order <= 2) m.variance = kInf, m.unit = 1;
  if (order <= 3) m.skewness = diverging(3);
  if (order <= 4) m.kurtosis = kInf;
  if (order <= 2 || m.variance == 0) m.skewness = m.kurtosis = kNaN;
  return m;
}

LinearMoments Distribution::linear_moments() const {
  if (min(tail_orders.lower, tail_orders.upper) <= 1) return {moments().mean, kInf};
  return finite_linear_moments();
}

void Distribution::append_parameters_of_parts(std::vector<Named>& to) const {
  for (size_t k = 0; k < parts_.size(); ++k) {
    for (const auto& [name, value] : parts_[k]->parameters()) {
      to.push_back({text(name, "_", k + 1), value});
    }
  }
}

double Distribution::density_at(double x, bool log) const {
  double y = 0;
  density({&x, 1}, &y, log);
  return y;
}

double Distribution::mass_at(double x, bool log) const {
  double y = 0;
  mass({&x, 1}, &y, log);
  return y;
}

double Distribution::tail_at(Tail which, double x) const {
  double y = 0;
  tail(which, {&x, 1}, &y);
  return y;
}

double Distribution::log_interval_at(double a, double b) const {
  double y = 0;
  log_interval({&a, 1}, {&b, 1}, &y);
  return y;
}

double Distribution::quantile(double p, bool upper) const {
  double x = 0;
  invert(upper, {&p, 1}, &x);
  return x;
}

void log_tail_from_plain(const Distribution& law, bool upper, Points x, double* out) {
  log_tail_from_plain(law, upper, x, out, [&](Points far, double* results) {
    law.tail({upper}, far, results);
    kernels().log(results, results, far.size());
  });
}

Ranks ranks_in(Points ascending, Points x) {
  Ranks ranks;
  std::fill_n(ranks.data(), x.size(), 0);
  for (size_t n = ascending.size(); n > 1; n -= n / 2) {
    const auto half = static_cast<std::uint32_t>(n / 2);
    const double* middles = ascending.data() + half - 1;
    for (size_t i = 0; i < x.size(); ++i)
      ranks[i] += half & -static_cast<std::uint32_t>(middles[ranks[i]] < x[i]);
  }
  return ranks;
}

void sort_distinct(std::vector<double>& points) {
  for (double& x : points) x += 0.0;  // one zero for both signs
  std::ranges::sort(points);
  points.erase(std::unique(points.begin(), points.end()), points.end());
}

}  // namespace mixwell
