// The unconstrained coordinates in which a fit moves: logs, logits, and locations in units of the
// data's width. Steps in them mean the same in any units, so the data need no standardising.
#pragma once

#include "fit/model.hpp"

namespace mixwell {

class Coordinates {
 public:
  static constexpr int kNone = -1;

  // A free, smooth parameter; for a shared one, its first use.
  struct Slot {
    size_t component;
    int parameter;
    Role role;
    Interval limits;
  };

  Coordinates(const Model& model, double unit);

  // The slots come first, then the free weights but the last, then the zero weight.
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] const std::vector<Slot>& slots() const { return slots_; }
  [[nodiscard]] int of_parameter(size_t k, int j) const { return index_[k][j]; }
  [[nodiscard]] int of_weight(size_t k) const { return index_[k][kMaxParameters]; }
  [[nodiscard]] int of_zero_weight() const { return zero_; }

  // Component k's share of the weight that is free; 0 if its own is held.
  [[nodiscard]] double free_share(const Estimate& at, size_t k) const;

  void move(const Estimate& from, const double* step, Estimate& to) const;

  // The step in slot c that reaches `value`.
  [[nodiscard]] double step_to(const Estimate& from, size_t c, double value) const;

  // The derivatives of the public parameter vector, a row for each coordinate.
  [[nodiscard]] std::vector<std::vector<double>> jacobian(const Estimate& at) const;

 private:
  const Model& model_;
  double unit_, free_weight_ = 1;
  std::vector<Slot> slots_;
  std::vector<std::array<int, kMaxParameters + 1>> index_;
  int zero_ = kNone;
  size_t size_ = 0;
};

}  // namespace mixwell
