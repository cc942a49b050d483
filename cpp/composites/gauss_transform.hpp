// A fast Gauss transform. The points of each box are expanded in Hermite functions about its
// centre; for a box half a bandwidth wide, sixteen terms leave 5e-17 of its weight.
#pragma once

#include "composites/boxed_sample.hpp"

namespace mixwell {

// Of the unit kernel.
enum class GaussFunction : std::uint8_t { density, cdf, sf };

class GaussTransform {
 public:
  // Weights count as shares of `total`.
  GaussTransform(const BoxedSample& sample, double bandwidth, double total);

  // Boxes that are further from the point than `reach` count wholly or not at all.
  [[nodiscard]] double sum(GaussFunction function, const GaussPoint& at, double reach) const;

  // Each group holds kLanes boxes.
  [[nodiscard]] size_t groups() const { return groups_.size(); }
  [[nodiscard]] std::pair<size_t, size_t> groups_near(double x, double reach) const;
  [[nodiscard]] double distance(size_t group, double x) const {
    return max(max(lows_[group] - x, x - highs_[group]), 0.0);
  }
  [[nodiscard]] double sum_of(GaussFunction function, size_t first, size_t last,
                              const GaussPoint& at) const;
  // What the groups outside [first, last) add.
  [[nodiscard]] double beyond(GaussFunction function, size_t first, size_t last) const {
    return function == GaussFunction::cdf  ? below_[first]
           : function == GaussFunction::sf ? above_[last]
                                           : 0;
  }

 private:
  void fill_box(size_t box, double centre, const BoxMoments& moments, double total);

  std::vector<GaussBoxes> groups_;
  std::vector<double> lows_, highs_;   // the extremes in each group
  std::vector<double> below_, above_;  // the weight before each group, and from it on
};

}  // namespace mixwell
