#include "multivariate/fit/glance.hpp"

#include <algorithm>
#include <atomic>

#include "base/threads.hpp"
#include "multivariate/fit/proposals.hpp"
#include "multivariate/fit/trials.hpp"

namespace mixwell {
namespace {

// Components that share many rows can be arranged in other ways, and one with few rows for its
// parameters holds on to whichever it started with.
bool may_have_rivals(const Structure& structure, const Table& table, const Summit& summit) {
  return summit.pass.doubt > 0.08 * table.total ||
         std::ranges::any_of(summit.pass.shares, [&](const Surface::Share& share) {
           return share.count < 2 * structure.own_parameters(0);
         });
}

// What a further component gains, from the likeliest cuts of the classes or from the remotest rows.
double gain_by_more(const Structure& structure, const Table& table, const Memberships& classes,
                    double before) {
  const Proposer proposer(table);
  std::vector<Proposal> proposals = proposer.splits(classes, classes.size());
  proposals.emplace_back([&] { return proposer.bump(classes, bump_weight(structure, 0), 0); });
  double best = before;
  for (const Proposal& proposal : proposals)
    best = max(best, climb(structure, table, proposal(), kTrialSteps).pass.value);
  return best - before;
}

// The same for component k on its own rows, which costs far less.
double gain_within(const Structure& structure, const Table& own, Vector theta, size_t k) {
  if (own.size() == 0) return kInf;
  for (size_t l = structure.count_in(theta); l-- > 0;) {
    if (l != k) structure.remove(theta, l);
  }
  return gain_by_more(structure, own, {own.weights}, structure.evaluate(own, theta).value);
}

}  // namespace

std::vector<Summits> glance(const Structure& structure, const Table& table, size_t count) {
  const Proposer proposer(table);
  std::vector<Summits> levels(count + 1);
  Summit summit = climb(structure, table, {table.weights}, 0);
  for (size_t k = 1; summit.admissible; ++k) {
    if (k == count && may_have_rivals(structure, table, summit)) break;
    const Summit& last = levels[k].found.emplace_back(std::move(summit));
    if (k == count) break;
    const Memberships parent = memberships(structure, table, last.theta);
    summit = climb(structure, table, proposer.splits(parent, 1)[0](),
                   k + 1 < count ? 2 * kTrialSteps : 30);
    if (summit.score < last.score + kClearGain * table.thinning) break;
  }
  return levels;
}

bool is_clear_cut(const Structure& structure, const Table& table,
                  const std::vector<Summits>& levels, bool searched) {
  const std::vector<Summit>&all = levels.back().found, &fewer = levels[levels.size() - 2].found;
  if (all.empty() || fewer.empty() || !all[0].admissible || !fewer[0].admissible) return false;
  const Summit& best = all[0];
  double rival = fewer[0].score;
  for (const Summit& summit : without_one(structure, table, best)) rival = max(rival, summit.score);
  const double loss = best.score - rival;
  // Apart, the classes also gain by covariances of their own. A poor shared one has rivals, but
  // only a glance would have missed those.
  const bool together = searched && structure.shared_parameters() > 0;
  const double chance = table.thinning * (10 + structure.own_parameters(0) +
                                          (together ? 0 : structure.shared_parameters()));
  // A shared covariance can take in two clusters, which frees a component for the outliers of both.
  const bool wary = may_have_rivals(structure, table, best) || structure.shared_parameters() > 0;
  const double most = min(wary ? loss / 6 : (loss - kClearGain * table.thinning) / 2, chance);
  if (!(most > 0) || (wary && loss < 3 * chance)) return false;
  const Memberships classes = memberships(structure, table, best.theta);
  if (together) return gain_by_more(structure, table, classes, best.pass.value) < most;
  std::atomic<bool> clear = true;
  parallel_for(classes.size(), [&](size_t k) {
    if (clear && !(gain_within(structure, table.part(classes[k]), best.theta, k) < most))
      clear = false;
  });
  return clear;
}

}  // namespace mixwell
