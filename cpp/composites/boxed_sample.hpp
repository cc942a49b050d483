// A sample dealt into ascending boxes of bounded width, which takes far less than a sort. The
// boxes and their moments have the same bits for any order of the values, and whether repeats are
// listed or counted by weights; so a law made from them equals the one read back from its tally.
#pragma once

#include "distribution/distribution.hpp"
#include "kernels/composite.hpp"
#include "math/sort.hpp"

namespace mixwell {

// The sums of w d^m / m!, with d = (x - centre) / bandwidth.
using BoxMoments = std::array<double, GaussBoxes::kTerms>;

class BoxedSample {
 public:
  BoxedSample(Points values, double width);  // finite, and at least one
  BoxedSample(Tally sorted, double width);
  // The members of boxes [first, last) of another.
  BoxedSample(const BoxedSample& whole, size_t first, size_t last, double width);

  [[nodiscard]] size_t size() const { return lows.size(); }
  [[nodiscard]] Interval range() const { return {lows.front(), highs.back()}; }
  [[nodiscard]] double centre(size_t box) const { return lows[box] / 2 + highs[box] / 2; }
  [[nodiscard]] double weight(size_t box) const { return box_weights_[box]; }
  [[nodiscard]] double distance_to(double x) const;  // from the nearest box
  [[nodiscard]] BoxMoments moments(size_t box, double bandwidth) const;

  // The values in boxes [first, last) with their weights, or with none if each counts once.
  [[nodiscard]] std::pair<Points, Points> members(size_t first, size_t last) const;
  [[nodiscard]] const Tally& sorted() const;

  std::vector<double> lows, highs;  // the extremes in each box
  double total = 0;
  double unit = 1;  // the weight of one observation: 1 for repeats, and else the least

 private:
  void adopt(Tally sorted);
  void deal(Points values);
  void cut_sorted(size_t first, size_t last);
  void add_box(size_t last, Interval range);

  double width_;
  bool repeats_ = true;
  Tally points_;  // box by box; with weights, a true tally
  std::vector<size_t> starts_{0};
  std::vector<double> box_weights_;
  Lazy<Tally> sorted_;
};

// Whether the weights, if there are any, are whole numbers that a WholeSum can bear.
bool counts_repeats(Points weights, double total);

// Runs of ascending points that span at most `width`: box b is [starts[b], starts[b + 1]).
std::vector<size_t> box_starts(Points x, double width);

BoxMoments box_moments(Points x, const double* weights, double centre, double bandwidth);

}  // namespace mixwell
