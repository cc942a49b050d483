// Mixtures of products of independent variables. After its log weight, a block of coordinates has
// kMaxParameters for each variable: smooth parameters on the scales of fit/jets.hpp, and the others
// as they are. The M step is one Newton step for each variable in each component.
#pragma once

#include "base/lazy.hpp"
#include "multivariate/fit/structure.hpp"

namespace mixwell {

class Products final : public Structure {
 public:
  Products(const JointModel& model, const Table& table);

  [[nodiscard]] Pass evaluate(const Table& table, const Vector& theta) const override;
  [[nodiscard]] JointLaw component(const Vector& theta, size_t k) const override;
  [[nodiscard]] Vector start(const Table& table, const Memberships& members) const override;
  [[nodiscard]] Vector coordinates(const std::vector<JointLaw>& laws,
                                   Points weights) const override;
  [[nodiscard]] double needed_count(size_t k) const override;
  [[nodiscard]] std::vector<Vector> log_spreads(const Vector& theta) const override;
  [[nodiscard]] int own_parameters(size_t k) const override;
  [[nodiscard]] bool interchangeable(size_t k, size_t l) const override;
  void confine(Vector& theta) const override;
  void search_steps(const Table& table, Summit& summit) const override;
  Names settle(Vector& theta, const Positions& places) const override;

 private:
  // One variable in one component.
  struct Cell : Component {
    size_t component, variable;
    size_t first;  // of its coordinates
    double unit;
    std::array<Interval, kMaxParameters> range;  // of each coordinate

    [[nodiscard]] bool is_smooth(int j) const { return is_free(j) && !is_stepped(j); }
    [[nodiscard]] bool is_plain_knot(int j) const;
    [[nodiscard]] Parameters widened(Parameters p, Points values) const;
    [[nodiscard]] double coordinate(int j, double value) const;
    [[nodiscard]] Parameters read(const Vector& theta) const;
    void write(const Parameters& p, Vector& theta) const;
    [[nodiscard]] double spike_height(const Vector& theta, double mean_log_density) const;
    void newton_step(const Vector& theta, const double* sums, Pass& pass) const;
    [[nodiscard]] Vector stepped(Vector theta, int j, int partner, double value) const;
  };

  [[nodiscard]] std::span<const Cell> cells_of(size_t k) const {
    return {&cells_[k * variables_.size], variables_.size};
  }
  [[nodiscard]] std::span<const Cell> cells_in(const Vector& theta) const {
    return {cells_.data(), count_in(theta) * variables_.size};
  }
  [[nodiscard]] bool is_spike(size_t j, double log_height) const;
  void check_column(const Table& table, size_t j) const;
  bool follow(const Table& table, const Cell& cell, int j, int partner, Summit& summit) const;

  Variables variables_;
  bool is_mixture_;
  const Table& table_;
  // Of each variable: the least gap between some of its values, and if need be between all.
  Vector rough_gaps_;
  std::vector<Lazy<double>> gaps_;
  std::vector<Rows> short_ranges_;  // of each variable: every count that it spans, if they are few
  std::vector<Cell> cells_;         // component by component
};

}  // namespace mixwell
