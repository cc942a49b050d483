#include "fit/search.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "distribution/flat.hpp"
#include "fit/boundary.hpp"
#include "fit/rule.hpp"
#include "fit/starts.hpp"
#include "fit/steps.hpp"

namespace mixwell {
namespace {

constexpr size_t kCoarseRows = 40;  // for each component, on which broad starts first climb
constexpr size_t kParents = 3;      // the fits with a component less that seed starts
constexpr double kContested = 12;   // a last component that gains less than this has close rivals
constexpr double kHope = 3;         // a start foretold to fall short by more than this is skipped

// The search of one model, given the results for smaller ones.
class Stage {
 public:
  Stage(const Model& model, const Dataset& data, int iterations)
      : model_(model), data_(data), climber_(model, data), iterations_(iterations) {}

  void climb_from(std::optional<Estimate> start, Effort effort) {
    start ? record(climb(climber_, std::move(*start), effort, result_.peaks), true)
          : void(++result_.tied);
  }

  void try_partitions() {
    const Estimate equal{std::vector<Estimate::Part>(model_.size())};
    const bool single = model_.size() == 1 && !model_.zero_inflated;
    auto start = partition_start(model_, data_, equal, false);
    if (model_.size() > 1) {
      std::vector<std::optional<Estimate>> starts{std::move(start)};
      if (!all_alike()) starts.push_back(partition_start(model_, data_, equal, true));
      return explore(std::move(starts), {});
    }
    climb_from(start, single ? kRefine : kExplore);
    // A shape can lead the first start astray, above all where that had to guess at censored rows.
    const bool guessed = data_.groups().size() > 1;
    for (int j = 0; start && j < model_.components[0].family->size; ++j) {
      if (model_.components[0].parameter(j).role != Role::tilt || !model_.components[0].is_free(j))
        continue;
      for (const double tilt : {0.0, -0.4, 0.4}) {
        if (!guessed && !result_.peaks.empty() && result_.peaks[0].outcome == Outcome::maximum)
          return;
        Model held = model_;
        held.components[0].held[j] = tilt;
        if (auto other = partition_start(held, data_, equal, false))
          climb_from(std::move(other), kExplore);
      }
    }
  }

  void add_boundary(size_t removed, const Model& smaller, const SearchResult& fits) {
    // A density at the rows of a point mass is no rival to it: the two are in different units.
    const Component* part = removed < model_.size() ? &model_.components[removed] : nullptr;
    const double atom = !part ? 0 : part->is_point_mass() ? part->held[0] : kNaN;
    const Rows* exact = data_.exact();
    if (!model_.is_counts() && exact && exact->x[rank_in(exact->x, atom)] == atom) return;
    for (const Peak& peak : fits.peaks) smaller_values_.push_back(peak.value);
    if (fits.peaks.empty() || !fits.peaks[0].admissible) return;
    if (auto peak = embed(model_, {smaller, fits.peaks[0], removed}, data_)) keep(std::move(*peak));
  }

  // Climbs first on merged rows, and on all of them only from the distinct peaks that have hope.
  void explore(std::vector<std::optional<Estimate>> starts, const Allocation& allocation) {
    const size_t rows = kCoarseRows * model_.size();
    if (data_.row_count() < 3 * rows || model_.is_counts() || has_free_atoms()) {
      for (auto& start : starts) climb_from(std::move(start), kExplore);
      return;
    }
    const Dataset coarse = data_.thinned(rows, allocation);
    Climber rough(model_, coarse);
    std::vector<Peak> peaks;
    for (auto& start : starts) {
      if (!start) {
        ++result_.tied;
        continue;
      }
      Peak peak = climb(rough, *start, kExplore, peaks);
      if (peak.outcome == Outcome::known) continue;
      if (peak.reached()) {
        peaks.push_back(std::move(peak));
      } else if (peak.outcome != Outcome::starved) {  // merging may be to blame
        climb_from(
            peak.outcome == Outcome::unfinished ? std::move(peak.estimate) : std::move(start),
            kExplore);
      } else {
        ++result_.lost;
      }
    }
    std::ranges::stable_sort(peaks, std::greater{}, &Peak::value);
    for (Peak& peak : peaks) {
      if (peak.value > best_score() - 5 * kHope - 1e-3 * data_.total)
        climb_from(std::move(peak.estimate), {0.003, kRefine.tolerance});
    }
  }

  void try_bumps(const Insertions& insertions, double parent_score, bool thorough) {
    if (model_.is_competing()) return;
    const double hope = kHope + 0.3 * (best_score() - parent_score);
    for (auto& [start, gain] : insertions.bumps(thorough, best_score() - parent_score - hope)) {
      if (parent_score + gain > best_score() - hope)
        record(climb(climber_, std::move(start), kExplore, result_.peaks), false);
    }
  }

  void try_splits(const Insertions& insertions) {
    std::vector<std::optional<Estimate>> starts = insertions.splits();
    if (model_.size() > 2) starts.push_back(insertions.background());
    explore(std::move(starts), insertions.allocation());
  }

  [[nodiscard]] bool is_contested() const {
    return std::ranges::any_of(result_.peaks, [&](const Peak& peak) {
      return peak.outcome == Outcome::reduced && peak.score > best_score() - kContested;
    });
  }

  // Takes each component out of the leading peaks, and puts it back in every other way.
  void try_replacements() {
    std::vector<double> tried;
    for (size_t round = 0; round < (model_.size() > 6         ? 1
                                    : data_.row_count() > 150 ? 2
                                                              : 5);
         ++round) {
      const auto next = std::ranges::find_if(result_.peaks, [&](const Peak& peak) {
        return peak.outcome != Outcome::reduced && std::ranges::count(tried, peak.value) == 0;
      });
      if (next == result_.peaks.end() || next->score < best_score() - kHope) return;
      const Peak leader = *next;
      tried.push_back(leader.value);
      for (size_t k = 0; k < model_.size(); ++k) {
        const Model smaller = model_.without(k);
        Estimate rest = leader.estimate;
        rest.parts.erase(rest.parts.begin() + static_cast<std::ptrdiff_t>(k));
        smaller.constrain(rest);
        const Insertions insertions(model_, k, smaller, rest, data_);
        try_splits(insertions);
        try_bumps(insertions, best_score(), false);
      }
      try_swaps();
    }
  }

  void try_swaps() {
    for (size_t a = 0; model_.size() > 2 && !model_.is_competing() && a < model_.size(); ++a) {
      for (size_t b = 0; b < a && !result_.peaks.empty(); ++b) {
        if (model_.components[a].interchangeable_with(model_.components[b])) continue;
        auto start = swapped_start(model_, result_.peaks[0].estimate, data_.typical(), a, b);
        if (start) record(climb(climber_, std::move(*start), kExplore, result_.peaks), false);
      }
    }
  }

  SearchResult finish() && {
    if (!model_.has_stepped_parameters()) return std::move(result_);
    std::vector<Peak> peaks = std::exchange(result_.peaks, {});
    std::ranges::stable_sort(peaks, std::greater{}, &Peak::value);
    for (size_t i = 0, searched = 0; i < peaks.size(); ++i) {
      if (peaks[i].outcome == Outcome::reduced) {
        keep(std::move(peaks[i]));
      } else if (searched++ < (data_.row_count() < 300 ? 12 : 3)) {
        search_steps(climber_, peaks[i]);
        record(std::move(peaks[i]), false);
      }
    }
    return std::move(result_);
  }

  [[nodiscard]] const std::optional<Peak>& last_failure() const { return last_failure_; }

 private:
  [[nodiscard]] bool all_alike() const {
    return std::ranges::all_of(model_.components, [&](const Component& c) {
      return c.interchangeable_with(model_.components[0]);
    });
  }

  [[nodiscard]] bool has_free_atoms() const {
    return std::ranges::any_of(model_.components, &Component::is_point_mass);
  }

  [[nodiscard]] double best_score() const {
    return result_.peaks.empty() || !result_.peaks[0].admissible ? -1e300 : result_.peaks[0].score;
  }

  Peak climb(Climber& climber, Estimate start, Effort effort, std::span<const Peak> known) const {
    effort.iterations = iterations_;
    return climber.climb(std::move(start), effort, known);
  }

  void keep(Peak peak) {
    result_.peaks.push_back(std::move(peak));
    rank(result_.peaks);
  }

  void record(Peak peak, bool broad) {
    const double tolerance = 1e-6 * min(data_.total, 1e3) + 1e-12 * abs(peak.value);
    const auto repeats = [&](double value) { return abs(value - peak.value) < tolerance; };
    if (peak.outcome == Outcome::known || std::ranges::any_of(smaller_values_, repeats)) return;
    if (peak.reached()) {
      if (std::ranges::any_of(result_.peaks, repeats, &Peak::value)) return;
      judge(model_, data_, peak);
      result_.lost += broad && !peak.admissible ? 1 : 0;
      return keep(std::move(peak));
    }
    if (!broad) return;
    const size_t k = peak.culprit;
    if (peak.outcome == Outcome::collapsed &&
        peak.shares[k].count >= model_.components[k].free_count() + kSpareCount) {
      const Rows& values = data_.typical();
      const double centre = quartiles(model_.components[k], peak.estimate.parts[k].p)[1];
      ++result_.tied;
      result_.tied_value =
          *std::ranges::min_element(values.x, {}, [&](double x) { return abs(x - centre); });
    } else {
      ++(peak.outcome == Outcome::unfinished ? result_.unfinished : result_.lost);
    }
    last_failure_ = std::move(peak);
  }

  const Model& model_;
  const Dataset& data_;
  Climber climber_;
  int iterations_;
  SearchResult result_;
  std::vector<double> smaller_values_;  // a peak of this height is a smaller model in disguise
  std::optional<Peak> last_failure_;
};

// Without its point mass at zero a model may still fit, and then that is its boundary.
void add_plain_boundary(const Model& model, Stage& stage, auto solve) {
  if (!model.zero_inflated || !is_nan(model.held_zero_weight)) return;
  Model plain = model;
  plain.zero_inflated = false;
  stage.add_boundary(model.size(), plain, solve(plain));
}

class Search {
 public:
  Search(const Dataset& data, int iterations, size_t whole_size)
      : data_(data), iterations_(iterations), whole_size_(whole_size) {}

  // `members` says which components of the original model these are.
  SearchResult solve(const Model& model, const std::vector<size_t>& members) {
    Stage stage(model, data_, iterations_);
    add_plain_boundary(model, stage,
                       [&](const Model& plain) { return plain_search().solve(plain, members); });
    std::vector<std::pair<size_t, const Smaller*>> smaller;
    for (const size_t k : removable(model)) {
      smaller.emplace_back(k, &without(model, members, k));
      stage.add_boundary(k, smaller.back().second->model, smaller.back().second->result);
    }
    // With two components the splits of one include the partitions.
    if (model.size() != 2 || std::ranges::any_of(smaller, [](const auto& s) {
          return s.second->result.peaks.empty();
        })) {
      stage.try_partitions();
    }
    std::vector<std::pair<Insertions, double>> seeds;
    for (const auto& [k, fit] : smaller) {
      const std::vector<Peak>& parents = fit->result.peaks;
      for (size_t i = 0; i < std::min(parents.size(), model.size() > 8 ? 1 : kParents); ++i) {
        if (i > 0 && (parents[i].outcome == Outcome::reduced || !parents[i].admissible)) continue;
        const Insertions& insertions =
            seeds
                .emplace_back(Insertions(model, k, fit->model, parents[i].estimate, data_),
                              parents[i].score)
                .first;
        stage.try_splits(insertions);
      }
    }
    for (const auto& [insertions, score] : seeds) stage.try_bumps(insertions, score, false);
    stage.try_swaps();
    if (model.size() > 2 && model.size() == whole_size_ && stage.is_contested()) {
      for (const auto& [insertions, score] : seeds) stage.try_bumps(insertions, score, true);
      stage.try_replacements();
    }
    return std::move(stage).finish();
  }

 private:
  struct Smaller {
    Model model;
    SearchResult result;
  };

  // The last of each set of interchangeable components. Subsets of many unlike ones would be too
  // many to search, so those are built up in order.
  static std::vector<size_t> removable(const Model& model) {
    std::vector<size_t> found;
    size_t subsets = 1;
    for (size_t k = 0; model.size() > 1 && k < model.size(); ++k) {
      const auto alike = [&](const Component& other) {
        return other.interchangeable_with(model.components[k]);
      };
      if (std::any_of(&model.components[k] + 1, model.components.data() + model.size(), alike))
        continue;
      found.push_back(k);
      subsets *= 1 + std::ranges::count_if(model.components, alike);
    }
    return subsets > 32 ? std::vector{model.size() - 1} : found;
  }

  const Smaller& without(const Model& model, std::vector<size_t> members, size_t k) {
    members.erase(members.begin() + static_cast<std::ptrdiff_t>(k));
    if (const auto known = solved_.find(members); known != solved_.end()) return known->second;
    Smaller smaller{model.without(k), {}};
    smaller.result = solve(smaller.model, members);
    return solved_.emplace(std::move(members), std::move(smaller)).first->second;
  }

  Search& plain_search() {
    if (!plain_) plain_ = std::make_unique<Search>(data_, iterations_, whole_size_);
    return *plain_;
  }

  const Dataset& data_;
  int iterations_;
  size_t whole_size_;
  std::map<std::vector<size_t>, Smaller> solved_;
  std::unique_ptr<Search> plain_;  // for the same models without zero inflation
};

}  // namespace

SearchResult search(const Model& model, const Dataset& data, int iterations) {
  std::vector<size_t> members(model.size());
  for (size_t k = 0; k < members.size(); ++k) members[k] = k;
  return Search(data, iterations, model.size()).solve(model, members);
}

SearchResult search_from(const Model& model, const Dataset& data, Estimate start, int iterations) {
  Stage stage(model, data, iterations);
  stage.climb_from(std::move(start), model.size() > 1 ? kExplore : kRefine);
  const std::optional<Peak> failure = stage.last_failure();
  if (failure && failure->outcome == Outcome::impossible) {
    refuse(
        "the start gives some observations no probability; choose one whose support covers the "
        "data");
  }
  // A part that fades away leads to the boundary on which the others carry on.
  if (failure && failure->outcome == Outcome::starved) {
    Estimate rest = failure->estimate;
    if (const size_t k = failure->culprit; k < model.size()) {
      const Model smaller = model.without(k);
      rest.parts.erase(rest.parts.begin() + static_cast<std::ptrdiff_t>(k));
      smaller.constrain(rest);
      stage.add_boundary(k, smaller, search_from(smaller, data, std::move(rest), iterations));
    } else {
      rest.zero_weight = 0;
      add_plain_boundary(model, stage, [&](const Model& plain) {
        return search_from(plain, data, rest, iterations);
      });
    }
  }
  return std::move(stage).finish();
}

}  // namespace mixwell
