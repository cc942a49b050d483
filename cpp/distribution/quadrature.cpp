#include "distribution/quadrature.hpp"

#include <algorithm>
#include <queue>

#include "math/boost.hpp"
// The settings above come first.
#include <boost/math/quadrature/gauss_kronrod.hpp>

namespace mixwell {
namespace {

struct Panel {
  double low, high;
  Four value{}, error{};
  double urgency = 0;

  Panel(double low, double high, const Integrand& f) : low(low), high(high) {
    using Kronrod = boost::math::quadrature::gauss_kronrod<double, 21>;
    using Gauss = boost::math::quadrature::gauss<double, 10>;
    const double half = high / 2 - low / 2, middle = low + half;
    std::array<double, 21> x{};
    std::array<Four, 21> y{};
    const auto node = [](size_t i) { return (i + 1) / 2; };
    for (size_t i = 0; i < x.size(); ++i) {
      x[i] = middle + (i % 2 == 0 ? half : -half) * Kronrod::abscissa()[node(i)];
    }
    f(x, y.data());
    for (size_t i = 0; i < x.size(); ++i) {
      const double fine = Kronrod::weights()[node(i)];
      const double coarse = node(i) % 2 == 1 ? Gauss::weights()[node(i) / 2] : 0;
      for (size_t c = 0; c < 4; ++c) {
        value[c] += fine * (half * y[i][c]), error[c] += (fine - coarse) * (half * y[i][c]);
      }
    }
  }

  bool operator<(const Panel& other) const {
    return urgency != other.urgency ? urgency < other.urgency : low < other.low;
  }
};

void add(Four& to, const Four& term, double factor = 1) {
  for (size_t c = 0; c < 4; ++c) to[c] += factor * term[c];
}

Four plain_sum(Points atoms, const Integrand& f) {
  Four total{};
  std::array<Four, kBlock> values{};
  for (size_t first = 0; first < atoms.size(); first += kBlock) {
    const Points block = atoms.subspan(first, std::min(kBlock, atoms.size() - first));
    f(block, values.data());
    Four part{};
    for (size_t i = 0; i < block.size(); ++i) add(part, values[i]);
    add(total, part);
  }
  return total;
}

// A sum over many evenly spaced atoms is the integral of the line through its terms, plus half of
// each end term. Quadrature gets that to about the inverse square of their number.
Four interpolated_sum(const Distribution& law, double first, double last, const Integrand& f) {
  const Integrand line = [&](Points x, Four* values) {
    for (size_t i = 0; i < x.size(); ++i) {
      const double before = law.previous_atom(x[i]), after = law.next_atom(next_up(x[i]));
      const double gap = after - before, t = (x[i] - before) / gap;
      std::array<Four, 2> ends{};
      f(std::array{before, after}, ends.data());
      values[i] = {};
      add(values[i], ends[0], (1 - t) / gap), add(values[i], ends[1], t / gap);
    }
  };
  Four total = Panel(first, last, line).value;
  add(total, plain_sum(std::array{first, last}, f), 0.5);
  return total;
}

}  // namespace

Four integrate(Points breaks, const Integrand& f, double tolerance) {
  std::vector<Panel> panels;
  Four size{};
  for (size_t i = 0; i + 1 < breaks.size(); ++i) {
    panels.emplace_back(breaks[i], breaks[i + 1], f);
    for (size_t c = 0; c < 4; ++c) size[c] += abs(panels.back().value[c]);
  }
  Four total{};
  std::priority_queue<Panel> unsettled;
  const auto file = [&](Panel panel) {
    for (size_t c = 0; c < 4; ++c)
      panel.urgency = max(panel.urgency, abs(panel.error[c]) / size[c]);
    // Nodes in a panel a few thousand doubles wide are mostly rounding.
    const bool divisible = panel.high - panel.low > 1e-12 * abs(panel.low);
    panel.urgency > tolerance&& divisible ? unsettled.push(panel) : add(total, panel.value);
  };
  for (const Panel& panel : panels) file(panel);
  // The budget ends the work when rounding noise in f is above the tolerance.
  for (size_t budget = 500 + 2 * panels.size(); budget > 0 && !unsettled.empty(); --budget) {
    const Panel worst = unsettled.top();
    unsettled.pop();
    const double middle = worst.low / 2 + worst.high / 2;
    file({worst.low, middle, f}), file({middle, worst.high, f});
  }
  for (; !unsettled.empty(); unsettled.pop()) add(total, unsettled.top().value);
  return total;
}

std::vector<double> atoms_between(const Distribution& law, double low, double high, size_t limit) {
  std::vector<double> atoms;
  for (double x = law.next_atom(low); x <= high && x < kInf && atoms.size() <= limit;
       x = law.next_atom(next_up(x))) {
    atoms.push_back(x);
  }
  return atoms;
}

bool has_no_mass_between(const Distribution& law, double low, double high) {
  if (!law.has_density) return false;
  const double first = law.next_atom(low), last = law.previous_atom(high);
  return first > last || max(law.mass_at(first, false), law.mass_at(last, false)) < 1e-30;
}

Four sum_over_atoms(const Distribution& law, const Integrand& f, double low, double high) {
  constexpr size_t kMostInPanel = 32768;
  Four total{};
  const std::vector<double> marks = law.landmarks();
  low = max(low, marks.front());
  for (double end : marks) {
    end = min(end, high);
    std::vector<double> atoms;
    if (!has_no_mass_between(law, low, end)) atoms = atoms_between(law, low, end, kMostInPanel);
    add(total, atoms.size() <= kMostInPanel
                   ? plain_sum(atoms, f)
                   : interpolated_sum(law, atoms.front(), law.previous_atom(end), f));
    low = max(low, next_up(end));
  }
  return total;
}

std::vector<double> breaks_of(const Distribution& law) {
  constexpr size_t kMostAtoms = 200'000;
  std::vector<double> breaks = law.landmarks();
  std::vector<double> atoms;
  for (size_t i = 0; i + 1 < breaks.size() && atoms.size() < kMostAtoms; ++i) {
    const double low = next_up(breaks[i]), high = next_down(breaks[i + 1]);
    if (!has_no_mass_between(law, low, high))
      std::ranges::copy(atoms_between(law, low, high, kMostAtoms), back_inserter(atoms));
  }
  require(atoms.size() < kMostAtoms, "this summary is limited to ", kMostAtoms,
          " atoms in a law that also has a density; use a continuous law for the large counts");
  for (const double mark : breaks) {
    if (is_finite(law.next_atom(mark))) atoms.push_back(min(law.next_atom(mark), breaks.back()));
  }
  breaks.insert(breaks.end(), atoms.begin(), atoms.end());
  sort_distinct(breaks);
  return breaks;
}

}  // namespace mixwell
