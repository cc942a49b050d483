#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

enum class Dependency : std::uint8_t { independent, positive, negative };
inline constexpr std::array<std::string_view, 3> kDependencyNames{
    "Independent", "PerfectlyPositive", "PerfectlyNegative"};

// The least or the greatest of several variables. Its "joint" tail is the event that every part
// must meet: the upper tail for a minimum, the lower for a maximum.
class CompetingRisks final : public Distribution {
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
  [[nodiscard]] Value describe() const override;

 private:
  void log_joint_tail(Points x, double* out) const;
  void log_other_tail(Points x, double* out) const;
  void independent_density(Points x, double* out, bool log) const;
  void log_telescoped(Points x, double* out, bool atoms) const;
  [[nodiscard]] double end_of_opposed_pair() const;

  bool minimum_;
  Dependency dependency_;
};

}  // namespace mixwell
