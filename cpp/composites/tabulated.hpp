#pragma once

#include "composites/log_series.hpp"

namespace mixwell {

// A law on whole numbers that is known through a table of its masses from its least value up.
// Tables of doubling size are made as far-out points need them.
class Tabulated : public Distribution {
 public:
  ~Tabulated() override;

  void mass(Points x, double* out, bool log) const final;
  void tail(Tail which, Points x, double* out) const final;
  [[nodiscard]] double next_atom(double x) const final;
  [[nodiscard]] double previous_atom(double x) const final;
  [[nodiscard]] Bulk bulk() const final;
  [[nodiscard]] std::vector<Named> parameters() const final;

 protected:
  // Refuses parts that are not counts.
  explicit Tabulated(std::vector<Law> counts);

  // Nothing that matters to the body of the law lies above `reach`.
  void set_range(Interval range, double reach);

  [[nodiscard]] virtual LogSeries log_masses(size_t size) const = 0;

 private:
  struct Table;
  static constexpr size_t kSmallest = 64, kLevels = 13, kMostDoublings = 7;

  // The log mass or log sf at x, from the smallest table that has it accurately.
  [[nodiscard]] double look_up(double x, bool upper_tail, bool in_logs) const;
  [[nodiscard]] const Table& table(size_t level) const;

  size_t first_level_ = 0;
  std::array<Lazy<Table>, kLevels> tables_;
};

// The first four cumulants, which add over sums.
using Cumulants = std::array<double, 4>;
Cumulants cumulants_of(const Distribution& law);
Moments moments_of(const Cumulants& cumulants);

inline constexpr double kNegligibleTail = 1e-18;

}  // namespace mixwell
