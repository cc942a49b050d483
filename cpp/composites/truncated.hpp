#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// A law conditioned on [min, max], both ends included.
class Truncated final : public Distribution {
 public:
  Truncated(const Law& parent, double min, double max);

  void density(Points x, double* out, bool log) const override;
  void mass(Points x, double* out, bool log) const override;
  void tail(Tail which, Points x, double* out) const override;
  void log_interval(Points a, Points b, double* out) const override;
  void invert(bool upper, Points p, double* out) const override;
  void draw(Stream stream, double* out, size_t n) const override;
  [[nodiscard]] double next_atom(double x) const override;
  [[nodiscard]] double previous_atom(double x) const override;
  [[nodiscard]] Bulk bulk() const override;
  [[nodiscard]] std::vector<double> landmarks() const override;
  [[nodiscard]] std::string family() const override { return "TruncatedDistribution"; }
  [[nodiscard]] std::vector<Named> parameters() const override;
  [[nodiscard]] Value describe() const override;

 private:
  // One of the parent's tails at an end: the smaller one, from which differences keep their digits.
  struct Anchor {
    bool upper;
    double tail;
  };

  void rescale(Points x, double* out, bool log, auto compute) const;
  void log_tail_by_interval(bool upper, Points x, double* out) const;

  const Distribution& parent_;
  double min_, max_;
  double open_min_;  // the kept values are (open_min_, max_]
  double log_kept_, kept_;
  std::array<Anchor, 2> anchors_{};
};

}  // namespace mixwell
