#include "composites/tabulated.hpp"

#include "distribution/summaries.hpp"

namespace mixwell {

struct Tabulated::Table {
  LogSeries masses;
  std::vector<double> log_cdf, log_sf;
  double log_rest = -kInf;  // the mass in the last quarter, which bounds what lies beyond the table

  Table(LogSeries series, bool complete)
      : masses(std::move(series)), log_cdf(masses.size()), log_sf(masses.size()) {
    double below = -kInf, above = -kInf;
    for (size_t i = 0, j = masses.size() - 1; i < masses.size(); ++i, --j) {
      if (masses[i] > below - 45) below = log_add_exp(below, masses[i]);
      log_cdf[i] = below;
      log_sf[j] = above, above = log_add_exp(above, masses[j]);
    }
    if (!complete) log_rest = log_sf[masses.size() / 4 * 3];
  }
};

Tabulated::Tabulated(std::vector<Law> counts) : Distribution(std::move(counts)) {
  has_density = false, has_atoms = true;
  for (const Law& part : parts()) {
    require(is_finite(part->support.lower) && is_counts(*part),
            "sums are built only from counts, which are whole numbers with a least value; this ",
            part->family(), " is not one");
  }
}

Tabulated::~Tabulated() = default;

void Tabulated::set_range(Interval range, double reach) {
  constexpr size_t kWidest = kSmallest << (kLevels - 3);
  const double width = min(reach, range.upper) - range.lower;
  require(width < kWidest, "a sum of counts may spread over at most ", kWidest,
          " values, and this one needs ", number_text(ceil(width), 3),
          "; use a continuous law for counts this large");
  support = range;
  while (static_cast<double>(kSmallest << first_level_) <= width) ++first_level_;
}

const Tabulated::Table& Tabulated::table(size_t level) const {
  const size_t size = kSmallest << level;
  return tables_[level].get([&] {
    return Table(log_masses(size), support.upper - support.lower < static_cast<double>(size));
  });
}

double Tabulated::look_up(double x, bool upper_tail, bool in_logs) const {
  const double offset = x - support.lower;
  const size_t last_level = std::min(first_level_ + kMostDoublings, kLevels - 1);
  const bool within_reach = offset < 0.7 * static_cast<double>(kSmallest << last_level);
  for (size_t level = first_level_; level <= last_level; ++level) {
    const bool covered = offset < static_cast<double>(kSmallest << level);
    if (in_logs && within_reach && !covered) continue;
    const Table& t = table(level);
    if (covered) {
      const auto i = static_cast<size_t>(offset);
      if (!upper_tail) return t.masses[i];
      if (t.log_rest < t.log_sf[i] - 30) return t.log_sf[i];
    }
    const bool underflows = t.log_rest < -750 && t.log_rest > -kInf;
    if (underflows && !(in_logs && within_reach)) return -kInf;
  }
  refuse(x, " is too far into the tail of this sum of counts, whose table is limited to ",
         kSmallest << last_level, " values");
}

void Tabulated::mass(Points x, double* out, bool log) const {
  for (size_t i = 0; i < x.size(); ++i) {
    out[i] = is_nan(x[i])                                 ? kNaN
             : is_finite(x[i]) && next_atom(x[i]) == x[i] ? min(look_up(x[i], false, log), 0.0)
                                                          : -kInf;
  }
  if (!log) kernels().exp(out, out, x.size());
}

void Tabulated::tail(Tail which, Points x, double* out) const {
  const std::vector<double>& log_cdf = table(first_level_).log_cdf;
  for (size_t i = 0; i < x.size(); ++i) {
    if (!(x[i] >= support.lower && x[i] < support.upper)) {
      out[i] = is_nan(x[i]) ? kNaN : (x[i] < support.lower) == which.upper ? 0 : -kInf;
      continue;
    }
    const double offset = floor(x[i]) - support.lower;
    const double lower =
        offset < static_cast<double>(log_cdf.size()) ? log_cdf[static_cast<size_t>(offset)] : 0;
    const bool upper_is_smaller = lower > -kLn2;
    const bool rounds_to_one =
        !which.upper && !which.log && offset >= static_cast<double>(log_cdf.size());
    const double smaller = rounds_to_one      ? -kInf
                           : upper_is_smaller ? look_up(floor(x[i]), true, which.log && which.upper)
                                              : lower;
    out[i] = which.upper == upper_is_smaller ? smaller : log1mexp(smaller);
  }
  if (!which.log) kernels().exp(out, out, x.size());
}

double Tabulated::next_atom(double x) const {
  return x <= support.upper ? max(ceil(x), support.lower) : kInf;
}

double Tabulated::previous_atom(double x) const {
  return x >= support.lower ? min(floor(x), support.upper) : -kInf;
}

Bulk Tabulated::bulk() const {
  const Moments m = finite_moments();
  return {m.mean, sd_of(m)};
}

std::vector<Named> Tabulated::parameters() const {
  std::vector<Named> named;
  append_parameters_of_parts(named);
  return named;
}

Cumulants cumulants_of(const Distribution& law) {
  const Moments m = law.moments();
  const double v = m.variance * m.unit * m.unit;
  return v > 0 ? Cumulants{m.mean, v, m.skewness * v * sqrt(v), (m.kurtosis - 3) * v * v}
               : Cumulants{m.mean};
}

Moments moments_of(const Cumulants& cumulants) {
  const auto [mean, v, third, fourth] = cumulants;
  return {mean, v, third / v / sqrt(v), 3 + fourth / v / v};
}

}  // namespace mixwell
