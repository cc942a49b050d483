#pragma once

#include "kernels/family.hpp"

namespace mixwell::inline MIXWELL_ISA {

template <class P>
struct Deterministic {
  static constexpr About about{
      .law = "A point mass: X equals value.",
      .scipy = "",
      .r = "",
      .derivatives = Derivatives::none,
      .parameters = {{"value", Role::knot}},
  };

  double value;

  explicit Deterministic(double value) : value(value) {}

  Interval support() const { return {value, value}; }
  Pack log_pdf(Pack /*x*/) const { return Pack{}; }
  Pack tail(Pack /*x*/, Tail /*which*/) const { return Pack{}; }  // never between 0 and 1
  Pack quantile(Level /*level*/) const { return spread<Pack>(value); }
  Pack draw(const Source& /*source*/) const { return spread<Pack>(value); }

  Moments moments() const { return {value, 0}; }
  Modes modes() const { return {value}; }
  double entropy() const { return 0; }

  static void start(const Sample& sample, double* p) {
    size_t commonest = 0;
    for (size_t i = 1; i < sample.n; ++i) {
      if (sample.weights[i] > sample.weights[commonest]) commonest = i;
    }
    p[0] = sample.x[commonest];
  }
};

}  // namespace mixwell::inline MIXWELL_ISA
