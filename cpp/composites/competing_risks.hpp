#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

enum class Dependency : std::uint8_t { independent, positive, negative, correlated };
inline constexpr std::array<std::string_view, 4> kDependencyNames{
    "Independent", "PerfectlyPositive", "PerfectlyNegative", "CorrelationMatrix"};

// The least or the greatest of several variables. Its "joint" tail is the event that every part
// must meet: the upper tail for a minimum, the lower for a maximum. Correlated
// parts, and more than two opposed ones, are left to CorrelatedRisks.
class CompetingRisks : public Distribution {
 public:
  CompetingRisks(std::vector<Law> components, bool minimum,
                 Dependency dependency = Dependency::independent);

  void density(Points x, double* out, bool log) const override;
  void mass(Points x, double* out, bool log) const override;
  void tail(Tail which, Points x, double* out) const override;
  void draw(Stream stream, double* out, size_t n) const override;
  [[nodiscard]] double next_atom(double x) const override;
  [[nodiscard]] double previous_atom(double x) const override;
  [[nodiscard]] Bulk bulk() const override;
  [[nodiscard]] std::vector<double> landmarks() const override;
  [[nodiscard]] std::string family() const override { return "CompetingRisks"; }
  [[nodiscard]] std::vector<Named> parameters() const override;
  [[nodiscard]] Value describe() const override { return describe_as(dependency_); }

 protected:
  [[nodiscard]] Value describe_as(Dependency dependency) const;

  bool minimum_;

 private:
  // Systems of like parts are common, and one evaluation serves them all.
  [[nodiscard]] bool repeats_last(size_t k) const { return k > 0 && parts()[k] == parts()[k - 1]; }

  void log_joint_tail(Points x, double* out) const;
  void log_other_tail(Points x, double* out) const;
  void independent_density(Points x, double* out, bool log) const;
  void log_telescoped(Points x, double* out, bool atoms) const;
  [[nodiscard]] double end_of_opposed_pair() const;

  Dependency dependency_;
};

}  // namespace mixwell
