// Quantiles of any law, from its tails and density. Tables make repeated use fast; they fill on
// demand with values that depend on the law alone, so a result never depends on earlier calls.
#pragma once

#include "distribution/roots.hpp"

namespace mixwell {

class Inverse {
 public:
  explicit Inverse(const Distribution& law);
  Inverse(const Inverse&) = delete;
  Inverse& operator=(const Inverse&) = delete;
  ~Inverse();

  void solve(bool upper, Points p, double* out);

 private:
  // Exact quantiles and their slopes, at equal steps of s = sqrt(-2 log p) in each tail.
  static constexpr size_t kNodes = 512;
  static constexpr double kFirst = 1.171875, kStep = 1. / 64;
  struct Node {
    std::atomic<double> x, slope;  // the slope is written last, and is never zero once written
  };
  struct AtomTable;

  void solve_continuous(bool upper, Points p, double* out);
  void solve_small_tail(bool upper, Points p, double* out);
  void refine(bool upper, std::span<Root> roots, Points widths) const;
  void fill_nodes(bool upper, std::vector<size_t> missing);
  void solve_atoms(bool upper, Points p, double* out);
  void search_atoms(bool upper, Points p, double* out) const;
  const AtomTable* atom_table(bool upper, size_t queries);

  const Distribution& law_;
  Bulk bulk_;
  std::array<std::array<Node, kNodes>, 2> nodes_{};
  std::array<Lazy<AtomTable>, 2> atom_tables_;
  std::atomic<size_t> atom_queries_{0};
};

}  // namespace mixwell
