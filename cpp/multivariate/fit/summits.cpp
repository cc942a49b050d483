#include "multivariate/fit/summits.hpp"

#include <algorithm>
#include <set>

#include "base/threads.hpp"
#include "multivariate/fit/glance.hpp"
#include "multivariate/fit/proposals.hpp"
#include "multivariate/fit/trials.hpp"

namespace mixwell {
namespace {

constexpr size_t kSearchRows = 2048;  // from twice as many, the search takes a subsample
constexpr size_t kFinalists = 3;      // of its summits then climb on all the data
constexpr size_t kFaintRows = 32768;  // choose one more finalist
// The search tries more starts where passes are cheap: about this many nanoseconds over their cost.
constexpr double kBudget = 4e5, kMostEffort = 16;

bool has_steps(const Structure& structure) {
  return std::ranges::count(structure.freedoms, Freedom::stepped) > 0;
}

// Only where components are alike and smooth do their sizes and the height identify a summit.
bool is_plain(const Structure& structure, size_t count) {
  for (size_t k = 1; k < count; ++k) {
    if (!structure.interchangeable(0, k)) return false;
  }
  return !has_steps(structure);
}

class Search {
 public:
  Search(const Structure& structure, const Table& table, size_t count, size_t effort)
      : structure_(structure), table_(table), proposer_(table), effort_(effort), levels(count + 1) {
    levels[1].found = {climb(structure, table, {table.weights}, 200)};
    levels[1].collapsed = levels[1].found[0].pass.ending == Ending::collapsed ? 1 : 0;
    rank(levels[1].found, table.total);
    for (size_t k = 2; k <= count; ++k) grow(k, k == count ? effort_ : (effort_ + 1) / 2);
    for (size_t round = 0; count > 1 && round < count && rearrange(count); ++round) continue;
  }

 private:
  void grow(size_t count, size_t effort) {
    const std::vector<Memberships> parents = classes_of(levels[count - 1].found, 1 + effort / 6);
    std::vector<Proposal> proposals;
    for (const Memberships& parent : parents) {
      std::ranges::move(proposer_.splits(parent, 2 + 2 * effort / parents.size()),
                        back_inserter(proposals));
    }
    const double least = bump_weight(structure_, count - 1);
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
        proposals.empty()
            ? classes_of(without_one(structure_, table_, level.found[0]), 1 + effort_ / 3)
            : std::vector<Memberships>();
    for (const Memberships& parent : parents) {
      std::ranges::move(proposer_.splits(parent, 2 + effort_ / 4), back_inserter(proposals));
    }
    race(proposals, 1 + effort_ / 2, level);
    return level.found[0].score > before + 1e-6 * table_.total;
  }

  // The rows' shares at each of the first few summits.
  [[nodiscard]] std::vector<Memberships> classes_of(const std::vector<Summit>& summits,
                                                    size_t most) const {
    std::vector<Memberships> classes;
    for (size_t i = 0; i < std::min(summits.size(), most); ++i)
      classes.push_back(memberships(structure_, table_, summits[i].theta));
    return classes;
  }

  // Every start takes a few steps, and the best go on until `wanted` admissible summits are in.
  void race(const std::vector<Proposal>& proposals, size_t wanted, Summits& level) const {
    const double tolerance = 1e-9 * table_.total;
    std::vector<Summit> field(proposals.size());
    parallel_for(field.size(), [&](size_t i) {
      field[i].theta = structure_.start(table_, proposals[i]());
      if (!field[i].theta.empty()) field[i].pass = structure_.evaluate(table_, field[i].theta);
    });
    std::set<double> heights;  // many proposals share the rows out alike
    std::erase_if(field, [&](const Summit& start) {
      return start.is_alive() && !heights.insert(floor(start.pass.value / tolerance)).second;
    });
    parallel_for(field.size(), [&](size_t i) {
      field[i] = ascend(structure_, table_, std::move(field[i]), tolerance, kTrialSteps);
    });
    const auto count_ending = [&](const Summit& summit) {
      if (summit.pass.ending == Ending::impossible) return;
      ++(summit.pass.ending == Ending::collapsed ? level.collapsed : level.otherwise);
    };
    for (const Summit& summit : field) {
      if (!summit.is_alive()) count_ending(summit);
    }
    rank(field, table_.total);
    const bool plain = is_plain(structure_, levels.size() - 1);
    for (size_t first = 0; wanted > 0 && first < field.size();) {
      const std::span heat =
          std::span(field).subspan(first, std::min({wanted, field.size() - first, 2 + first / 2}));
      parallel_for(heat.size(), [&](size_t i) {
        heat[i] = ascend(structure_, table_, std::move(heat[i]), tolerance,
                         20 + 10 * static_cast<int>(effort_),
                         std::span(level.found).first(plain ? level.found.size() : 0));
      });
      first += heat.size();
      for (Summit& summit : heat) {
        count_ending(summit);
        wanted -= summit.admissible ? 1 : 0;
        level.found.push_back(std::move(summit));
      }
      rank(level.found, table_.total);
    }
  }

  const Structure& structure_;
  const Table& table_;
  const Proposer proposer_;
  size_t effort_;

 public:
  std::vector<Summits> levels;  // by the number of components
};

// Short searches come first, since a long one costs several times as much.
std::vector<Summits> search_levels(const Structure& structure, const Table& table, size_t count) {
  const double cost = structure.row_cost * static_cast<double>((table.size() + 200) * count);
  const auto effort = static_cast<size_t>(min(max(kBudget / cost, 1.0), kMostEffort));
  if (count > 1 && is_plain(structure, count)) {
    std::vector<Summits> levels = glance(structure, table, count);
    if (is_clear_cut(structure, table, levels, false)) return levels;
    if (effort > 2 && structure.freedoms.empty()) {  // for products this rarely pays
      levels = Search(structure, table, count, 1).levels;
      if (is_clear_cut(structure, table, levels, true)) return levels;
    }
  }
  return Search(structure, table, count, effort).levels;
}

// Whether the last component gained no more on a subsample than sampling could give it.
bool is_faint(const std::vector<Summits>& levels, double thinning) {
  const std::vector<Summit>&all = levels.back().found, &fewer = levels[levels.size() - 2].found;
  return !all.empty() && !fewer.empty() && all[0].score < fewer[0].score + kClearGain * thinning;
}

Vector faint_start(const Structure& structure, const Table& table, const Summit& parent) {
  const Table sample = table.subsample(kFaintRows);
  const Memberships classes = memberships(structure, sample, parent.theta);
  return structure.start(sample, Proposer(sample).faint_split(classes));
}

}  // namespace

Summit polish(const Structure& structure, const Table& table, Summit from, int iterations,
              std::span<const Summit> known) {
  const double tolerance = 1e-12 * min(table.total, 1e6);
  Summit summit = ascend(structure, table, {std::move(from.theta)}, tolerance, iterations, known);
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
  if (table.size() > 2 * rows && !structure.needs_all_rows && (count > 1 || !has_steps(structure)))
    sample = table.subsample(rows);
  std::vector<Summits> levels = search_levels(structure, sample ? *sample : table, count);
  // Sampling can turn near ties into a collapse.
  if (sample && count == 1 && levels[1].found.empty()) {
    sample.reset();
    levels = search_levels(structure, table, count);
  }

  // Sampling noise, and steps not yet searched, leave the order of close summits in doubt.
  const double doubt = sample ? 8 * sample->thinning : has_steps(structure) ? kInf : 0.01;
  Summits result{{}, levels[count].collapsed, levels[count].otherwise};
  // Clusters that overlap closely can hide in a subsample's noise, so more rows get a say.
  const Vector cut = sample && count > 1 && is_faint(levels, sample->thinning)
                         ? faint_start(structure, table, levels[count - 1].found[0])
                         : Vector();
  std::optional<Summit> best;
  double best_in_search = -kInf;
  for (size_t k = count; k > 0; --k) {
    std::vector<Summit>& found = levels[k].found;
    if (found.empty() ||
        (best && found[0].score < best_in_search - min(doubt, sample ? doubt : 5.0)))
      continue;
    const double leading = found[0].score;
    size_t polished = 0;
    const auto finish = [&](Vector theta) {
      return polish(structure, table, {std::move(theta)}, iterations,
                    {found.data(), is_plain(structure, k) ? polished : 0});
    };
    for (bool settled = false; polished < found.size() && found[polished].admissible; ++polished) {
      if (settled && (polished >= kFinalists || found[polished].score < leading - doubt)) break;
      found[polished] = finish(std::move(found[polished].theta));
      settled |= found[polished].admissible;
    }
    if (sample) found.resize(polished);  // the others' heights are those of the subsample
    if (Summit more = k == count && !cut.empty() ? finish(cut) : Summit();
        more.pass.ending == Ending::reached)
      found.push_back(std::move(more));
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
