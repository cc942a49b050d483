// The search for the maxima of one model: each try_ climbs from one kind of start.
#pragma once

#include "fit/insertions.hpp"
#include "fit/search.hpp"

namespace mixwell {

class Stage {
 public:
  Stage(Climber& climber, int iterations);

  // Takes in the peaks of the model without one part: see Reduction.
  void add_boundary(size_t removed, const Model& smaller, const SearchResult& fits);

  // No start stands for one that ties made impossible to form.
  void climb_from(std::optional<Estimate> start, Effort effort);

  void try_single();
  void try_partitions();
  void try_splits(const Insertions& insertions, Splits which = Splits::all);
  void try_bumps(const Insertions& insertions, double parent_score, bool thorough);
  void try_swaps();
  // Takes each component out of the leading peaks, and puts it back in every other way.
  void try_replacements();

  // Whether the leading peak has components so clearly apart that no nested pair could rival it.
  [[nodiscard]] bool is_clear_cut() const;
  // Whether the last component gains so little that other ways to place it come close.
  [[nodiscard]] bool is_contested() const;
  [[nodiscard]] const std::optional<Peak>& last_failure() const { return last_failure_; }

  SearchResult finish() &&;

 private:
  void explore(std::vector<std::optional<Estimate>> starts, const Allocation& allocation);
  Peak climb(Climber& climber, Estimate start, Effort effort, std::span<const Peak> known) const;
  // Only the failures of `broad` starts say something about the data.
  void record(Peak peak, bool broad);
  void keep(Peak peak);
  [[nodiscard]] double best_score() const;

  const Model& model_;
  const Dataset& data_;
  Climber& climber_;
  int iterations_;
  SearchResult result_;
  std::vector<double> smaller_values_;  // a peak of this height is a smaller model in disguise
  std::optional<Peak> last_failure_;
};

}  // namespace mixwell
