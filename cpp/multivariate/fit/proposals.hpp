// Deterministic ways to share the rows of a table among components, from which to start climbs.
// All work on standardised columns, so that units do not matter.
#pragma once

#include "multivariate/fit/structure.hpp"

namespace mixwell {

// Made on demand, so that a search holds only one per thread.
using Proposal = std::function<Memberships()>;

Memberships memberships(const Structure& structure, const Table& table, const Vector& theta);

class Proposer {
 public:
  explicit Proposer(const Table& table);

  // Cuts one of the parent's classes in two: the `count` likeliest cuts.
  [[nodiscard]] std::vector<Proposal> splits(const Memberships& parent, size_t count) const;

  // By the cut along which a class departs most from a normal, however slightly. That takes many
  // rows.
  [[nodiscard]] Memberships faint_split(const Memberships& parent) const;

  // Gives a new class the rows nearest to one, and at least `least` weight.
  [[nodiscard]] Memberships bump(Memberships parent, double least, uint64_t attempt) const;

  // Gives each row to the nearest of `count` scattered centres.
  [[nodiscard]] Memberships scatter(size_t count, uint64_t attempt) const;

 private:
  struct Cut {
    size_t part;
    Vector axis;  // empty to cut the core from the halo
    double promise, departure = 0;
  };

  [[nodiscard]] std::vector<Cut> cuts(size_t part) const;
  [[nodiscard]] std::vector<Cut> cuts_of(const Memberships& parent) const;
  [[nodiscard]] Memberships split(Memberships parent, const Cut& cut) const;
  [[nodiscard]] Vector project(const Vector& axis) const;
  [[nodiscard]] Vector distances(Points centre, Points scales) const;
  [[nodiscard]] Vector row(size_t i) const;

  const Table& table_;
  Vector scales_;  // 1 / sd
};

}  // namespace mixwell
