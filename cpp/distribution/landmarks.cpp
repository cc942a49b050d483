#include <algorithm>

#include "distribution/distribution.hpp"

namespace mixwell {
namespace {

// Adds points until neighbours differ by at most a factor of 4 in their distance from `origin`.
// A power law then changes only moderately from one to the next.
void refine_around(double origin, std::vector<double>& marks) {
  const size_t count = marks.size();
  for (size_t i = 0; i + 1 < count; ++i) {
    const double a = marks[i] - origin, b = marks[i + 1] - origin, sign = b > 0 ? 1 : -1;
    const double far = max(abs(a), abs(b));
    double near = min(abs(a), abs(b));
    if (near == 0) continue;
    for (near *= 4; 2 * near < far; near *= 4) marks.push_back(origin + sign * near);
  }
  sort_distinct(marks);
}

}  // namespace

// Quantiles at fixed normal scores, out to 1e-300; for atoms alone, which are summed, to 1e-30.
std::vector<double> Distribution::landmarks() const {
  std::vector<double> levels;
  for (double z = 0; z < (has_density ? 38 : 12); z += z < 3    ? 0.25
                                                       : z < 8  ? 0.5
                                                       : z < 12 ? 1.75
                                                                : 4) {
    levels.push_back(normal_tail(z, {true}));
  }
  std::vector<double> marks(2 * levels.size());
  invert(false, levels, marks.data());
  invert(true, levels, marks.data() + levels.size());
  const double median = marks.front();
  for (double& x : marks) x = min(max(x, max(support.lower, -1e300)), min(support.upper, 1e300));
  if (!has_density) {
    sort_distinct(marks);
    return marks;
  }
  std::vector<double> origins{median};
  for (const double end : {support.lower, support.upper}) {
    if (!is_finite(end)) continue;
    marks.push_back(end);
    const double inward = end == support.lower ? 1 : -1;
    if (density_at(end, true) == kInf) {
      marks.push_back(end + inward * max(abs(end) * kEpsilon, 1e-300));
    } else if (tail_at({inward < 0}, end + 1e-3 * (median - end)) < 1e-3) {
      continue;  // the law does not crowd towards this end
    }
    origins.push_back(end);
  }
  std::erase_if(marks, [](double x) { return !is_finite(x); });
  sort_distinct(marks);
  for (const double origin : origins) refine_around(origin, marks);
  return marks;
}

std::vector<double> Distribution::landmarks_with_parts() const {
  std::vector<double> marks = Distribution::landmarks();
  for (const Law& part : parts()) {
    std::ranges::copy_if(part->landmarks(), back_inserter(marks),
                         [&](double x) { return x > support.lower && x < support.upper; });
  }
  sort_distinct(marks);
  return marks;
}

Bulk within(Bulk bulk, Interval support) {
  const double reach = min(bulk.spread, support.upper / 4 - support.lower / 4);
  return {min(max(bulk.centre, support.lower + reach), support.upper - reach), reach};
}

}  // namespace mixwell
