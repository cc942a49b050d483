#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

class Mixture final : public Distribution {
 public:
  // A `zero_weight` other than NaN adds a point mass at zero and scales the rest to make room.
  Mixture(std::vector<Law> components, std::vector<double> weights, double zero_weight = kNaN);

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
  [[nodiscard]] Moments finite_moments() const override;
  [[nodiscard]] std::string family() const override { return "Mixture"; }
  [[nodiscard]] std::vector<Named> parameters() const override;
  [[nodiscard]] Value describe() const override;

  // The components, then the point mass of a zero-inflated mixture.
  [[nodiscard]] size_t class_count() const {
    return weights_.size() + (is_nan(zero_weight_) ? 0 : 1);
  }

  void draw_labelled(Stream stream, double* out, double* labels, size_t n) const;

  // Writes class_count() probabilities for each point of a block, these steps apart.
  void posterior(Points x, double* out, size_t point_step = 0, size_t class_step = 1) const;

 private:
  // A class with positive weight.
  struct Term {
    Law law;
    double weight;
    size_t label;
  };

  void weighted_sum(size_t n, double* out, auto compute) const;
  void log_weighted_sum(size_t n, double* out, auto compute) const;
  void settle_plateaus(bool upper, Points p, double* out) const;

  std::vector<double> weights_;
  double zero_weight_;
  std::vector<Term> terms_;
  std::vector<double> log_weights_, cumulative_;  // of the terms
  Lazy<std::vector<double>> plateaus_;            // the levels at which the cdf may stall
};

// Refuses weights that are negative or do not sum to 1, and rescales those that nearly do.
void normalise_weights(std::vector<double>& weights);

// The total variation distance between every two components, as a square matrix row by row.
std::vector<double> component_distances(const Distribution& mixture);

}  // namespace mixwell
