#include "distribution/inverse.hpp"

#include <algorithm>

namespace mixwell {

// The atoms of a law's body with their tails, signed to ascend, and a guide from p to its place.
struct Inverse::AtomTable {
  std::vector<double> atoms, keys;
  std::vector<std::uint32_t> guide;
  double sign, offset, cells;

  AtomTable(const Distribution& law, bool upper, std::vector<double> body)
      : atoms(std::move(body)),
        keys(atoms.size()),
        guide(std::max<size_t>(4 * atoms.size(), 2048) + 2),
        sign(upper ? -1 : 1),
        offset(upper ? 1 : 0),
        cells(static_cast<double>(guide.size() - 2)) {
    in_blocks(atoms, keys.data(), [&](Points x, double* out) { law.tail({upper}, x, out); });
    for (double& key : keys) ++guide[cell(key *= sign) + 1];
    for (size_t i = 1; i < guide.size(); ++i) guide[i] += guide[i - 1];
  }

  [[nodiscard]] std::int32_t cell(double key) const {
    return static_cast<std::int32_t>((key + offset) * cells);
  }

  // NaN outside the table.
  [[nodiscard]] double find(double p) const {
    const double key = sign * p;
    if (!(key > keys.front() && key <= keys.back())) return kNaN;
    const std::uint32_t first = guide[cell(key)], last = guide[cell(key) + 1];
    if (last - first <= 1) return atoms[first + (keys[first] < key ? 1 : 0)];
    return atoms[std::lower_bound(&keys[first], keys.data() + last, key) - keys.data()];
  }
};

Inverse::Inverse(const Distribution& law) : law_(law), bulk_(law.bulk()) {}

Inverse::~Inverse() = default;

void Inverse::solve(bool upper, Points p, double* out) {
  bool all_inside = true;
  for (const double level : p) all_inside &= level > 0 && level < 1;
  if (!all_inside) {
    for (size_t i = 0; i < p.size(); ++i) {
      out[i] = is_nan(p[i]) ? kNaN : (p[i] == 0) != upper ? law_.support.lower : law_.support.upper;
    }
    return redo_where(
        p, out, [&](size_t i) { return p[i] > 0 && p[i] < 1; },
        [&](Points inside, double* results) { solve(upper, inside, results); });
  }
  if (!law_.has_atoms) return solve_continuous(upper, p, out);
  solve_atoms(upper, p, out);
  if (!law_.has_density) return;
  // The answer is that atom unless the density had already carried the tail to p.
  Block before, reached;
  for (size_t i = 0; i < p.size(); ++i) before[i] = out[i] < kInf ? next_down(out[i]) : kInf;
  law_.tail({upper}, {before.data(), p.size()}, reached.data());
  redo_where(
      p, out, [&](size_t i) { return upper ? reached[i] <= p[i] : reached[i] >= p[i]; },
      [&](Points rest, double* results) { solve_continuous(upper, rest, results); });
}

void Inverse::solve_continuous(bool upper, Points p, double* out) {
  Block small;
  for (size_t i = 0; i < p.size(); ++i) small[i] = min(p[i], 1 - p[i]);  // exact above 1/2
  for (const bool flipped : {false, true}) {
    redo_where(
        {small.data(), p.size()}, out, [&](size_t i) { return (p[i] > 0.5) == flipped; },
        [&](Points part, double* results) { solve_small_tail(upper != flipped, part, results); });
  }
}

// Cubic interpolation between nodes is good to about eight digits, and one Newton step along its
// slope doubles them. Where the size of that step shows otherwise, `refine` takes over.
void Inverse::solve_small_tail(bool upper, Points p, double* out) {
  const size_t n = p.size();
  const auto& nodes = nodes_[upper ? 1 : 0];
  Block s, slope, width, allowed, tail;
  std::array<std::int32_t, kBlock> cells;  // points beyond the table use its last cell, in vain
  kernels().log(p.data(), s.data(), n);
  for (size_t i = 0; i < n; ++i) {
    s[i] = sqrt(-2 * s[i]);
    cells[i] = static_cast<std::int32_t>(min((s[i] - kFirst) / kStep, kNodes - 2.0));
  }
  std::vector<size_t> missing;
  for (size_t i = 0; i < n; ++i) {
    for (const int j : {cells[i], cells[i] + 1}) {
      if (nodes[j].slope == 0) missing.push_back(j);
    }
  }
  if (!missing.empty()) fill_nodes(upper, std::move(missing));

  Block start, first, second;
  for (size_t i = 0; i < n; ++i) {
    const Node &a = nodes[cells[i]], &b = nodes[cells[i] + 1];
    start[i] = a.x, width[i] = b.x - start[i], first[i] = a.slope, second[i] = b.slope;
  }
  for (size_t i = 0; i < n; ++i) {
    const double t = min((s[i] - kFirst) / kStep - cells[i], 1.0), u = 1 - t, rise = width[i];
    const double a = first[i] - rise, b = second[i] - rise;
    start[i] += t * (rise + u * (u * a - t * b));
    slope[i] = rise + a * u * (1 - 3 * t) - b * t * (2 - 3 * t);
    const bool smooth = abs(a) + abs(b) < 0.25 * abs(rise);
    allowed[i] = smooth ? 7e-15 * t * u : 0;  // the slope's error is about the step over t u
  }
  law_.tail({upper}, {start.data(), n}, tail.data());
  for (size_t i = 0; i < n; ++i) {
    const double cells_off = (tail[i] - p[i]) / (p[i] * s[i] * kStep);
    out[i] = start[i] + cells_off * slope[i];
    allowed[i] -= cells_off * cells_off + 0 * out[i];
  }
  std::vector<Root> roots;
  std::vector<double> widths;
  for (size_t i = 0; i < n; ++i) {
    if (allowed[i] > 0) continue;
    const double a = nodes[cells[i]].x, b = nodes[cells[i] + 1].x;
    const bool beyond = s[i] > kFirst + kStep * (kNodes - 1),
               inside = out[i] > min(a, b) && out[i] < max(a, b);
    roots.push_back({.p = p[i], .x = beyond ? b : inside ? out[i] : middle_double(a, b)});
    widths.push_back(abs(width[i]));
  }
  if (roots.empty()) return;
  refine(upper, roots, widths);
  for (size_t i = 0, j = 0; i < n; ++i) {
    if (!(allowed[i] > 0)) out[i] = roots[j++].x;
  }
}

// One true Newton step, and the safeguarded search if even that is not small.
void Inverse::refine(bool upper, std::span<Root> roots, Points widths) const {
  Block x, tail, density;
  for (size_t i = 0; i < roots.size(); ++i) x[i] = roots[i].x;
  law_.tail({upper}, {x.data(), roots.size()}, tail.data());
  law_.density({x.data(), roots.size()}, density.data(), false);
  std::vector<Root> hard;
  std::vector<size_t> where;
  for (size_t i = 0; i < roots.size(); ++i) {
    const double p = roots[i].p, miss = upper ? tail[i] - p : p - tail[i], step = miss / density[i];
    if (abs(step) <= 1e-7 * widths[i] && abs(miss) <= 1e-7 * p && widths[i] < kInf) {
      roots[i].x += step;
    } else {
      hard.push_back(roots[i]), where.push_back(i);
    }
  }
  find_roots(law_, bulk_, upper, hard);
  for (size_t j = 0; j < hard.size(); ++j) roots[where[j]] = hard[j];
}

void Inverse::fill_nodes(bool upper, std::vector<size_t> missing) {
  std::ranges::sort(missing);
  missing.erase(std::unique(missing.begin(), missing.end()), missing.end());
  const auto s = [&](size_t j) { return kFirst + kStep * static_cast<double>(missing[j]); };
  for (size_t first = 0; first < missing.size(); first += kBlock) {
    std::vector<Root> roots(std::min(kBlock, missing.size() - first));
    for (size_t i = 0; i < roots.size(); ++i) roots[i].p = exp(-0.5 * square(s(first + i)));
    find_roots(law_, bulk_, upper, roots);
    Block x, density;
    for (size_t i = 0; i < roots.size(); ++i) x[i] = roots[i].x;
    law_.density({x.data(), roots.size()}, density.data(), false);
    for (size_t i = 0; i < roots.size(); ++i) {
      const double slope = max(kStep * s(first + i) * roots[i].p / density[i], kTiny);
      Node& node = nodes_[upper ? 1 : 0][missing[first + i]];
      node.x = x[i];
      node.slope = upper ? slope : -slope;
    }
  }
}

void Inverse::solve_atoms(bool upper, Points p, double* out) {
  const AtomTable* table = atom_table(upper, p.size());
  if (!table) return search_atoms(upper, p, out);
  for (size_t i = 0; i < p.size(); ++i) out[i] = table->find(p[i]);
  redo_where(
      p, out, [&](size_t i) { return is_nan(out[i]); },
      [&](Points rest, double* results) { search_atoms(upper, rest, results); });
}

void Inverse::search_atoms(bool upper, Points p, double* out) const {
  std::vector<Root> roots(p.size());
  for (size_t i = 0; i < p.size(); ++i) roots[i].p = p[i];
  find_atoms(law_, bulk_, upper, roots);
  for (size_t i = 0; i < p.size(); ++i) out[i] = roots[i].x;
}

// Tabulates once searches have cost about as much as that would: tried when the count of queries
// passes a power of two.
const Inverse::AtomTable* Inverse::atom_table(bool upper, size_t queries) {
  constexpr size_t kMostAtoms = size_t{1} << 22;
  auto& slot = atom_tables_[upper ? 1 : 0];
  if (const AtomTable* table = slot.peek()) return table;
  const size_t before = atom_queries_.fetch_add(queries), after = before + queries;
  if (after < 64 || (before ^ after) < before || after > kMostAtoms) return nullptr;
  const std::array<double, 2> levels{1e-9, 1 - 1e-9};
  std::array<double, 2> ends{};
  search_atoms(false, levels, ends.data());
  // An entry before the first answer lets the table tell that it holds the least one.
  std::vector<double> atoms{law_.previous_atom(next_down(ends[0]))};
  for (double x = ends[0]; atoms.back() < ends[1]; x = law_.next_atom(next_up(x))) {
    if (atoms.size() > std::min(8 * after, kMostAtoms)) return nullptr;
    atoms.push_back(x);
  }
  return &slot.get([&] { return AtomTable(law_, upper, std::move(atoms)); });
}

}  // namespace mixwell
