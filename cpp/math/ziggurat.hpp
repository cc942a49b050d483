// Marsaglia and Tsang's (2000) ziggurat: layers of equal area that cover a falling density. A word
// picks a layer with its low bits and a point in it with its top ones.
#pragma once

#include "math/constants.hpp"

namespace mixwell {

class Ziggurat {
 public:
  static constexpr uint64_t kLayers = 1024;

  static const Ziggurat& exponential();
  static const Ziggurat& half_normal();

  // Layer i reaches out to edges[i], and lies wholly under the density up to edges[i + 1].
  double edges[kLayers + 1];

  // Finishes a draw whose point lies beyond that, with further words from the slots after `slot`.
  [[nodiscard]] double settle(uint64_t word, uint64_t key, uint64_t index, uint64_t slot) const;

 private:
  Ziggurat(bool normal, double edge, double area);

  [[nodiscard]] double height(double x) const;

  bool normal_;
  double floors_[kLayers + 1];
};

}  // namespace mixwell
