#include "charts/curves.hpp"

#include <algorithm>

namespace mixwell {
namespace {

constexpr size_t kMostAtoms = 600;
constexpr double kColumns = 2000;

double column_of(double x, const View& view) { return floor(view.place(x) * kColumns); }

std::vector<double> even_steps(const View& view, size_t steps) {
  std::vector<double> x;
  for (size_t i = 0; i <= steps; ++i)
    x.push_back(view.at(static_cast<double>(i) / static_cast<double>(steps)));
  return x;
}

void add_landmarks(const Distribution& law, const View& view, std::vector<double>& x) {
  std::vector<double> marks = law.landmarks();
  std::erase_if(marks, [&](double mark) { return !view.holds(mark); });
  // Of a great many, the middle one in each column, where a spike has its peak, and the outer two.
  const bool crowded = static_cast<double>(marks.size()) > 3 * kColumns;
  for (size_t first = 0, next = 1; first < marks.size(); first = next++) {
    while (crowded && next < marks.size() &&
           column_of(marks[next], view) == column_of(marks[first], view))
      ++next;
    x.insert(x.end(), {marks[first], marks[(first + next - 1) / 2], marks[next - 1]});
  }
  sort_distinct(x);
}

std::vector<double> atoms_in(const Distribution& law, const View& view) {
  std::vector<double> atoms;
  for (double x = law.next_atom(view.lower); x <= view.upper; x = law.next_atom(next_up(x))) {
    atoms.push_back(x);
    if (atoms.size() <= kMostAtoms) continue;
    atoms = even_steps(view, kMostAtoms);
    add_landmarks(law, view, atoms);
    for (double& atom : atoms) atom = law.next_atom(atom);
    // A lone heavy atom needs its neighbours, or a line through these would widen it.
    for (size_t i = atoms.size(); i-- > 0;) atoms.push_back(law.next_atom(next_up(atoms[i])));
    std::erase_if(atoms, [&](double atom) { return !view.holds(atom); });
    sort_distinct(atoms);
    break;
  }
  return atoms;
}

std::vector<double> values_at(const Distribution& law, Function function, const View& view,
                              std::vector<double> x) {
  std::vector<double> y(x.size());
  if (function == Function::pdf) {
    in_blocks(x, y.data(), [&](Points block, double* out) { law.density(block, out, false); });
    for (size_t i = 0; view.log && i < x.size(); ++i) y[i] *= x[i] * kLn10;
    return y;
  }
  for (size_t i = 0; function == Function::hazard && law.has_atoms && i < x.size(); ++i) {
    if (law.next_atom(x[i]) == x[i]) x[i] = next_up(x[i]);
  }
  evaluate(law, function, x, y.data());
  return y;
}

}  // namespace

Curve trace(const Distribution& law, Function function, const View& view, size_t points) {
  Curve curve{even_steps(view, points)};
  double height = 0;
  for (const double y : values_at(law, function, view, curve.x))
    height = is_finite(y) ? max(height, y) : height;
  for (const double end : {law.support.lower, law.support.upper}) {
    for (const double x : {next_down(end), end, next_up(end)}) {
      if (is_finite(end) && view.holds(x)) curve.x.push_back(x);
    }
  }
  for (const double atom : atoms_in(law, view))
    curve.x.push_back(max(next_down(atom), view.lower)), curve.x.push_back(atom);
  add_landmarks(law, view, curve.x);
  curve.y = values_at(law, function, view, curve.x);

  // Halves each step whose middle lies off the chord, down to a fraction of a column.
  std::vector<bool> open(curve.x.size(), law.has_density);
  for (int round = 0; round < 8; ++round) {
    std::vector<double> middles;
    for (size_t i = 1; i < curve.x.size(); ++i) {
      const double a = view.place(curve.x[i - 1]), b = view.place(curve.x[i]);
      open[i] = open[i] && b - a > 0.1 / kColumns;
      if (open[i]) middles.push_back(view.at((a + b) / 2));
    }
    const std::vector<double> y = values_at(law, function, view, middles);
    Curve finer{{curve.x[0]}, {curve.y[0]}};
    std::vector<bool> bent{false};
    for (size_t i = 1, m = 0; i < curve.x.size(); m += open[i] ? 1 : 0, ++i) {
      const bool bends = open[i] && !(abs(y[m] - (curve.y[i - 1] + curve.y[i]) / 2) <=
                                      5e-4 * max(height, abs(y[m])));
      if (bends) finer.x.push_back(middles[m]), finer.y.push_back(y[m]), bent.push_back(true);
      finer.x.push_back(curve.x[i]), finer.y.push_back(curve.y[i]), bent.push_back(bends);
    }
    curve = std::move(finer), open = std::move(bent);
  }
  return thinned(curve, view);
}

Curve at_atoms(const Distribution& law, Function function, const View& view) {
  Curve curve{atoms_in(law, view)};
  curve.y.resize(curve.x.size());
  evaluate(law, function, curve.x, curve.y.data());
  return curve;
}

double density_ceiling(const Distribution& law, const Curve& density, const View& view) {
  constexpr size_t kSlices = 50;
  const std::vector<double> edges = even_steps(view, kSlices);
  const Curve atoms = at_atoms(law, Function::pmf, view);
  double smooth = 0;
  for (size_t j = 0; j < kSlices; ++j) {
    const double a = edges[j], b = edges[j + 1];
    double mass = exp(law.log_interval_at(a, b));
    for (size_t i = 0; i < atoms.x.size(); ++i)
      mass -= atoms.x[i] > a && atoms.x[i] <= b ? atoms.y[i] : 0;
    if (a < b) smooth = max(smooth, mass / (view.log ? log(b / a) / kLn10 : b - a));
  }
  const double peak = density.y.empty() ? 0 : std::ranges::max(density.y);
  return peak > 20 * smooth && smooth > 0 ? smooth : peak;
}

Curve thinned(const Curve& curve, const View& view) {
  Curve kept;
  const auto column = [&](size_t i) { return column_of(curve.x[i], view); };
  for (size_t first = 0, next = 1; first < curve.x.size(); first = next++) {
    if (!is_finite(curve.y[first])) continue;
    size_t low = first, high = first;
    for (const double own = column(first);
         next < curve.x.size() && is_finite(curve.y[next]) && column(next) == own; ++next) {
      low = curve.y[next] < curve.y[low] ? next : low;
      high = curve.y[next] > curve.y[high] ? next : high;
    }
    size_t previous = SIZE_MAX;
    for (const size_t i : {first, std::min(low, high), std::max(low, high), next - 1}) {
      if (i != previous) kept.x.push_back(curve.x[i]), kept.y.push_back(curve.y[i]);
      previous = i;
    }
  }
  return kept;
}

}  // namespace mixwell
