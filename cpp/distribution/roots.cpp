#include "distribution/roots.hpp"

#include <numeric>

namespace mixwell {
namespace {

struct Search {
  Root* root;
  double reach;  // the next stride into an unbounded side
  double growth = 2, log_p = 0, residual = kInf;
  int splits = 0;

  // A point inside the bracket, or its upper end if there is none.
  double split() {
    const double low = root->low, high = root->high;
    if (low == -kInf || high == kInf) {
      const double x = high == kInf ? min(max(low + reach, next_up(low)), kHuge)
                                    : max(min(high - reach, next_down(high)), -kHuge);
      reach *= growth, growth *= ++splits > 2 ? growth : 1;
      return x > low ? x : high;
    }
    // Plain halving suits a bracket around zero; counting doubles suits one of many magnitudes.
    const double x = ++splits % 3 == 0 ? middle_double(low, high) : low / 2 + high / 2;
    return x > low ? x : high;
  }
};

std::vector<Search> begin_searches(const Distribution& law, Bulk bulk, bool upper,
                                   std::span<Root> roots) {
  const auto [lowest, highest] = law.support;
  std::vector<Search> searches;
  searches.reserve(roots.size());
  for (Root& root : roots) {
    if (is_nan(root.x)) {
      root.x = bulk.centre + (upper ? -1 : 1) * probit(root.p) * bulk.spread;
      if (root.x <= lowest) root.x = lowest + (bulk.centre - lowest) / 4;
      if (root.x >= highest) root.x = highest - (highest - bulk.centre) / 4;
      root.x = min(max(root.x, -kHuge), kHuge);
    }
    searches.push_back({&root, max(kTiny, bulk.spread)});  // a law that overflows has a NaN spread
  }
  return searches;
}

// Evaluates the unfinished searches together until advance(search, index) ends each of them.
void run(std::vector<Search>& searches, auto evaluate, auto advance) {
  Block x;
  for (int round = 0; !searches.empty(); ++round) {
    // Bisection needs a few hundred.
    require(round < 20'000,
            "a quantile of this law lies beyond double precision; rescale the variable");
    for (size_t i = 0; i < searches.size(); ++i) x[i] = searches[i].root->x;
    evaluate(Points(x.data(), searches.size()));
    size_t kept = 0;
    for (size_t i = 0; i < searches.size(); ++i) {
      if (advance(searches[i], i)) searches[kept++] = searches[i];
    }
    searches.resize(kept);
  }
}

// A Newton step taken in the log of the distance from `origin`, in which a power law is a line.
double step_from(double origin, double x, double step) {
  const double distance = x - origin, change = step / distance;
  if (!is_finite(distance) || !is_finite(change)) return x + step;
  return change < -0.5 ? origin + distance * exp(change) : x + distance * expm1(change);
}

}  // namespace

double middle_double(double low, double high) {
  const auto rank = [](double x) {
    const auto size = static_cast<std::int64_t>(to_bits(abs(x)));
    return x < 0 ? -size : size;
  };
  const std::int64_t middle = std::midpoint(rank(low), rank(high));
  return middle < 0 ? -from_bits(static_cast<uint64_t>(-middle))
                    : from_bits(static_cast<uint64_t>(middle));
}

void find_roots(const Distribution& law, Bulk bulk, bool upper, std::span<Root> roots) {
  std::vector<Search> searches = begin_searches(law, bulk, upper, roots);
  for (Search& search : searches) {
    Root& root = *search.root;
    search.log_p = log(root.p);
    root.low = max(root.low, law.support.lower), root.high = min(root.high, law.support.upper);
    if (!(root.x > root.low && root.x <= root.high)) root.x = search.split();
  }
  const double end = upper ? law.support.upper : law.support.lower;
  const bool heavy = (upper ? law.tail_orders.upper : law.tail_orders.lower) < kInf;
  Block log_tail, reach;  // reach is the tail over the density: the inverse of the slope
  const auto evaluate = [&](Points x) {
    law.tail({upper, true}, x, log_tail.data());
    law.density(x, reach.data(), true);
    for (size_t i = 0; i < x.size(); ++i) reach[i] = log_tail[i] - reach[i];
    kernels().exp(reach.data(), reach.data(), x.size());
  };
  run(searches, evaluate, [&](Search& search, size_t i) {
    auto& [p, low, high, x] = *search.root;
    const double residual = upper ? search.log_p - log_tail[i] : log_tail[i] - search.log_p;
    if (is_nan(residual)) return x = kNaN, false;
    (residual >= 0 ? high : low) = x;
    if (next_up(low) >= high) return x = high, false;
    const bool far_out = heavy && (upper ? x - bulk.centre : bulk.centre - x) > bulk.spread;
    double next = step_from(far_out ? bulk.centre : end, x, -residual * reach[i]);
    if (reach[i] > 0 && next >= low && next <= high && is_finite(next) &&
        (abs(residual) <= 1e-11 * (1 - search.log_p) || (next == x && abs(residual) < 0.5))) {
      return x = next, false;
    }
    if (next == low) next = next_up(low);
    if (next == high) next = next_down(high);
    const bool progress = abs(residual) < 0.7 * search.residual && next > low && next < high;
    search.residual = progress ? abs(residual) : kInf;
    x = progress ? next : search.split();
    return true;
  });
}

void find_atoms(const Distribution& law, Bulk bulk, bool upper, std::span<Root> roots) {
  // Moves to an atom inside the bracket, near `target`; false if there is none.
  const auto settle = [&](Root& root, double target) {
    root.x = law.previous_atom(min(target, next_down(root.high)));
    if (root.x <= root.low) root.x = law.next_atom(next_up(max(target, root.low)));
    if (root.x > root.low && root.x < root.high) return true;
    root.x = root.high;
    return false;
  };
  std::vector<Search> searches = begin_searches(law, bulk, upper, roots);
  std::erase_if(searches, [&](Search& search) {
    search.reach = max(search.reach / 8, law.atom_spacing);
    return !settle(*search.root, search.root->x);
  });
  Block tail;
  run(
      searches, [&](Points x) { law.tail({upper}, x, tail.data()); },
      [&](Search& search, size_t i) {
        Root& root = *search.root;
        ((upper ? tail[i] <= root.p : tail[i] >= root.p) ? root.high : root.low) = root.x;
        return settle(root, search.split());
      });
}

}  // namespace mixwell
