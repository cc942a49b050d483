// Expectations are integrals of the tails: unlike the density, those are bounded, and they count
// atoms too.
#include "distribution/summaries.hpp"

#include <algorithm>

#include "distribution/quadrature.hpp"

namespace mixwell {
namespace {

// A length like the sd, that keeps powers of the standardised values within range.
double typical_length(const Distribution& law) {
  double length = 0;
  for (const double p : {0.25, 1e-2, 1e-4, 1e-8}) {
    const double width = law.quantile(p, true) - law.quantile(p);
    if (width < kInf) length = max(length, width * sqrt(p));
  }
  return length > 0 ? length : law.atom_spacing;
}

// Merges the outer panels that together cannot matter; landmarks reach to tails of 1e-300. Far out,
// g grows with the distance and with the tail, which bounds it on a panel.
void merge_remote_panels(const Distribution& law, std::vector<double>& breaks, auto g) {
  const size_t n = breaks.size();
  if (n < 8) return;
  std::vector<double> cdf(n), sf(n);
  in_blocks(breaks, cdf.data(), [&](Points x, double* out) { law.tail({false}, x, out); });
  in_blocks(breaks, sf.data(), [&](Points x, double* out) { law.tail({true}, x, out); });
  Four size{};
  for (size_t i = 0; i + 1 < n; ++i) {
    const Four a = g(breaks[i], cdf[i], sf[i]), b = g(breaks[i + 1], cdf[i + 1], sf[i + 1]);
    for (size_t c = 0; c < 4; ++c)
      size[c] += min(abs(a[c]), abs(b[c])) * (breaks[i + 1] - breaks[i]);
  }
  const auto panels_from = [&](bool top) {
    Four total{};
    for (size_t count = 0;; ++count) {
      const size_t outer = top ? n - 1 - count : count, inner = top ? outer - 1 : outer + 1;
      if (count + 2 == n || !((top ? sf : cdf)[inner] < 1e-6)) return count;
      const Four bound = g(breaks[outer], cdf[inner], sf[inner]);
      for (size_t c = 0; c < 4; ++c) {
        total[c] += abs(bound[c] * (breaks[inner] - breaks[outer]));
        if (!(total[c] <= 1e-18 * size[c] && size[c] < kInf)) return count;
      }
    }
  };
  const auto above = static_cast<std::ptrdiff_t>(panels_from(true)),
             below = static_cast<std::ptrdiff_t>(panels_from(false));
  if (above > 1) breaks.erase(breaks.end() - above, breaks.end() - 1);
  if (below > 1) breaks.erase(breaks.begin() + 1, breaks.begin() + below);
}

// The integrals over x of g(x, cdf, sf). Far out, entry c must be of order |x|^(orders[c] - 1)
// times the tail, and within a step of a discrete law it must not depend on x. Only the tail that
// points away from the kink has relative accuracy.
Four integrate_tails(const Distribution& law, double kink, Four orders, auto g) {
  const Integrand f = [&](Points x, Four* values) {
    Block cdf, sf;
    const auto [least, most] = std::ranges::minmax(x);
    const bool above = least > kink, below = most < kink;
    if (!above) law.tail({false}, x, cdf.data());
    if (!below) law.tail({true}, x, sf.data());
    for (size_t i = 0; i < x.size(); ++i)
      values[i] = g(x[i], above ? 1 - sf[i] : cdf[i], below ? 1 - cdf[i] : sf[i]);
  };
  if (!law.has_density) {
    return sum_over_atoms(law, [&](Points x, Four* values) {
      f(x, values);
      for (size_t i = 0; i < x.size(); ++i) {
        const double gap = law.next_atom(next_up(x[i])) - x[i];
        for (double& value : values[i]) value = gap < kInf ? value * gap : 0;
      }
    });
  }
  std::vector<double> breaks = breaks_of(law);
  breaks.insert(std::ranges::lower_bound(breaks, kink), kink);
  merge_remote_panels(law, breaks, g);
  Four total = integrate(breaks, f, law.precision);
  // What a power-law tail holds beyond the last landmark.
  for (const auto& [x, order] : {std::pair{breaks.front(), law.tail_orders.lower},
                                 std::pair{breaks.back(), law.tail_orders.upper}}) {
    Four last{};
    if (order < kInf) f({&x, 1}, &last);
    for (size_t c = 0; c < 4; ++c) {
      if (order > orders[c]) total[c] += last[c] * abs(x - kink) / (order - orders[c]);
    }
  }
  return total;
}

// The expectations of the first four powers of (X - centre) / unit.
Four moments_about(const Distribution& law, double centre, double unit) {
  if (!law.has_density) {
    return sum_over_atoms(law, [&](Points x, Four* values) {
      Block mass;
      law.mass(x, mass.data(), false);
      for (size_t i = 0; i < x.size(); ++i) {
        const double z = (x[i] - centre) / unit, first = mass[i] * z;
        values[i] = {first, first * z, first * z * z, first * z * z * z};
      }
    });
  }
  const double highest = min(law.tail_orders.lower, law.tail_orders.upper);
  return integrate_tails(law, centre, {1, 2, 3, 4}, [&](double x, double cdf, double sf) {
    const double z = (x - centre) / unit;
    Four terms{};
    double power = (x > centre ? sf : -cdf) / unit;
    for (int k = 1; k <= 4 && k < highest && power != 0; ++k, power *= z) terms[k - 1] = k * power;
    return terms;
  });
}

// The entropy of the density within `distance` of a pole, from the power law that it follows
// there. Doubles are too sparse near a pole for quadrature.
double entropy_beside_pole(const Distribution& law, double pole, double edge) {
  const double log_f = law.density_at(edge, true);
  const double log_mass =
      edge > pole ? law.log_interval_at(pole, edge)
                  : law.log_interval_at(edge, law.next_atom(pole) == pole ? next_down(pole) : pole);
  if (log_mass == -kInf || log_f == -kInf) return 0;
  const double power = exp(log_f + log(abs(edge - pole)) - log_mass);
  return -exp(log_mass) * (log_f + (1 - power) / power);
}

}  // namespace

Moments Distribution::finite_moments() const {
  const double centre = quantile(0.5), unit = typical_length(*this);
  const auto [m, second, third, fourth] = moments_about(*this, centre, unit);
  const double variance = second - m * m;  // safe: a median is within one sd of the mean
  const double skew = third - m * (3 * variance + m * m);
  const double peak = fourth - m * (4 * skew + m * (6 * variance + m * m));
  return {centre + unit * m, variance, skew / variance / sqrt(variance), peak / variance / variance,
          unit};
}

LinearMoments Distribution::finite_linear_moments() const {
  const Four l =
      integrate_tails(*this, quantile(0.5), {1, 1, 1, 1}, [](double, double p, double q) {
        return Four{p * q, p * q * (p - q), p * q * (1 - 5 * p * q)};
      });
  return {moments().mean, l[0], l[1] / l[0], l[2] / l[0]};
}

double Distribution::entropy() const {
  const auto information = [&](auto log_pdf) {
    return [log_pdf](Points x, Four* values) {
      Block log_f, f;
      log_pdf(x, log_f.data());
      kernels().exp(log_f.data(), f.data(), x.size());
      for (size_t i = 0; i < x.size(); ++i) values[i] = {f[i] > 0 ? -f[i] * log_f[i] : 0, f[i]};
    };
  };
  double total = 0;
  if (has_atoms) {
    total += sum_over_atoms(*this, information([&](Points x, double* y) { mass(x, y, true); }))[0];
  }
  if (!has_density) return total;
  const Integrand f = information([&](Points x, double* y) { density(x, y, true); });
  std::vector<double> smooth;
  double resume = -kInf;
  for (const double x : landmarks()) {
    if (x < resume) continue;
    if (density_at(x, true) < kInf) {
      smooth.push_back(x);
      continue;
    }
    const double distance = max(1e-9 * min(abs(x), 1e3 * bulk().spread), 1e-290);
    const double stop = min(x - distance, next_down(x));
    std::erase_if(smooth, [&](double mark) { return mark >= stop; });
    smooth.push_back(stop);
    resume = max(x + distance, next_up(x));
    total += integrate(smooth, f, precision)[0] + entropy_beside_pole(*this, x, stop) +
             entropy_beside_pole(*this, x, resume);
    smooth = {resume};
  }
  return total + integrate(smooth, f, precision)[0];
}

bool is_counts(const Distribution& law) {
  const Integrand fractional = [](Points x, Four* values) {
    for (size_t i = 0; i < x.size(); ++i) values[i] = {x[i] - floor(x[i])};
  };
  if (law.has_density) return false;
  if (law.parts().empty())
    return floor(law.support.lower) == law.support.lower;  // steps of 1 from there
  return sum_over_atoms(law, fractional)[0] == 0;
}

double mean_absolute_deviation(const Distribution& law) {
  const double mean = law.moments().mean;
  if (!is_finite(mean)) return kInf;
  if (!law.has_density) {
    const Integrand excess = [&](Points x, Four* values) {
      Block mass;
      law.mass(x, mass.data(), false);
      for (size_t i = 0; i < x.size(); ++i) values[i] = {mass[i] * (x[i] - mean)};
    };
    return 2 * sum_over_atoms(law, excess, mean)[0];
  }
  return integrate_tails(law, mean, {1, 1, 1, 1}, [&](double x, double cdf, double sf) {
    return Four{x > mean ? sf : cdf};
  })[0];
}

}  // namespace mixwell
