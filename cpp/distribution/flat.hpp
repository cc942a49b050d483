// A law from the registry of families: a name and a flat vector of parameters.
#pragma once

#include "distribution/distribution.hpp"
#include "distribution/registry.hpp"

namespace mixwell {

class Flat final : public Distribution {
 public:
  Flat(const Family& family, Points parameters);

  void density(Points x, double* out, bool log) const override;
  void mass(Points x, double* out, bool log) const override;
  void tail(Tail which, Points x, double* out) const override;
  void invert(bool upper, Points p, double* out) const override;
  void draw(Stream stream, double* out, size_t n) const override;
  [[nodiscard]] double next_atom(double x) const override;
  [[nodiscard]] double previous_atom(double x) const override;
  [[nodiscard]] Bulk bulk() const override;
  [[nodiscard]] Moments finite_moments() const override;
  [[nodiscard]] LinearMoments finite_linear_moments() const override;
  [[nodiscard]] std::vector<Mode> modes() const override;
  [[nodiscard]] double entropy() const override;
  [[nodiscard]] std::string family() const override { return family_.name; }
  [[nodiscard]] std::vector<Named> parameters() const override;
  [[nodiscard]] Value describe() const override;

 private:
  const Family& family_;
  std::array<double, kMaxParameters> parameters_{};
  Prepared prepared_;
};

Law point_mass(double value);

}  // namespace mixwell
