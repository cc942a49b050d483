#include "fit/likelihood.hpp"

#include <algorithm>

#include "base/threads.hpp"

namespace mixwell {
namespace {

constexpr size_t kChunk = 64 * kRow;  // rows whose sums are totalled together

void log_probability_of_zero(const RowBlock& block, double* out) {
  for (size_t i = 0; i < block.size; ++i) {
    const double x = block.x()[i];
    bool holds = x == 0;
    if (block.rows.kind == RowKind::between) holds = x < 0 && block.upper()[i] >= 0;
    if (block.rows.kind == RowKind::above) holds = x < 0;
    if (block.rows.kind == RowKind::up_to) holds = x >= 0;
    out[i] = holds ? 0 : -kInf;
  }
}

}  // namespace

Likelihood::Likelihood(const Model& model, const Dataset& data)
    : model(model),
      data(data),
      coordinates(model, data.unit),
      jets_(model.size()),
      needs_tails_(model.is_competing() || data.groups().size() > 1 || !data.exact()) {
  const size_t classes = (model.is_competing() ? 1 : model.size()) + (model.zero_inflated ? 1 : 0);
  variables_.resize(classes), log_weights_.resize(classes), class_counts_.resize(classes);
  links_.reserve(coordinates.size());
  size_t count = 0;  // of variables: each class's log weight, but the last's, then its parameters
  for (size_t k = 0; k < model.size(); ++k) {
    const size_t home = model.is_competing() ? 0 : k;
    if (home == k && home + 1 < classes) ++count;
    const Component& component = model.components[k];
    for (int j = 0; j < component.family->smooth && !component.is_point_mass(); ++j, ++count) {
      const int coordinate = coordinates.of_parameter(k, j);
      if (coordinate != Coordinates::kNone) links_.push_back({count, coordinate, 1});
      ++variables_[home];
    }
  }
  parameter_links_ = links_.size();
  sum_count_ = 2 + (classes > 1 ? triangle(count) : 0);
  for (const int size : variables_) {
    jet_size_ += jet_rows(size) * kRow;
    sum_count_ += 1 + jet_rows(size) + triangle(size);
  }
  workspace_size_ = jet_size_ + (2 * count + 2) * kRow + sum_count_ * kLanes + kLanes;
  workspace_ = std::make_unique_for_overwrite<double[]>(workspace_size_);
  totals_.resize(sum_count_ + 2 * model.size()), gradient_.resize(count);
  information_ = metric_ = Matrix(count);
}

void Likelihood::prepare(const Estimate& at) {
  atoms_.clear();
  if (model.zero_inflated) atoms_.push_back(0), log_weights_.back() = log(at.zero_weight);
  for (size_t k = 0; k < model.size(); ++k) {
    jets_[k].prepare(model.components[k], at.parts[k].p, data.unit, needs_tails_, data.covered);
    if (model.components[k].is_point_mass()) atoms_.push_back(at.parts[k].p[0]);
    if (variables_.size() > 1 && (k == 0 || !model.is_competing())) {
      log_weights_[k] = log((model.is_competing() ? 1 : at.parts[k].weight) * (1 - at.zero_weight));
    }
  }
  // The weight variables are the log weights less that of the last class.
  links_.resize(parameter_links_);
  const auto is_free = [&](size_t c) {
    return c < model.size() && coordinates.free_share(at, c) > 0;
  };
  const size_t last = variables_.size() - 1;
  for (size_t c = 0, variable = 0; c < last; variable += 1 + variables_[c++]) {
    if (const int zero = coordinates.of_zero_weight(); zero != Coordinates::kNone) {
      links_.push_back({variable, zero, -1});
    }
    for (size_t k = 0; k < model.size(); ++k) {
      if (coordinates.of_weight(k) == Coordinates::kNone) continue;
      const double both = (is_free(last) ? 1 : 0) - (is_free(c) ? 1 : 0);
      const double factor = (k == c ? 1 : 0) + both * coordinates.free_share(at, k);
      if (factor != 0) links_.push_back({variable, coordinates.of_weight(k), factor});
    }
  }
}

void Likelihood::fill_jets(const RowBlock& block, double* jets, double* share_sums) const {
  const bool exact = block.rows.kind == RowKind::exact;
  for (size_t c = 0; c < variables_.size(); jets += jet_rows(variables_[c++]) * kRow) {
    if (model.zero_inflated && c + 1 == variables_.size())
      return log_probability_of_zero(block, jets);
    if (!model.is_competing()) {
      exact ? jets_[c].log_density(block, jets) : log_interval_jet(jets_[c], block, jets);
    } else if (const CompetingJets risks(jets_, model.kind == Model::Kind::minimum);
               data.is_sharp(block.rows)) {
      std::vector<double> shares(model.size() * kRow);
      Rows middles;  // an interval's causes are judged at its middle
      for (size_t i = 0; !exact && i < block.size; ++i) {
        middles.x.push_back(block.rows.upper.empty() ? block.x()[i]
                                                     : block.x()[i] / 2 + block.upper()[i] / 2);
        middles.log_x.push_back(log(middles.x.back()));
      }
      risks.log_density(exact ? block : RowBlock{middles, 0, block.size}, jets, shares.data());
      if (!exact) log_interval_jet(risks, block, jets);
      for (size_t at = 0; at < shares.size(); ++at) {
        const double share = at % kRow < block.size
                                 ? shares[at] * block.rows.block_of_weights(block.first)[at % kRow]
                                 : 0;
        share_sums[2 * (at / kRow)] += share, share_sums[2 * (at / kRow) + 1] += share * share;
      }
    } else {
      log_interval_jet(risks, block, jets);
    }
    if (!exact || !model.components[c].is_continuous()) continue;
    for (const double atom : atoms_) {  // no density competes with a point mass
      for (size_t i = 0; i < block.size; ++i) jets[i] = block.x()[i] == atom ? -kInf : jets[i];
    }
  }
}

void Likelihood::sum_rows(const Rows& rows, size_t first, size_t count, double* workspace,
                          double* totals) const {
  void* start = workspace;
  size_t room = workspace_size_ * sizeof(double);
  auto* lanes =
      static_cast<double*>(std::align(kLanes * sizeof(double), sizeof(double), start, room));
  double *jets = lanes + sum_count_ * kLanes, *scratch = jets + jet_size_;
  std::fill_n(lanes, sum_count_ * kLanes, 0.0);
  std::fill_n(totals + sum_count_, 2 * model.size(), 0.0);
  const MixtureShape shape{variables_.size(), variables_.data(), log_weights_.data()};
  for (size_t i = first; i < first + count; i += kRow) {
    const RowBlock block{rows, i, std::min(kRow, first + count - i)};
    fill_jets(block, jets, totals + sum_count_);
    kernels().add_mixture_sums(shape, jets, rows.block_of_weights(i), block.size, scratch, lanes);
  }
  kernels().fold(lanes, sum_count_, totals);
}

bool Likelihood::evaluate(const Estimate& at, Surface& surface) {
  if (!model.is_valid(at)) return false;
  prepare(at), ++passes;
  surface.value = data.offset, surface.doubt = 0;
  std::ranges::fill(surface.gradient, 0), std::ranges::fill(surface.shares, Surface::Share{});
  surface.information.clear(), surface.metric.clear();
  for (const Rows& rows : data.groups()) {
    const size_t n = rows.x.size(), width = totals_.size();
    if (n <= kChunk) {
      sum_rows(rows, 0, n, workspace_.get(), totals_.data());
    } else {
      std::vector<double> chunks((n + kChunk - 1) / kChunk * width);
      parallel_pieces(n, kChunk, [&](size_t first, size_t count) {
        const auto workspace = std::make_unique_for_overwrite<double[]>(workspace_size_);
        sum_rows(rows, first, count, workspace.get(), &chunks[first / kChunk * width]);
      });
      std::ranges::fill(totals_, 0);
      for (size_t i = 0; i < chunks.size(); ++i) totals_[i % width] += chunks[i];
    }
    add_totals(at, rows, surface);
  }
  double check = surface.value;
  for (size_t c = 0; c < coordinates.size(); ++c)
    check += surface.information(c, c) + surface.metric(c, c);
  return is_finite(check);
}

// Reads the sums in the order of kernels/mixture_sums.hpp, then changes to the fit's coordinates.
void Likelihood::add_totals(const Estimate& at, const Rows& rows, Surface& surface) {
  const double sign = rows.truncation ? -1 : 1, *sum = totals_.data();
  const size_t classes = variables_.size();
  const bool sharp = data.is_sharp(rows);
  surface.value += sign * *sum++;
  surface.doubt += rows.truncation ? 0 : *sum;
  ++sum;
  information_.clear(), metric_.clear();
  for (size_t c = 0, v = 0; c < classes; v += variables_[c++]) {
    const size_t size = variables_[c];
    const double count = class_counts_[c] = *sum++, squares = *sum++;
    if (sharp && c < model.size() && !model.is_competing()) {
      surface.shares[c].count += count, surface.shares[c].squares += squares;
    }
    const bool weighted = c + 1 < classes;
    if (weighted) information_(v, v) = -count, ++v;
    for (size_t i = 0; i < size; ++i) {
      gradient_[v + i] = *sum++;
      if (weighted) information_(v + i, v - 1) = -gradient_[v + i];
    }
    for (size_t i = 0; i < size; ++i) {
      for (size_t j = 0; j <= i; ++j, ++sum) {
        metric_(v + i, v + j) = sum[triangle(size)];
        information_(v + i, v + j) = -*sum - (classes > 1 ? sum[triangle(size)] : 0);
      }
    }
    sum += triangle(size);
  }
  for (size_t i = 0; classes > 1 && i < gradient_.size(); ++i) {
    for (size_t j = 0; j <= i; ++j) information_(i, j) += *sum++;
  }
  for (size_t k = 0; model.is_competing() && k < model.size(); ++k) {
    surface.shares[k].count += *sum++, surface.shares[k].squares += *sum++;
  }

  for (size_t i = 0; i < parameter_links_; ++i) {
    surface.gradient[links_[i].coordinate] += sign * gradient_[links_[i].variable];
  }
  for (const Link& a : links_) {
    for (const Link& b : links_) {
      if (b.coordinate > a.coordinate) continue;
      const auto [j, i] = std::minmax(a.variable, b.variable);
      surface.information(a.coordinate, b.coordinate) +=
          sign * a.factor * b.factor * information_(i, j);
      if (!rows.truncation) surface.metric(a.coordinate, b.coordinate) += metric_(i, j);
    }
  }
  add_weight_curvature(at, sign, surface);
}

// The terms from the log weights' own dependence on their coordinates: a multinomial likelihood.
void Likelihood::add_weight_curvature(const Estimate& at, double sign, Surface& surface) const {
  const auto add = [&](int a, int b, double information) {
    surface.information(a, b) += sign * information;
    if (sign > 0) surface.metric(a, b) += information;
  };
  double free_count = 0, total = 0;
  for (size_t c = 0; c < class_counts_.size(); ++c) {
    total += class_counts_[c];
    if (c < model.size() && coordinates.free_share(at, c) > 0) free_count += class_counts_[c];
  }
  for (size_t k = 0; k < model.size(); ++k) {
    const int a = coordinates.of_weight(k);
    if (a == Coordinates::kNone) continue;
    const double expected = free_count * coordinates.free_share(at, k);
    surface.gradient[a] += sign * (class_counts_[k] - expected);
    for (size_t l = 0; l <= k; ++l) {
      const int b = coordinates.of_weight(l);
      if (b != Coordinates::kNone)
        add(a, b, expected * ((k == l ? 1 : 0) - coordinates.free_share(at, l)));
    }
  }
  if (const int zero = coordinates.of_zero_weight(); zero != Coordinates::kNone) {
    surface.gradient[zero] += sign * (class_counts_.back() - total * at.zero_weight);
    add(zero, zero, total * at.zero_weight * (1 - at.zero_weight));
  }
}

}  // namespace mixwell
