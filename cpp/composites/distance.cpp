#include "base/threads.hpp"
#include "composites/mixture.hpp"
#include "distribution/quadrature.hpp"
#include "distribution/roots.hpp"

namespace mixwell {
namespace {

// Adds the points at which the two densities cross.
void add_crossings(const Distribution& a, const Distribution& b, std::vector<double>& breaks) {
  const auto a_leads = [&](double x) { return a.density_at(x, true) > b.density_at(x, true); };
  const std::vector<double> marks = breaks;
  for (size_t i = 0; i + 1 < marks.size(); ++i) {
    const double first = next_up(marks[i]), last = next_down(marks[i + 1]);
    const double middle = first / 2 + last / 2;
    for (const auto& [low, high] : {std::pair{first, middle}, std::pair{middle, last}}) {
      const bool leads_below = a_leads(low);
      if (low >= high || leads_below == a_leads(high)) continue;
      breaks.push_back(first_where(low, high, [&](double x) { return a_leads(x) != leads_below; }));
    }
  }
  sort_distinct(breaks);
}

// The largest difference between the probabilities of one event: half the summed differences over
// the atoms and over the stretches on which one density leads.
double total_variation(const Law& a, const Law& b) {
  if (!(a->has_atoms && b->has_atoms) && !(a->has_density && b->has_density)) return 1;
  const Mixture both({a, b}, {0.5, 0.5});
  double sum = 0;
  if (both.has_atoms) {
    sum += sum_over_atoms(both, [&](Points x, Four* values) {
      Block p, q;
      a->mass(x, p.data(), false), b->mass(x, q.data(), false);
      for (size_t i = 0; i < x.size(); ++i) values[i] = {abs(p[i] - q[i])};
    })[0];
  }
  if (both.has_density) {
    std::vector<double> breaks = breaks_of(both);
    add_crossings(*a, *b, breaks);
    breaks.insert(breaks.begin(), -kInf), breaks.push_back(kInf);
    const auto lead = [&](double x) { return a->tail_at({}, x) - b->tail_at({}, x); };
    for (size_t i = 0; i + 1 < breaks.size(); ++i) {
      const double end = breaks[i + 1];
      sum += abs(lead(both.next_atom(end) == end ? next_down(end) : end) - lead(breaks[i]));
    }
  }
  return min(sum / 2, 1.0);
}

}  // namespace

std::vector<double> component_distances(const Distribution& mixture) {
  const std::vector<Law>& parts = mixture.parts();
  const size_t n = parts.size();
  require(n <= 200, "distances are limited to mixtures of 200 components, and this has ", n);
  std::vector<double> distances(n * n);
  parallel_for(n * n, [&](size_t at) {
    const size_t i = at / n, j = at % n;
    if (j < i) distances[at] = distances[j * n + i] = total_variation(parts[i], parts[j]);
  });
  return distances;
}

}  // namespace mixwell
