// One margin in the fit of a copula. Its coordinates are steps away from its fit alone.
#pragma once

#include "multivariate/fit/structure.hpp"

namespace mixwell {

class CopulaMargin {
 public:
  // Of variable j, with coordinates from `first` on.
  CopulaMargin(Model given, const Table& table, size_t j, size_t first);

  [[nodiscard]] size_t size() const { return coordinates_.size(); }

  // With coordinate c changed by `change`; null if that is no law.
  [[nodiscard]] Law law(const Vector& theta, size_t c = 0, double change = 0) const;
  // Refuses a law of another family.
  void write(const Distribution& law, Vector& theta) const;
  // Says what has run to a limit.
  void add_notes(const Vector& theta, Names& notes) const;

  const Model model;
  const size_t first;
  std::vector<Interval> ranges;  // of the coordinates

 private:
  const Coordinates coordinates_;
  std::string label_;
  Estimate origin_;
  Names notes_;
};

}  // namespace mixwell
