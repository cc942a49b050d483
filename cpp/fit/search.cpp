#include "fit/search.hpp"

#include <algorithm>
#include <map>

#include "fit/stage.hpp"

namespace mixwell {
namespace {

constexpr size_t kParents = 3;  // the fits with a component less that seed starts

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
    Climber climber(model, data_);
    return solve(climber, members);
  }

  SearchResult solve(Climber& climber, const std::vector<size_t>& members) {
    const Model& model = climber.likelihood.model;
    Stage stage(climber, iterations_);
    add_plain_boundary(model, stage,
                       [&](const Model& plain) { return plain_search().solve(plain, members); });
    std::vector<std::pair<size_t, const Smaller*>> smaller;
    for (const size_t k : removable(model)) {
      smaller.emplace_back(k, &without(model, members, k));
      stage.add_boundary(k, smaller.back().second->model, smaller.back().second->result);
    }
    // With two components the splits of one include the partitions.
    const auto failed = [](const auto& entry) { return entry.second->result.peaks.empty(); };
    if (model.size() == 1) stage.try_single();
    if (model.size() > 2 || std::ranges::any_of(smaller, failed)) stage.try_partitions();
    // Nested starts are slow to climb. A larger search needs the lesser peaks that they lead to.
    const bool is_pair = whole_size_ == 2 && model.kind == Model::Kind::mixture &&
                         !model.is_counts() && !model.has_stepped_parameters();
    std::vector<std::pair<Insertions, double>> seeds;
    for (const auto& [k, fit] : smaller) {
      const std::vector<Peak>& parents = fit->result.peaks;
      for (size_t i = 0; i < std::min(parents.size(), model.size() > 8 ? 1 : kParents); ++i) {
        if (i > 0 && (parents[i].outcome == Outcome::reduced || !parents[i].admissible)) continue;
        seeds.emplace_back(Insertions(model, k, fit->model, parents[i].estimate, data_),
                           parents[i].score);
        stage.try_splits(seeds.back().first, is_pair ? Splits::side_by_side : Splits::all);
      }
    }
    if (is_pair && !stage.is_clear_cut()) {
      for (const auto& [insertions, score] : seeds) stage.try_splits(insertions, Splits::nested);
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

SearchResult search(Climber& climber, int iterations) {
  std::vector<size_t> members(climber.likelihood.model.size());
  for (size_t k = 0; k < members.size(); ++k) members[k] = k;
  return Search(climber.likelihood.data, iterations, members.size()).solve(climber, members);
}

SearchResult search_from(const Model& model, const Dataset& data, Estimate start, int iterations) {
  Climber climber(model, data);
  Stage stage(climber, iterations);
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
      stage.add_boundary(k, smaller,
                         search_from(smaller, data, smaller.remainder(rest, k), iterations));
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
