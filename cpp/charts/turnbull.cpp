#include "charts/turnbull.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/watch.hpp"
#include "math/cholesky.hpp"
#include "math/elementary.hpp"

namespace mixwell {
namespace {

using Runs = std::vector<CellRun>;
using Vector = std::vector<double>;

bool open_only_above(size_t cells, const Runs& rows, const Runs& windows) {
  const auto is_open = [&](const CellRun& run) { return run.last == cells; };
  return std::ranges::all_of(windows, is_open) &&
         std::ranges::all_of(rows, [&](const CellRun& r) { return r.size() == 1 || is_open(r); });
}

// Kaplan and Meier's product with late entry, and Greenwood's variance.
CellEstimate product_limit(size_t cells, const Runs& rows, const Runs& windows) {
  Vector events(cells), at_risk(cells + 1);
  for (const CellRun& row : rows) {
    if (row.size() == 1) events[row.first] += row.weight;
    at_risk[row.first + (row.size() == 1 ? 1 : 0)] += row.weight;
  }
  for (const CellRun& window : windows) at_risk[window.first] -= window.weight;
  std::partial_sum(at_risk.rbegin(), at_risk.rend(), at_risk.rbegin());
  CellEstimate estimate{Vector(cells + 1), Vector(cells + 1, max(at_risk[1], 1.0))};
  double survival = 1, greenwood = 0;
  for (size_t j = 0; j + 1 < cells; ++j) {
    if (const double d = events[j]; d > 0) {
      // If all at risk fell before later rows entered, those would be left no probability.
      const double r = at_risk[j + 1] - d > 1e-9 * d ? at_risk[j + 1] : d + 1;
      survival *= (r - d) / r, greenwood += d / r / (r - d);
    }
    estimate.cdf[j + 1] = 1 - survival;
    if (survival < 1) estimate.information[j + 1] = (1 - survival) / (survival * greenwood);
  }
  estimate.cdf[cells] = 1, estimate.information[cells] = estimate.information[cells - 1];
  return estimate;
}

// The terms w log(F[last] - F[first]) of the log-likelihood, with equal runs merged.
Runs terms_of(Runs rows, const Runs& windows) {
  for (const CellRun& window : windows) rows.push_back({window.first, window.last, -window.weight});
  const auto key = [](const CellRun& r) { return std::tuple(r.first, r.last, r.weight > 0); };
  std::ranges::stable_sort(rows, {}, key);
  Runs terms;
  for (const CellRun& run : rows) {
    if (terms.empty() || key(terms.back()) != key(run)) terms.push_back({run.first, run.last, 0});
    terms.back().weight += run.weight;
  }
  return terms;
}

double chance(const CellRun& run, const Vector& cdf) { return cdf[run.last] - cdf[run.first]; }

double log_likelihood(const Runs& terms, const Vector& cdf) {
  double sum = 0;
  for (const CellRun& term : terms) {
    if (!(chance(term, cdf) > 0)) return -kInf;
    sum += term.weight * log(chance(term, cdf));
  }
  return sum;
}

// Turnbull's step, which never lowers the likelihood.
void expectation_step(const Runs& terms, Vector& cdf) {
  Vector change(cdf.size()), next(cdf.size());
  double drawn = 0;  // the rows, and the unseen ones that their windows imply
  for (const CellRun& term : terms) {
    const double rate = term.weight / max(chance(term, cdf), 1e-100);
    change[term.first] += rate, change[term.last] -= rate, drawn += max(-rate, 0.0);
  }
  std::partial_sum(change.begin(), change.end(), change.begin());
  for (size_t j = 0; j + 1 < cdf.size(); ++j)
    next[j + 1] = next[j] + (cdf[j + 1] - cdf[j]) * max(1 + change[j] / drawn, 0.0);
  for (size_t j = 0; j < cdf.size(); ++j) cdf[j] = next[j] / next.back();
}

// A diagonal Newton step on the cdf, made monotone by pooling. It empties a cell at once, where
// the other step takes thousands of rounds.
void convex_minorant_step(const Runs& terms, Vector& cdf) {
  Vector slope(cdf.size()), curvature(cdf.size(), kTiny);
  for (const CellRun& term : terms) {
    const double p = max(chance(term, cdf), 1e-100), rate = term.weight / p;
    slope[term.last] += rate, slope[term.first] -= rate;
    if (rate > 0) curvature[term.last] += rate / p, curvature[term.first] += rate / p;
  }
  struct Pool {
    double sum, weight;
    size_t first;
  };
  std::vector<Pool> pools;
  for (size_t j = 1; j + 1 < cdf.size(); ++j) {
    Pool pool{cdf[j] * curvature[j] + slope[j], curvature[j], j};
    while (!pools.empty() && pools.back().sum / pools.back().weight >= pool.sum / pool.weight) {
      pool = {pool.sum + pools.back().sum, pool.weight + pools.back().weight, pools.back().first};
      pools.pop_back();
    }
    pools.push_back(pool);
  }
  Vector trial = cdf;
  for (size_t j = cdf.size() - 2; j > 0; --j) {
    if (j < pools.back().first) pools.pop_back();
    trial[j] = min(max(pools.back().sum / pools.back().weight, 0.0), 1.0);
  }
  const double before = log_likelihood(terms, cdf);
  for (int halvings = 0; halvings < 6; ++halvings) {
    if (log_likelihood(terms, trial) > before) return cdf.swap(trial);
    for (size_t j = 0; j < cdf.size(); ++j) trial[j] = (trial[j] + cdf[j]) / 2;
  }
}

// From the observed information about changes of the cdf that are linear between a few knots.
// Closer knots give more variance. It equals that of the estimate's own limit, Chernoff's law, when
// they lie 3.2 standard errors apart; `guess` gives those, and a knot waits for the cdf's next
// step.
Vector information_of(const Runs& terms, const Vector& cdf, const Vector& guess) {
  constexpr double kKnotErrors = 2.5;
  Vector knots{0};
  for (size_t j = 0; j < cdf.size(); ++j) {
    const double p = cdf[j], error = sqrt(p * (1 - p) / guess[j]);
    const double gap = max(min(0.02, 0.5 * min(p, 1 - p)), kKnotErrors * error);
    if (p < 1 - 1e-9 && p - knots.back() > max(gap, 1e-9)) knots.push_back(p);
  }
  knots.push_back(1);
  std::vector<size_t> piece(cdf.size());
  Vector along(cdf.size());
  for (size_t j = 0, k = 0; j < cdf.size(); ++j) {
    while (k + 2 < knots.size() && knots[k + 1] <= cdf[j]) ++k;
    piece[j] = k, along[j] = (cdf[j] - knots[k]) / (knots[k + 1] - knots[k]);
  }
  Matrix observed(knots.size());
  for (const CellRun& term : terms) {
    const double p = max(chance(term, cdf), 1e-100), a = along[term.first], b = along[term.last];
    const size_t from = piece[term.first], to = piece[term.last];
    const std::pair<size_t, double> slopes[] = {{from, from == to ? (a - b) / p : (a - 1) / p},
                                                {from + 1, from == to ? (b - a) / p : -a / p},
                                                {to, from == to ? 0 : (1 - b) / p},
                                                {to + 1, from == to ? 0 : b / p}};
    for (const auto& [i, u] : slopes) {
      for (const auto& [j, v] : slopes) observed(i, j) += term.weight * u * v;
    }
  }
  Vector information = guess;
  Cholesky inner(knots.size() - 2);
  if (knots.size() == 2 ||
      !inner.factor([&](size_t i, size_t j) { return observed(i + 1, j + 1); }))
    return information;
  // The estimate is a ragged staircase, so each knot is averaged with its neighbours.
  const Matrix variance = inner.inverse();
  Vector smooth(variance.size());
  for (size_t k = 0; k < smooth.size(); ++k) {
    const size_t first = k - std::min<size_t>(k, 2), last = std::min(k + 3, smooth.size());
    for (size_t i = first; i < last; ++i)
      smooth[k] += variance(i, i) / (knots[i + 1] * (1 - knots[i + 1]));
    smooth[k] = static_cast<double>(last - first) / smooth[k];
  }
  for (size_t j = 0; j < cdf.size(); ++j)
    information[j] = smooth[std::clamp<size_t>(piece[j], 1, smooth.size()) - 1];
  return information;
}

CellEstimate turnbull(size_t cells, const Runs& terms) {
  Vector cdf(cells + 1);
  for (size_t j = 0; j <= cells; ++j) cdf[j] = static_cast<double>(j) / static_cast<double>(cells);
  // Sampling error is far larger than what the last rounds of a huge sample would change.
  const size_t rounds = std::clamp<size_t>(30'000'000 / terms.size(), 40, 2000);
  double moved = 1, total = 0;
  for (size_t round = 0; round < rounds && moved > 1e-9; ++round) {
    checkpoint();
    const Vector before = cdf;
    expectation_step(terms, cdf), convex_minorant_step(terms, cdf);
    moved = 0;
    for (size_t j = 0; j <= cells; ++j) moved = max(moved, abs(cdf[j] - before[j]));
  }
  for (const CellRun& term : terms) total += max(term.weight, 0.0);
  Vector information(cdf.size(), total);
  for (int round = 0; round < 4; ++round) information = information_of(terms, cdf, information);
  return {cdf, information};
}

Runs mirrored(size_t cells, Runs runs) {
  for (CellRun& run : runs) run = {cells - run.last, cells - run.first, run.weight};
  return runs;
}

}  // namespace

CellEstimate estimate_cells(size_t cells, Runs rows, const Runs& windows) {
  if (open_only_above(cells, rows, windows)) return product_limit(cells, rows, windows);
  const Runs rows_down = mirrored(cells, rows), windows_down = mirrored(cells, windows);
  if (!open_only_above(cells, rows_down, windows_down))
    return turnbull(cells, terms_of(std::move(rows), windows));
  CellEstimate estimate = product_limit(cells, rows_down, windows_down);
  std::ranges::reverse(estimate.cdf), std::ranges::reverse(estimate.information);
  for (double& p : estimate.cdf) p = 1 - p;
  return estimate;
}

}  // namespace mixwell
