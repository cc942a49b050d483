// The distribution that the data show by themselves, which every picture of them starts from.
#pragma once

#include "fit/observations.hpp"
#include "math/sort.hpp"

namespace mixwell {

inline constexpr double kFarthest = 1e305;  // which leaves an axis room for margins

// The nonparametric maximum-likelihood law: the plain one for exact data, Kaplan and Meier's for
// data censored on one side, and Turnbull's otherwise. Its probability lies in ascending cells.
struct SampleLaw {
  // Drops missing rows. Refuses infinite values, and data with no weight.
  explicit SampleLaw(const Observations& given);

  [[nodiscard]] size_t size() const { return cdf.size(); }
  [[nodiscard]] bool is_value(size_t i) const { return lower[i] == upper[i]; }
  [[nodiscard]] double below(size_t i) const { return i == 0 ? 0 : cdf[i - 1]; }
  [[nodiscard]] double share(size_t i) const { return cdf[i] - below(i); }
  [[nodiscard]] double cdf_at(double x) const;    // of the cells that end by x
  [[nodiscard]] double quantile(double p) const;  // within `range`

  [[nodiscard]] double count(size_t i) const { return known.empty() ? 1 : known[i]; }
  // The size of a complete sample that fixes cdf[i] as well.
  [[nodiscard]] double information(size_t i) const {
    return information_.empty() ? total : information_[i];
  }
  [[nodiscard]] bool is_complete() const { return lower.data() == upper.data(); }

  Array lower, upper;         // a cell is one value, or the interval (lower, upper]
  std::vector<double> cdf;    // at each upper end
  std::vector<double> known;  // the weight of the rows known to lie in each cell; empty if all 1

  double total = 0;      // of the weights
  Interval range;        // of the finite ends of the cells
  Interval window;       // outside which no row could be observed; `cdf` is conditional on it
  bool grouped = false;  // each row is an interval, and no two different ones overlap
  Tally left_censored, right_censored;  // the limits

 private:
  void estimate_from_incomplete(const Observations& data);

  std::vector<double> information_;  // empty for a complete sample
};

// The law of what can be observed in the sample's window: the one to compare the sample with.
Law observable(const Law& law, const SampleLaw& sample);

}  // namespace mixwell
