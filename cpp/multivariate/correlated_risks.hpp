#pragma once

#include "composites/competing_risks.hpp"
#include "multivariate/correlation.hpp"

namespace mixwell {

inline constexpr size_t kMaxCorrelatedRisks = 12;

// Competing risks joined by a Gaussian copula.
class CorrelatedRisks final : public CompetingRisks {
 public:
  CorrelatedRisks(std::vector<Law> components, bool minimum, Correlation correlation, bool opposed);

  void density(Points x, double* out, bool log) const override;
  void tail(Tail which, Points x, double* out) const override;
  void draw(Stream stream, double* out, size_t n) const override;
  [[nodiscard]] std::vector<double> landmarks() const override;
  [[nodiscard]] std::vector<Named> parameters() const override;
  [[nodiscard]] Value describe() const override;

 private:
  [[nodiscard]] bool needs_lattice() const { return parts().size() > 3; }
  // The parts' normal scores, with the sign that makes the joint tail Z > z.
  [[nodiscard]] ColumnStore scores(Points x) const;
  [[nodiscard]] double log_all_beyond(Points z, bool deep) const;
  [[nodiscard]] double log_some_within(Points z, bool deep) const;
  [[nodiscard]] double joint_tail_order() const;

  Correlation correlation_;
  bool opposed_;
};

// From a description, with any dependency.
Law build_competing_risks(std::vector<Law> components, const Value& description);

}  // namespace mixwell
