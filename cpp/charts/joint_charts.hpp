// Charts of laws and data in several variables.
#pragma once

#include "charts/scene.hpp"
#include "multivariate/fit/table.hpp"

namespace mixwell {

struct JointScene {
  [[nodiscard]] const Variables& variables() const;
  // The scene of one variable, with the options of `options`.
  [[nodiscard]] Scene margin(size_t j, Scene options) const;

  std::vector<JointLaw> laws;
  std::vector<std::string> labels;
  std::optional<Cases> data;
  Vector levels;     // of contours, as probabilities; empty for the usual ones
  size_t draws = 0;  // from the first law, to set beside the data
  uint64_t seed = 0;
};

enum class Relief : std::uint8_t { none, density, cdf };

// Two of the variables: the data, any draws, and contours of each law. Those of a density enclose
// given shares of the probability.
Chart pair_chart(const JointScene& scene, const Scene& options, size_t across, size_t up,
                 Relief relief);

}  // namespace mixwell
