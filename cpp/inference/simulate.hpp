#pragma once

#include "fit/observations.hpp"

namespace mixwell {

// Draws data from a law, observed as the original data were: with the same truncation, rounding
// and intervals, and with censoring limits from their Kaplan-Meier estimate where a row's own
// limit was never reached.
class Simulator {
 public:
  Simulator(Law law, const Observations& original);

  [[nodiscard]] Observations replicate(Stream stream) const;

 private:
  // The law of a censoring limit, with values negated for left censoring so that both ascend.
  class Limits {
   public:
    Limits() = default;
    Limits(const Observations& rows, bool right);
    // A limit that is known to be at least `reached`; infinite if there is none.
    [[nodiscard]] double draw(double reached, double u) const;

   private:
    std::vector<double> limits_, passed_;  // minus the chance that a limit lies beyond each
  };

  void draw_values(Stream stream, std::vector<double>& x) const;
  [[nodiscard]] Interval as_observed(size_t row, double x, const double* u) const;

  Law law_;
  Observations rows_;  // one for each observation, without weights
  Limits right_, left_;
  std::vector<size_t> sharp_;  // the rows with two finite ends
  std::vector<double> cuts_;   // the ends of the intervals, if those form one grid
};

}  // namespace mixwell
