// Log probabilities of a block of rows with their first two derivatives, laid out as kRow says.
#pragma once

#include "fit/dataset.hpp"
#include "fit/model.hpp"

namespace mixwell {

// The coordinate in which a fit moves a parameter: its log, its logit, or itself in `unit`s.
Seed seed_of(Role role, double value, double unit);
double moved(Role role, double value, double step, double unit);

// Rows [first, first + size) of a group; the size is a multiple of kLanes.
struct RowBlock {
  const Rows& rows;
  size_t first, size;

  [[nodiscard]] const double* x() const { return &rows.x[first]; }
  [[nodiscard]] const double* upper() const { return &rows.upper[first]; }
};

// One component at one set of parameters.
class ComponentJets {
 public:
  // `covered` is that of Dataset, if it is known.
  void prepare(const Component& component, const Parameters& p, double unit, bool needs_tails,
               Interval covered = {});

  [[nodiscard]] size_t variables() const { return variables_; }
  void log_density(const RowBlock& block, double* jet) const;
  void log_tail(bool upper, const double* x, size_t n, double* jet) const;

 private:
  void prepare_stencil(const Component& component, const Parameters& p, double unit,
                       Interval covered);
  void differentiate(size_t n, double* jet, auto evaluate) const;

  const Family* family_ = nullptr;
  size_t variables_ = 0;
  PreparedDual dual_;
  Interval reach_;  // the support, where tails are needed
  // For formulas that have no dual form: the law at nearby parameters, for central differences.
  std::vector<Prepared> stencil_;
  Parameters steps_{};
};

// Independent risks of which the first or the last is observed, in the variables of all of them.
class CompetingJets {
 public:
  CompetingJets(std::span<const ComponentJets> risks, bool minimum);

  [[nodiscard]] size_t variables() const { return variables_; }
  // Also writes each risk's share of the hazard, in rows of kRow.
  void log_density(const RowBlock& block, double* jet, double* shares) const;
  void log_tail(bool upper, const double* x, size_t n, double* jet) const;

 private:
  std::span<const ComponentJets> risks_;
  bool minimum_;
  size_t variables_ = 0;
};

// Replaces the jet of t by that of log(1 - exp(t)).
void apply_log1mexp(size_t variables, size_t n, double* jet);

// The log probability of each censored row, from a law's log_tail.
void log_interval_jet(const auto& law, const RowBlock& block, double* jet) {
  const size_t n = block.size, count = jet_rows(law.variables());
  if (block.rows.kind != RowKind::between) {
    return law.log_tail(block.rows.kind == RowKind::above, block.x(), n, jet);
  }
  std::vector<double> scratch(count * kRow);
  double* part = scratch.data();
  law.log_tail(false, block.upper(), n, jet);
  law.log_tail(false, block.x(), n, part);
  // The log cdf serves until the upper tail, which it holds, comes near underflow.
  const auto is_far = [&](size_t i) { return part[i] > -1e-100; };
  size_t first = 0;
  while (first < n && !is_far(first)) ++first;
  if (first < n) {
    first -= first % kLanes;
    std::vector<double> far_whole(count * kRow), far_part(count * kRow);
    law.log_tail(true, block.x() + first, n - first, far_whole.data());
    law.log_tail(true, block.upper() + first, n - first, far_part.data());
    for (size_t i = first; i < n; ++i) {
      if (!is_far(i)) continue;
      for (size_t at = i; at < count * kRow; at += kRow)
        jet[at] = far_whole[at - first], part[at] = far_part[at - first];
    }
  }
  for (size_t at = 0; at < count * kRow; ++at) part[at] -= jet[at];
  apply_log1mexp(law.variables(), n, part);
  for (size_t at = 0; at < count * kRow; ++at) jet[at] += part[at];
}

}  // namespace mixwell
