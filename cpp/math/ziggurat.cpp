#include "math/ziggurat.hpp"

#include "math/random.hpp"

namespace mixwell {

const Ziggurat& Ziggurat::exponential() {
  static const Ziggurat layers(false, coefficients::exponential_base[0],
                               coefficients::exponential_base[1]);
  return layers;
}

const Ziggurat& Ziggurat::half_normal() {
  static const Ziggurat layers(true, coefficients::normal_base[0], coefficients::normal_base[1]);
  return layers;
}

// The lowest layer is widened by the area of the tail, for which that part of it stands.
Ziggurat::Ziggurat(bool normal, double edge, double area) : normal_(normal) {
  floors_[0] = 0, floors_[1] = height(edge), floors_[kLayers] = 1;
  edges[0] = area / floors_[1], edges[1] = edge, edges[kLayers] = 0;
  for (size_t i = 2; i < kLayers; ++i) {
    floors_[i] = floors_[i - 1] + area / edges[i - 1];
    edges[i] = normal ? sqrt(-2 * log(floors_[i])) : -log(floors_[i]);
  }
}

double Ziggurat::height(double x) const { return exp_of_moderate(normal_ ? -0.5 * x * x : -x); }

double Ziggurat::settle(uint64_t word, uint64_t key, uint64_t index, uint64_t slot) const {
  for (;;) {
    const size_t i = word % kLayers;
    const double x = unit(word) * edges[i];
    if (x < edges[i + 1]) return x;
    const auto [test, next] = philox(key, index, ++slot);
    const double u = unit(test);
    if (i == 0) return normal_ ? -probit(u * normal_tail(edges[1], {true})) : edges[1] - log(u);
    if (floors_[i] + u * (floors_[i + 1] - floors_[i]) < height(x)) return x;
    word = next;
  }
}

}  // namespace mixwell
