#include "fit/stage.hpp"

#include <algorithm>
#include <utility>

#include "fit/boundary.hpp"
#include "fit/rule.hpp"
#include "fit/steps.hpp"

namespace mixwell {
namespace {

constexpr size_t kCoarseRows = 40;  // for each component, on which broad starts first climb
constexpr size_t kScattered = 10;   // starts for each component that is put back
constexpr double kContested = 12;   // in log-likelihood
constexpr double kHope = 3;         // a start foretold to fall short by more than this is skipped

Estimate equal_weights(const Model& model) { return {std::vector<Estimate::Part>(model.size())}; }

}  // namespace

Stage::Stage(Climber& climber, int iterations)
    : model_(climber.likelihood.model),
      data_(climber.likelihood.data),
      climber_(climber),
      iterations_(iterations) {}

void Stage::add_boundary(size_t removed, const Model& smaller, const SearchResult& fits) {
  // A density at the rows of a point mass is no rival to it: the two are in different units.
  const Component* part = removed < model_.size() ? &model_.components[removed] : nullptr;
  const double atom = !part ? 0 : part->is_point_mass() ? part->held[0] : kNaN;
  const Rows* exact = data_.exact();
  if (!model_.is_counts() && exact && exact->x[rank_in(exact->x, atom)] == atom) return;
  for (const Peak& peak : fits.peaks) smaller_values_.push_back(peak.value);
  if (fits.peaks.empty() || !fits.peaks[0].admissible) return;
  if (auto peak = embed(model_, {smaller, fits.peaks[0], removed}, data_)) keep(std::move(*peak));
}

void Stage::climb_from(std::optional<Estimate> start, Effort effort) {
  if (start) return record(climb(climber_, std::move(*start), effort, result_.peaks), true);
  ++result_.tied;
}

// A shape can lead the first start astray, above all where that had to guess at censored rows.
void Stage::try_single() {
  const auto start_of = [&](const Model& model) {
    return partition_start(model, data_, equal_weights(model), false);
  };
  climb_from(start_of(model_), model_.zero_inflated ? kExplore : kRefine);
  const Component& component = model_.components[0];
  const bool guessed = data_.groups().size() > 1 || !data_.exact();
  for (int j = 0; j < component.family->size; ++j) {
    if (component.parameter(j).role != Role::tilt || !component.is_free(j)) continue;
    for (const double tilt : {0.0, -0.4, 0.4}) {
      const Peak* best = result_.peaks.empty() ? nullptr : result_.peaks.data();
      if (!guessed && best && best->admissible && best->outcome == Outcome::maximum) return;
      if (auto start = start_of(model_.holding(model_.index_of(0, j), tilt)))
        climb_from(std::move(start), kExplore);
    }
  }
}

void Stage::try_partitions() {
  const auto like_first = [&](const Component& c) {
    return c.interchangeable_with(model_.components[0]);
  };
  std::vector<std::optional<Estimate>> starts{
      partition_start(model_, data_, equal_weights(model_), false)};
  if (!std::ranges::all_of(model_.components, like_first))
    starts.push_back(partition_start(model_, data_, equal_weights(model_), true));
  explore(std::move(starts), {});
}

void Stage::try_splits(const Insertions& insertions, Splits which) {
  std::vector<std::optional<Estimate>> starts = insertions.splits(which);
  if (model_.size() > 2 || model_.has_stepped_parameters())
    starts.push_back(insertions.background());
  explore(std::move(starts), insertions.allocation());
}

void Stage::try_bumps(const Insertions& insertions, double parent_score, bool thorough) {
  if (model_.is_competing()) return;
  const double hope = kHope + 0.3 * (best_score() - parent_score);
  for (auto& [start, gain] : insertions.bumps(thorough, best_score() - parent_score - hope)) {
    if (parent_score + gain > best_score() - hope)
      record(climb(climber_, std::move(start), kExplore, result_.peaks), false);
  }
}

void Stage::try_swaps() {
  for (size_t a = 0; model_.size() > 2 && !model_.is_competing() && a < model_.size(); ++a) {
    for (size_t b = 0; b < a && !result_.peaks.empty(); ++b) {
      if (model_.components[a].interchangeable_with(model_.components[b])) continue;
      auto start = swapped_start(model_, result_.peaks[0].estimate, data_.typical(), a, b);
      if (start) record(climb(climber_, std::move(*start), kExplore, result_.peaks), false);
    }
  }
}

void Stage::try_replacements() {
  std::vector<double> tried;
  const int rounds = model_.size() > 6 ? 1 : data_.row_count() > 150 ? 4 : 8;
  for (int round = 0; round < rounds; ++round) {
    const auto next = std::ranges::find_if(result_.peaks, [&](const Peak& peak) {
      return peak.outcome != Outcome::reduced && std::ranges::count(tried, peak.value) == 0;
    });
    if (next == result_.peaks.end() || next->score < best_score() - kHope) return;
    const Estimate leader(next->estimate);  // NOLINT(performance-*): the peaks are about to move
    tried.push_back(next->value);
    for (size_t k = 0; k < model_.size(); ++k) {
      const Model smaller = model_.without(k);
      const Estimate rest = smaller.remainder(leader, k);
      const Insertions insertions(model_, k, smaller, rest, data_);
      try_splits(insertions);
      explore(insertions.scattered(kScattered * (tried.size() * model_.size() + k), kScattered),
              insertions.allocation());
      try_bumps(insertions, best_score(), false);
    }
    try_swaps();
  }
}

// Every start must have led to it. In simulations, nested starts then found a better peak for
// about one sample in a thousand.
bool Stage::is_clear_cut() const {
  const std::vector<Peak>& peaks = result_.peaks;
  if (peaks.size() != 2 || result_.tied + result_.lost + result_.unfinished > 0) return false;
  const Peak &best = peaks[0], &single = peaks[1];
  return best.outcome == Outcome::maximum && single.outcome == Outcome::reduced &&
         best.score > single.score + 8 && best.doubt < 0.1 * data_.total &&
         std::ranges::all_of(
             best.shares,
             [&](const Surface::Share& share) {
               return share.distinct() >= 10 && share.count > 0.2 * data_.total;
             });
}

bool Stage::is_contested() const {
  return std::ranges::any_of(result_.peaks, [&](const Peak& peak) {
    return peak.outcome == Outcome::reduced && peak.score > best_score() - kContested;
  });
}

SearchResult Stage::finish() && {
  if (!model_.has_stepped_parameters()) return std::move(result_);
  std::vector<Peak> peaks = std::exchange(result_.peaks, {});
  std::ranges::stable_sort(peaks, std::greater{}, &Peak::value);
  for (size_t i = 0, searched = 0; i < peaks.size(); ++i) {
    if (peaks[i].outcome == Outcome::reduced) {
      keep(std::move(peaks[i]));
    } else if (searched++ < (data_.row_count() < 1000 ? 12 : 3)) {
      search_steps(climber_, peaks[i],
                   (searched <= 2 ? 5000UL : 800UL) * (model_.is_counts() ? 5 : 1));
      record(std::move(peaks[i]), false);
    }
  }
  return std::move(result_);
}

// Climbs first on merged rows, and on all of them only from the distinct peaks that have hope.
void Stage::explore(std::vector<std::optional<Estimate>> starts, const Allocation& allocation) {
  const size_t rows = kCoarseRows * model_.size();
  if (data_.row_count() < 3 * rows || model_.is_counts() || model_.has_point_masses()) {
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
      climb_from(peak.outcome == Outcome::unfinished ? std::move(peak.estimate) : std::move(start),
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

Peak Stage::climb(Climber& climber, Estimate start, Effort effort,
                  std::span<const Peak> known) const {
  effort.iterations = iterations_;
  return climber.climb(std::move(start), effort, known);
}

void Stage::record(Peak peak, bool broad) {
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

void Stage::keep(Peak peak) {
  result_.peaks.push_back(std::move(peak));
  rank(result_.peaks);
}

double Stage::best_score() const {
  return result_.peaks.empty() || !result_.peaks[0].admissible ? -1e300 : result_.peaks[0].score;
}

}  // namespace mixwell
