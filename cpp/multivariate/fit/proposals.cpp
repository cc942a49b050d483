#include "multivariate/fit/proposals.hpp"

#include <algorithm>

#include "multivariate/joint_mixture.hpp"

namespace mixwell {
namespace {

double total_of(const Vector& values) { return kernels().sum(values.data(), values.size()); }

// The row at which the running sum of the chances passes the share u.
size_t pick(const Vector& chances, double u) {
  double left = u * total_of(chances);
  size_t i = 0, last_possible = 0;
  for (; i < chances.size() && left >= 0; left -= chances[i++]) {
    if (chances[i] > 0) last_possible = i;
  }
  return last_possible;
}

Vector uniforms(uint64_t key, uint64_t attempt, size_t n) {
  Vector u(n);
  kernels().uniforms(branch({key}, attempt), u.data(), n);
  return u;
}

Moments moments_of(const Vector& x, const Vector& weights) {
  Vector terms = weights, centred = x;
  const double count = total_of(weights);
  for (size_t i = 0; i < x.size(); ++i) terms[i] *= x[i];
  const double mean = total_of(terms) / count;
  for (size_t i = 0; i < x.size(); ++i) terms[i] = weights[i] * (centred[i] -= mean);
  std::array<double, 3> central{};
  for (double& moment : central) {
    for (size_t i = 0; i < x.size(); ++i) terms[i] *= centred[i];
    moment = total_of(terms) / count;
  }
  const auto [variance, third, fourth] = central;
  return {mean, variance, third / (variance * sqrt(variance)), fourth / square(variance)};
}

}  // namespace

Memberships memberships(const Structure& structure, const Table& table, const Vector& theta) {
  Memberships members(structure.count_in(theta), table.weights);
  if (members.size() == 1) return members;
  const JointMixture mixture(structure.components(theta), structure.weights(theta));
  for (size_t first = 0; first < table.size(); first += kBlock) {
    const ColumnStore store = mixture.posterior(table.columns().rows(first, kBlock));
    const Columns shares = store;
    for (size_t k = 0; k < members.size(); ++k) {
      for (size_t i = 0; i < shares.size; ++i)
        members[k][first + i] *= shares[k][i] > 1e-3 ? shares[k][i] : 0;
    }
  }
  return members;
}

Proposer::Proposer(const Table& table) : table_(table) {
  for (const double sd : table.sd) scales_.push_back(sd > 0 ? 1 / sd : 0);
}

Vector Proposer::row(size_t i) const {
  Vector x;
  for (size_t j = 0; j < table_.width(); ++j) x.push_back(table_.columns()[j][i]);
  return x;
}

Vector Proposer::project(const Vector& axis) const {
  Vector y(table_.weights.size());
  for (size_t j = 0; j < axis.size(); ++j) {
    const double *x = table_.columns()[j].data(), factor = axis[j] * scales_[j],
                 mean = table_.mean[j];
    for (size_t i = 0; factor != 0 && i < y.size(); ++i) y[i] += factor * (x[i] - mean);
  }
  return y;
}

// Squared.
Vector Proposer::distances(Points centre, Points scales) const {
  const Columns x = table_.columns();
  Vector squares(x.stride), scratch(kTile * table_.width());
  kernels().joint->squared_lengths({table_.width(), true, centre.data(), scales.data()}, 1, x.x,
                                   x.stride, x.stride, scratch.data(), squares.data());
  return squares;
}

// Of a table of one class, along its principal axes and the columns. Kurtosis less squared skewness
// is 3 for a normal and falls to 1 for two separate points, whatever their weights.
std::vector<Proposer::Cut> Proposer::cuts(size_t part) const {
  const size_t d = table_.width();
  const Vector& members = table_.weights;
  const double count = table_.total;
  std::vector<Cut> cuts;
  const auto consider = [&](Vector axis, double bonus) {
    const Moments m = moments_of(project(axis), members);
    const double bimodality = 3 - (m.kurtosis - square(m.skewness));
    if (!(m.variance > 1e-20 && is_finite(bimodality))) return;
    cuts.push_back(
        {part, std::move(axis),
         sqrt(count) * (max(bimodality, 0.0) + 0.1 * abs(m.skewness) + bonus),
         sqrt(count) * (sqrt(square(bimodality) + square(2 * m.skewness)) + 0.05 * bonus)});
  };
  if (d <= kMaxCovarianceVariables) {
    Matrix s = Scatter(table_, members, weighted_mean(table_, members), false).second;
    for (size_t i = 0; i < d; ++i) {
      for (size_t j = 0; j <= i; ++j) s(j, i) = s(i, j) *= scales_[i] * scales_[j];
    }
    Eigensystem axes(std::move(s), 1e-6);
    for (size_t a = 0; a < std::min<size_t>(d, 12); ++a) {
      consider({&axes.vectors(a, 0), &axes.vectors(a, 0) + d}, a == 0 ? 0.5 : 0);
    }
  }
  for (size_t j = 0; j < d && d > 1; ++j) {
    Vector axis(d);
    axis[j] = 1;
    consider(std::move(axis), 0);
  }
  cuts.push_back({part, {}, 0.4 * sqrt(count)});
  // A class's later cuts give way to the first ones of other classes.
  std::ranges::stable_sort(cuts, std::greater{}, &Cut::promise);
  for (size_t rank = 0; rank < cuts.size(); ++rank)
    cuts[rank].promise /= square(1 + static_cast<double>(rank));
  return cuts;
}

Memberships Proposer::split(Memberships parent, const Cut& cut) const {
  Vector& old = parent[cut.part];
  Vector y = project(cut.axis), taken(old.size());
  if (cut.axis.empty()) {
    const Vector centre = weighted_mean(table_, old);
    const Scatter scatter(table_, old, centre, true);
    Vector scales;
    for (size_t j = 0; j < centre.size(); ++j) {
      scales.push_back(scatter.second(j, j) > 0 ? 1 / sqrt(scatter.second(j, j)) : 0);
    }
    y = distances(centre, scales);
  }
  double threshold = moments_of(y, old).mean;
  for (int step = 0; step < (cut.axis.empty() ? 0 : 3); ++step) {  // of two-means
    std::array<double, 2> counts{}, sums{};
    for (size_t i = 0; i < y.size(); ++i) {
      const size_t side = y[i] > threshold ? 1 : 0;
      counts[side] += old[i], sums[side] += old[i] * y[i];
    }
    threshold = (sums[0] / counts[0] + sums[1] / counts[1]) / 2;
  }
  for (size_t i = 0; i < y.size(); ++i) old[i] -= taken[i] = y[i] > threshold ? old[i] : 0;
  parent.push_back(std::move(taken));
  return parent;
}

std::vector<Proposer::Cut> Proposer::cuts_of(const Memberships& parent) const {
  std::vector<Cut> cuts;
  for (size_t k = 0; k < parent.size(); ++k) {
    if (!(total_of(parent[k]) > 0)) continue;
    const Table own = table_.part(parent[k]);
    std::ranges::move(Proposer(own).cuts(k), back_inserter(cuts));
  }
  return cuts;
}

Memberships Proposer::faint_split(const Memberships& parent) const {
  return split(parent, std::ranges::max(cuts_of(parent), {}, &Cut::departure));
}

std::vector<Proposal> Proposer::splits(const Memberships& parent, size_t count) const {
  std::vector<Cut> cuts = cuts_of(parent);
  std::ranges::stable_sort(cuts, std::greater{}, &Cut::promise);
  cuts.resize(std::min(cuts.size(), count));
  std::vector<Proposal> proposals;
  for (const Cut& cut : cuts)
    proposals.emplace_back([this, &parent, cut] { return split(parent, cut); });
  return proposals;
}

// Every other attempt favours rows that lie far from all the classes.
Memberships Proposer::bump(Memberships parent, double least, uint64_t attempt) const {
  const Vector u = uniforms(parent.size(), attempt, 2);
  Vector chances = table_.weights;
  if (attempt % 2 == 0) {
    Vector nearest(chances.size(), kHuge);
    for (const Vector& members : parent) {
      if (!(total_of(members) > 0)) continue;
      const Vector own = distances(weighted_mean(table_, members), scales_);
      for (size_t i = 0; i < own.size(); ++i) nearest[i] = min(nearest[i], own[i]);
    }
    for (size_t i = 0; i < chances.size(); ++i) chances[i] *= square(square(nearest[i]));
  }
  const Vector squares = distances(row(pick(chances, u[0])), scales_);
  // A heap yields the nearest rows without ordering the rest.
  std::vector<std::pair<double, size_t>> order(table_.size());
  for (size_t i = 0; i < order.size(); ++i) order[i] = {squares[i], i};
  std::ranges::make_heap(order, std::greater{});
  const double most = table_.total / static_cast<double>(parent.size() + 1);
  double wanted = least * exp(u[1] * log(most / least));
  Vector taken(table_.weights.size());
  for (; !order.empty() && !(wanted <= 0); order.pop_back()) {
    std::ranges::pop_heap(order, std::greater{});
    const size_t i = order.back().second;
    wanted -= taken[i] = table_.weights[i];
    for (Vector& members : parent) members[i] = 0;
  }
  parent.push_back(std::move(taken));
  return parent;
}

// By turns: the seeding of k-means++ with a few of Lloyd's steps; rows taken at random; and the
// first again with the columns weighted at random, since some may be noise.
Memberships Proposer::scatter(size_t count, uint64_t attempt) const {
  const Vector u = uniforms(~count, attempt, count + table_.width());
  Vector scales = scales_, chances = table_.weights, nearest(chances.size(), kInf);
  for (size_t j = 0; attempt % 3 == 2 && j < scales.size(); ++j) scales[j] *= square(u[count + j]);
  Positions owners(chances.size());
  const auto claim = [&](size_t k, const Vector& centre) {
    const Vector own = distances(centre, scales);
    for (size_t i = 0; i < own.size(); ++i) {
      owners[i] = own[i] < nearest[i] ? k : owners[i], nearest[i] = min(nearest[i], own[i]);
    }
  };
  for (size_t k = 0; k < count; ++k) {
    claim(k, row(pick(chances, u[k])));
    for (size_t i = 0; i < chances.size(); ++i) {
      chances[i] = table_.weights[i] * (attempt % 3 == 1 && nearest[i] > 0 ? 1 : nearest[i]);
    }
  }
  for (int step = attempt % 3 == 1 ? 0 : 2;; --step) {
    Memberships members(count, Vector(owners.size()));
    for (size_t i = 0; i < owners.size(); ++i) members[owners[i]][i] = table_.weights[i];
    if (step == 0) return members;
    std::ranges::fill(nearest, kInf);
    for (size_t k = 0; k < count; ++k) {
      if (total_of(members[k]) > 0) claim(k, weighted_mean(table_, members[k]));
    }
  }
}

}  // namespace mixwell
