// Data in several variables as a fit wants them.
#pragma once

#include "fit/observations.hpp"
#include "multivariate/fit/cases.hpp"

namespace mixwell {

// The distinct rows in lexical order, each with its total weight. So neither the order of the
// data nor their units can change a fit, and a weight is the same as a repeat.
class Table {
 public:
  // Refuses empty and infinite data, and missing values unless their rows are to be dropped.
  Table(const Cases& cases, bool drop_missing);

  // About `count` rows, weighted to stand for all. Remote rows are the likeliest to be kept, so
  // that small, distant clusters survive.
  [[nodiscard]] Table subsample(size_t count) const;
  // The rows to which these weights give any. Like a subsample, it keeps this one's mean and sd.
  [[nodiscard]] Table part(Points members) const;

  [[nodiscard]] size_t size() const { return columns().size; }
  [[nodiscard]] size_t width() const { return variables.size; }
  [[nodiscard]] Columns columns() const { return store_; }
  [[nodiscard]] Observations column(size_t j) const;  // borrows from this

  // Calls add(block, weights, scratch, lanes) on blocks of at most `block` rows, padded to whole
  // tiles with rows of no weight, and totals the `count` sums that it keeps in lanes.
  using Adder = std::function<void(Columns, const double*, double*, double*)>;
  [[nodiscard]] Vector sum_blocks(size_t count, size_t scratch_size, const Adder& add,
                                  size_t block = kRow) const;

  // About the weighted mean, with the divisor `total`.
  [[nodiscard]] Matrix covariance() const;

  Variables variables;
  Vector weights, mean, sd;
  double total = 0;
  double thinning = 1;  // how many rows of the data one of these typically stands for
  size_t missing = 0;

 private:
  Table(const Table& whole, const Positions& kept, Vector weights);
  void merge_ties();
  void pad();
  void measure();

  ColumnStore store_{0, 0};
};

// Weighted sums of c = x - centre and of c c' (the lower triangle, or only the diagonal).
struct Scatter {
  static size_t sum_count(size_t size, bool diagonal) {
    return diagonal ? 2 * size : size * (size + 3) / 2;
  }
  static size_t scratch_size(size_t size) { return (size + 1) * kRow; }

  // From the sums of JointKernels::add_scatter.
  Scatter(size_t size, bool diagonal, const double* sums);
  // Over a table, with weights of the caller's, padded with zeros as the table's are.
  Scatter(const Table& table, Points weights, Points centre, bool diagonal);

  // Moves the centre to the mean.
  void recentre(double count);
  [[nodiscard]] Matrix covariance(double count) &&;

  Vector first;
  Matrix second;
  bool diagonal;
};

Vector weighted_mean(const Table& table, Points weights);

}  // namespace mixwell
