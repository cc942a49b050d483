#include "multivariate/fit/trials.hpp"

#include <algorithm>

#include "base/threads.hpp"

namespace mixwell {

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

Summit climb(const Structure& structure, const Table& table, const Memberships& from, int steps) {
  return ascend(structure, table, {structure.start(table, from)}, 1e-9 * table.total, steps);
}

double bump_weight(const Structure& structure, size_t k) {
  return 1.5 * (structure.needed_count(k) + 1);
}

std::vector<Summit> without_one(const Structure& structure, const Table& table,
                                const Summit& summit) {
  const size_t count = structure.count_in(summit.theta);
  std::vector<Summit> smaller(count < 3 ? 0 : count);
  parallel_for(smaller.size(), [&](size_t k) {
    Vector theta = summit.theta;
    structure.remove(theta, k);
    smaller[k] = ascend(structure, table, {theta}, 0, 1);
  });
  rank(smaller, table.total);
  return smaller;
}

}  // namespace mixwell
