// The part of the line that a picture shows.
#pragma once

#include "charts/sample_law.hpp"

namespace mixwell {

struct View {
  double lower, upper;
  bool log = false;

  // The value a fraction `t` of the way along the axis, and the inverse of that.
  [[nodiscard]] double at(double t) const;
  [[nodiscard]] double place(double x) const;
  [[nodiscard]] bool holds(double x) const { return x >= lower && x <= upper; }

  [[nodiscard]] View joined(const View& other) const;
  // Wider by this fraction on each side. A single value gets a width first.
  [[nodiscard]] View padded(double fraction) const;
};

// Where a law, and each component of a mixture, can be seen. Heavy tails are cut, and a
// logarithmic axis leaves out whatever is not positive.
View view_of(const Distribution& law, bool log = false);

// The range of the data, without values so remote that they would squeeze the rest into one bin,
// unless one of the `laws` has a visible part there.
View view_of(const SampleLaw& sample, std::span<const Law> laws = {}, bool log = false);

// A class of a mixture, with its share of the whole.
struct Term {
  Law law;
  double weight;
};

// The components, then any extra zeros. None unless the law is a mixture.
std::vector<Term> terms_of(const Distribution& law);

}  // namespace mixwell
