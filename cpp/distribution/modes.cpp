// Modes of any law: a scan over its landmarks finds the peaks, and Brent's method places them.
#include <algorithm>

#include "distribution/quadrature.hpp"
#include "math/boost.hpp"
// The settings above come first.
#include <boost/math/tools/minima.hpp>

namespace mixwell {
namespace {

// A run of scan points that tie for a local maximum.
struct Peak {
  size_t first, last;
};

// Differences in log height below this are rounding, not shape.
double noise(double log_height) { return 1e-13 * (1 + min(abs(log_height), 1e300)); }

std::vector<Peak> find_peaks(Points y, double tolerance) {
  std::vector<Peak> peaks;
  bool rising = true;
  size_t extreme = 0;  // the highest point so far while rising, the lowest while falling
  const auto clearly_below = [&](size_t i, size_t j) {
    return y[i] < y[j] - (y[j] < kInf ? tolerance * noise(y[j]) : 0);
  };
  for (size_t i = 1; i <= y.size(); ++i) {
    if (rising && (i == y.size() || clearly_below(i, extreme))) {
      Peak peak{extreme, i - 1};
      while (peak.first > 0 && !clearly_below(peak.first - 1, extreme)) --peak.first;
      if (y[extreme] > -kInf) peaks.push_back(peak);
      rising = false, extreme = i;
    } else if (i < y.size() && !rising && clearly_below(extreme, i)) {
      rising = true, extreme = i;
    } else if (i < y.size() && (rising ? y[i] > y[extreme] : y[i] < y[extreme])) {
      extreme = i;
    }
  }
  return peaks;
}

// Comparing heights places a smooth peak to only half the digits; a zero of the slope does better.
double polish(const Distribution& law, double x, double width) {
  for (double h = width / 16; h > 1e-7 * width; h /= 8) {
    std::array<double, 5> y{};
    law.density(std::array{x - 2 * h, x - h, x, x + h, x + 2 * h}, y.data(), true);
    const double bend = y[1] - 2 * y[2] + y[3];
    if (!(bend > -1e-5)) continue;
    const double shift = -(8 * (y[3] - y[1]) - (y[4] - y[0])) / (12 * bend);
    return abs(shift) < 1e-2 && abs(shift * bend) > 4 * kEpsilon ? x + shift * h : x;
  }
  return x;
}

Mode place(const Distribution& law, Points x, Points y, Peak peak) {
  const auto top =
      static_cast<size_t>(std::max_element(&y[peak.first], &y[peak.last] + 1) - y.data());
  const double low = x[peak.first - (peak.first > 0 ? 1 : 0)];
  const double width = x[std::min(peak.last + 1, x.size() - 1)] - low;
  if (y[top] == kInf) return {x[top], kInf, false};
  const double plateau = x[peak.last] - x[peak.first];
  if (peak.last > peak.first + 3 && plateau > 1e-2 * width) {
    const bool level =
        y[peak.first] >= y[top] - noise(y[top]) && y[peak.last] >= y[top] - noise(y[top]);
    if (level) return {x[peak.first] + plateau / 2, y[top], false};
  }
  std::uintmax_t iterations = 200;
  const auto [t, depth] = boost::math::tools::brent_find_minima(
      [&](double t) { return min(-law.density_at(low + t * width, true), 1e300); }, 0.0, 1.0, 26,
      iterations);
  const bool better = -depth > y[top] + noise(y[top]) / 100;
  return {polish(law, better ? low + t * width : x[top], width), max(-depth, y[top]), false};
}

void add_density_modes(const Distribution& law, Points marks, std::vector<Mode>& modes) {
  std::vector<double> x{marks.back()};
  for (size_t i = 0; i + 1 < marks.size(); ++i) {
    for (const double t : {0., 0.25, 0.5, 0.75})
      x.push_back(marks[i] + t * (marks[i + 1] - marks[i]));
  }
  sort_distinct(x);
  std::vector<double> y(x.size());
  in_blocks(x, y.data(), [&](Points block, double* out) { law.density(block, out, true); });
  for (const Peak& peak : find_peaks(y, 1000)) modes.push_back(place(law, x, y, peak));
}

// Scans every atom between consecutive marks where they are few, and otherwise a selection, which
// it then refines around each peak.
void add_atom_modes(const Distribution& law, Points marks, std::vector<Mode>& modes,
                    int depth = 0) {
  constexpr size_t kFew = 512;
  std::vector<double> atoms;
  for (size_t i = 0; i < marks.size(); ++i) {
    const double low = marks[i > 0 ? i - 1 : 0], high = marks[i];
    std::vector<double> found =
        atoms_between(law, low, high, has_no_mass_between(law, low, high) ? 0 : kFew);
    if (found.size() > kFew) {
      found.resize(1);
      for (int j = 1; j <= 32; ++j) found.push_back(law.previous_atom(low + (high - low) * j / 32));
    }
    atoms.insert(atoms.end(), found.begin(), found.end());
  }
  sort_distinct(atoms);
  const auto skips = [&](size_t i) { return law.next_atom(next_up(atoms[i])) < atoms[i + 1]; };
  std::vector<double> x;
  for (size_t i = 0; i < atoms.size(); ++i) {
    x.push_back(atoms[i]);
    // A point of no mass separates atoms that are not neighbours.
    if (i + 1 < atoms.size() && atoms[i + 1] - atoms[i] > 1.5 * law.atom_spacing && !skips(i)) {
      x.push_back(atoms[i] / 2 + atoms[i + 1] / 2);
    }
  }
  std::vector<double> y(x.size());
  in_blocks(x, y.data(), [&](Points block, double* out) { law.mass(block, out, true); });
  std::vector<Peak> peaks = find_peaks(y, 0.1);
  // A refinement follows only its highest peak: at huge counts the others are rounding noise.
  if (depth > 0 && !peaks.empty())
    peaks = {*std::ranges::max_element(peaks, {}, [&](Peak peak) { return y[peak.first]; })};
  for (const auto& [first, last] : peaks) {
    if (law.has_density && y[first] < -700) continue;
    const double before = x[first - (first > 0 ? 1 : 0)],
                 after = x[std::min(last + 1, x.size() - 1)];
    const bool resolved = law.next_atom(next_up(before)) >= x[first] &&
                          law.previous_atom(next_down(after)) <= x[last];
    if (resolved || depth == 16) {
      modes.push_back({x[first] / 2 + x[last] / 2, y[first], true});
    } else {
      add_atom_modes(law, std::array{before, x[first], x[last], after}, modes, depth + 1);
    }
  }
}

}  // namespace

std::vector<Mode> Distribution::modes() const {
  const std::vector<double> marks = landmarks();
  std::vector<Mode> modes;
  if (has_atoms) add_atom_modes(*this, marks, modes);
  const std::vector<Mode> atoms = modes;
  if (has_density) add_density_modes(*this, marks, modes);
  std::erase_if(modes, [&, near = atoms.empty() ? 0 : 1e-9 * bulk().spread](const Mode& mode) {
    return !mode.is_atom && std::ranges::any_of(atoms, [&](const Mode& atom) {
      return abs(atom.x - mode.x) <= near;
    });
  });
  std::ranges::stable_sort(modes, {}, &Mode::x);
  modes.erase(std::ranges::unique(modes, {}, &Mode::x).begin(), modes.end());
  return modes;
}

// An atom outranks any density, whatever the units. Poles are ranked by the mass beside them.
double Distribution::mode() const {
  const auto rank = [&](const Mode& mode) {
    if (mode.log_height < kInf) return std::pair{mode.is_atom ? 2 : 0, mode.log_height};
    const double reach = 1e-9 * bulk().spread;
    return std::pair{1, log_interval_at(mode.x - reach, mode.x + reach)};
  };
  const std::vector<Mode> all = modes();
  const Mode* best = all.data();
  for (const Mode& mode : all) {
    auto [kind, height] = rank(*best);
    if (rank(mode) > std::pair{kind, height + noise(height)}) best = &mode;
  }
  return all.empty() ? quantile(0.5) : best->x;
}

}  // namespace mixwell
