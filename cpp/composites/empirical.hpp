#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// A cdf through given points, linear between them in p or in its normal score. What the points
// leave over lies in atoms at the two ends, and repeated values of x are atoms too.
class Empirical final : public Distribution {
 public:
  // Reads x, p, p_transform and p_descending.
  explicit Empirical(const Value& description);

  void density(Points x, double* out, bool log) const override;
  void mass(Points x, double* out, bool log) const override;
  void tail(Tail which, Points x, double* out) const override;
  void invert(bool upper, Points p, double* out) const override;
  [[nodiscard]] double next_atom(double x) const override;
  [[nodiscard]] double previous_atom(double x) const override;
  [[nodiscard]] Bulk bulk() const override;
  [[nodiscard]] std::vector<double> landmarks() const override;
  [[nodiscard]] std::string family() const override { return "Empirical"; }
  [[nodiscard]] std::vector<Named> parameters() const override { return {}; }
  [[nodiscard]] Value describe() const override;

 private:
  void read_points(const Value& description);

  // The last point at or before x, which must lie in the support.
  [[nodiscard]] size_t segment(double x) const;
  // The same, from the place of the first point at or after x.
  [[nodiscard]] size_t segment(double x, size_t rank) const {
    return x_[rank] > x ? rank - 1 : segment(x);
  }
  // Normal scores cannot reach a probability of 0 or 1, so such a segment is linear in p.
  [[nodiscard]] bool is_curved(size_t i) const { return normal_z_ && is_finite(z_[i + 1] - z_[i]); }
  [[nodiscard]] double rise(size_t from, size_t to) const;
  // The value at x of a quantity that is linear over segment i.
  [[nodiscard]] double along(const std::vector<double>& values, size_t i, double x) const;

  std::vector<double> x_, cdf_, sf_, z_, atoms_;
  std::vector<double> minus_sf_;  // ascends, for searches
  bool normal_z_, descending_;
};

}  // namespace mixwell
