#include "multivariate/fit/summits.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "multivariate/fit/proposals.hpp"

namespace mixwell {
namespace {

constexpr size_t kSearchRows = 2048;  // from twice as many, the search takes a subsample
constexpr size_t kFinalists = 3;      // of its summits then climb on all the data
constexpr int kTrialSteps = 4;
// The search tries more starts where passes are cheap: about this many nanoseconds over their cost.
constexpr double kBudget = 4e5, kMostEffort = 16;

// Puts the preferred summit first, and drops the dead and the repeated.
void rank(std::vector<Summit>& summits, double total) {
  std::erase_if(summits, [](const Summit& summit) { return !summit.is_alive(); });
  std::ranges::stable_sort(summits, std::greater{}, [](const Summit& summit) {
    return std::pair{summit.admissible, summit.score};
  });
  std::vector<Summit> distinct;
  for (Summit& summit : summits) {
    const auto is_same = [&](const Summit& other) {
      return abs(other.pass.value - summit.pass.value) < 1e-7 * total;
    };
    if (std::ranges::none_of(distinct, is_same)) distinct.push_back(std::move(summit));
  }
  summits = std::move(distinct);
}

class Search {
 public:
  Search(const Structure& structure, const Table& table, size_t count, size_t effort)
      : structure_(structure), table_(table), proposer_(table), effort_(effort), levels(count + 1) {
    levels[1].found = {ascend(structure, table, {structure.start(table, {table.weights})},
                              1e-9 * table.total, 200)};
    levels[1].collapsed = levels[1].found[0].pass.ending == Ending::collapsed ? 1 : 0;
    rank(levels[1].found, table.total);
    for (size_t k = 2; k <= count; ++k) grow(k, k == count ? effort_ : (effort_ + 1) / 2);
    for (size_t round = 0; count > 1 && round < count && rearrange(count); ++round) continue;
  }

  // Whether the last component gained far more than chance would, and a further one would not.
  // The data then have just that many clusters, and more starts would only find them again.
  [[nodiscard]] bool is_clear_cut() const {
    const size_t count = levels.size() - 1;
    const std::vector<Summit>&all = levels[count].found, &fewer = levels[count - 1].found;
    if (all.empty() || fewer.empty() || !all[0].admissible || !fewer[0].admissible) return false;
    const double gain = all[0].score - fewer[0].score;
    const double chance = table_.thinning * (10 + structure_.own_parameters(0));
    if (gain < 3 * chance) return false;
    const Memberships best = memberships(structure_, table_, all[0].theta);
    std::vector<Proposal> proposals = proposer_.splits(best, count);
    proposals.emplace_back(
        [&] { return proposer_.bump(best, 1.5 * (structure_.needed_count(0) + 1), 0); });
    return std::ranges::none_of(trials(proposals), [&](const Summit& more) {
      return more.pass.value - all[0].pass.value > min(gain / 6, chance);
    });
  }

 private:
  [[nodiscard]] std::vector<Summit> trials(const std::vector<Proposal>& proposals) const {
    std::vector<Summit> field(proposals.size());
    parallel_for(field.size(), [&](size_t i) {
      field[i] = ascend(structure_, table_, {structure_.start(table_, proposals[i]())},
                        1e-9 * table_.total, kTrialSteps);
    });
    return field;
  }

  void grow(size_t count, size_t effort) {
    const std::vector<Summit>& smaller = levels[count - 1].found;
    std::vector<Memberships> parents;
    for (size_t i = 0; i < std::min(smaller.size(), 1 + effort / 6); ++i) {
      parents.push_back(memberships(structure_, table_, smaller[i].theta));
    }
    std::vector<Proposal> proposals;
    for (const Memberships& parent : parents) {
      std::ranges::move(proposer_.splits(parent, 2 + 2 * effort / parents.size()),
                        back_inserter(proposals));
    }
    const double least = 1.5 * (structure_.needed_count(count - 1) + 1);
    for (size_t attempt = 0; attempt < 2 * effort; ++attempt) {
      proposals.emplace_back([&, attempt] { return proposer_.scatter(count, attempt); });
      if (parents.empty()) continue;
      proposals.emplace_back([&, attempt] {
        return proposer_.bump(parents[attempt / 2 % parents.size()], least, attempt);
      });
    }
    race(proposals, 2 * effort, levels[count]);
  }

  // Moves the best summit's components about: a split for each one that is given up, and an
  // exchange of rows between each unlike pair. True if that led higher.
  bool rearrange(size_t count) {
    Summits& level = levels[count];
    if (level.found.empty()) return false;
    const double before = level.found[0].score;
    const Memberships best = memberships(structure_, table_, level.found[0].theta);
    std::vector<Proposal> proposals;
    for (size_t k = 0; k < count; ++k) {
      for (size_t l = 0; l < k && proposals.size() < 10 * effort_; ++l) {
        if (structure_.interchangeable(k, l)) continue;
        proposals.emplace_back([&best, k, l] {
          Memberships members = best;
          std::swap(members[k], members[l]);
          return members;
        });
      }
    }
    const std::vector<Memberships> parents =
        proposals.empty() ? without_one(level.found[0]) : std::vector<Memberships>();
    for (const Memberships& parent : parents) {
      std::ranges::move(proposer_.splits(parent, 2 + effort_ / 4), back_inserter(proposals));
    }
    race(proposals, 1 + effort_ / 2, level);
    return level.found[0].score > before + 1e-6 * table_.total;
  }

  // The rows' shares when a component is left out, for the few that are missed least.
  [[nodiscard]] std::vector<Memberships> without_one(const Summit& summit) const {
    const size_t count = structure_.count_in(summit.theta);
    if (count < 3) return {};
    std::vector<Summit> smaller(count);
    parallel_for(count, [&](size_t k) {
      Vector theta = summit.theta;
      structure_.remove(theta, k);
      smaller[k] = ascend(structure_, table_, {theta}, 0, 1);
    });
    rank(smaller, table_.total);
    std::vector<Memberships> parents;
    for (size_t i = 0; i < std::min(smaller.size(), 1 + effort_ / 3); ++i) {
      parents.push_back(memberships(structure_, table_, smaller[i].theta));
    }
    return parents;
  }

  // Every start takes a few steps, and the best go on until `wanted` admissible summits are in.
  void race(const std::vector<Proposal>& proposals, size_t wanted, Summits& level) const {
    const double tolerance = 1e-9 * table_.total;
    std::vector<Summit> field = trials(proposals);
    const auto count_ending = [&](const Summit& summit) {
      if (summit.pass.ending == Ending::impossible) return;
      ++(summit.pass.ending == Ending::collapsed ? level.collapsed : level.otherwise);
    };
    for (const Summit& summit : field) {
      if (!summit.is_alive()) count_ending(summit);
    }
    rank(field, table_.total);
    for (size_t first = 0; wanted > 0 && first < field.size();) {
      const std::span heat =
          std::span(field).subspan(first, std::min(wanted, field.size() - first));
      parallel_for(heat.size(), [&](size_t i) {
        heat[i] = ascend(structure_, table_, std::move(heat[i]), tolerance,
                         20 + 10 * static_cast<int>(effort_));
      });
      first += heat.size();
      for (Summit& summit : heat) {
        count_ending(summit);
        wanted -= summit.admissible ? 1 : 0;
        level.found.push_back(std::move(summit));
      }
    }
    rank(level.found, table_.total);
  }

  const Structure& structure_;
  const Table& table_;
  const Proposer proposer_;
  size_t effort_;

 public:
  std::vector<Summits> levels;  // by the number of components
};

// A short search comes first for normals, where a long one would cost several times as much.
std::vector<Summits> search_levels(const Structure& structure, const Table& table, size_t count) {
  const double cost = structure.row_cost * static_cast<double>((table.size() + 200) * count);
  const auto effort = static_cast<size_t>(min(max(kBudget / cost, 1.0), kMostEffort));
  if (count > 1 && effort > 2 && structure.freedoms.empty()) {
    if (Search quick(structure, table, count, 1); quick.is_clear_cut())
      return std::move(quick.levels);
  }
  return Search(structure, table, count, effort).levels;
}

}  // namespace

Summit polish(const Structure& structure, const Table& table, Summit from, int iterations) {
  const double tolerance = 1e-12 * min(table.total, 1e6);
  Summit summit = ascend(structure, table, {std::move(from.theta)}, tolerance, iterations);
  const double before = summit.pass.value;
  structure.search_steps(table, summit);
  if (summit.pass.value == before) return summit;
  return ascend(structure, table, {std::move(summit.theta)}, tolerance, iterations);
}

Summits search_summits(const Structure& structure, const Table& table, size_t count,
                       int iterations) {
  const size_t rows =
      std::max(kSearchRows, 15 * count * static_cast<size_t>(structure.needed_count(0) / 3 + 1));
  std::optional<Table> sample;
  if (count > 1 && table.size() > 2 * rows && !structure.needs_all_rows)
    sample = table.subsample(rows);
  std::vector<Summits> levels = search_levels(structure, sample ? *sample : table, count);

  // Sampling noise, and steps not yet searched, leave the order of close summits in doubt.
  const bool has_steps = std::ranges::count(structure.freedoms, Freedom::stepped) > 0;
  const double doubt = sample ? 8 * sample->thinning : has_steps ? kInf : 0.01;
  Summits result{{}, levels[count].collapsed, levels[count].otherwise};
  std::optional<Summit> best;
  double best_in_search = -kInf;
  for (size_t k = count; k > 0; --k) {
    std::vector<Summit>& found = levels[k].found;
    if (found.empty() ||
        (best && found[0].score < best_in_search - min(doubt, sample ? doubt : 5.0)))
      continue;
    const double leading = found[0].score;
    size_t polished = 0;
    for (bool settled = false; polished < found.size() && found[polished].admissible; ++polished) {
      if (settled && (polished >= kFinalists || found[polished].score < leading - doubt)) break;
      found[polished] = polish(structure, table, std::move(found[polished]), iterations);
      settled |= found[polished].admissible;
    }
    if (sample) found.resize(polished);  // the others' heights are those of the subsample
    rank(found, table.total);
    // A component more must gain something, or it only stands in for a boundary.
    if (!found.empty() && found[0].admissible &&
        (!best || found[0].score > best->score - 1e-6 * min(table.total, 1e3))) {
      best = found[0], best_in_search = leading;
    }
  }
  if (!best) return result;
  result.found = std::move(levels[count].found);
  if (structure.count_in(best->theta) < count) result.found.insert(result.found.begin(), *best);
  return result;
}

}  // namespace mixwell
