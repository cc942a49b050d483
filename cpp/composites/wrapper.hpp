#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

// A composite that is built from others behind a description of its own.
class Wrapper : public Distribution {
 public:
  void density(Points x, double* out, bool log) const override { law_->density(x, out, log); }
  void mass(Points x, double* out, bool log) const override { law_->mass(x, out, log); }
  void tail(Tail which, Points x, double* out) const override { law_->tail(which, x, out); }
  void log_interval(Points a, Points b, double* out) const override {
    law_->log_interval(a, b, out);
  }
  void invert(bool upper, Points p, double* out) const override { law_->invert(upper, p, out); }
  void draw(Stream stream, double* out, size_t n) const override { law_->draw(stream, out, n); }
  [[nodiscard]] double next_atom(double x) const override { return law_->next_atom(x); }
  [[nodiscard]] double previous_atom(double x) const override { return law_->previous_atom(x); }
  [[nodiscard]] Bulk bulk() const override { return law_->bulk(); }
  [[nodiscard]] std::vector<double> landmarks() const override { return law_->landmarks(); }
  [[nodiscard]] Moments finite_moments() const override { return law_->finite_moments(); }

 protected:
  using Distribution::Distribution;

  void wrap(Law law) {
    support = law->support, tail_orders = law->tail_orders, atom_spacing = law->atom_spacing;
    has_density = law->has_density, has_atoms = law->has_atoms;
    law_ = std::move(law);
  }

 private:
  Law law_;
};

// A law that exists only inside a wrapper, and so needs no description.
class Internal : public Distribution {
 public:
  [[nodiscard]] std::string family() const final { return "this distribution"; }
  [[nodiscard]] std::vector<Named> parameters() const final { return {}; }
  [[nodiscard]] Value describe() const final { return {}; }

 protected:
  using Distribution::Distribution;
};

}  // namespace mixwell
