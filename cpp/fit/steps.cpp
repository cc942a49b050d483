#include "fit/steps.hpp"

#include <algorithm>
#include <numeric>

#include "fit/rule.hpp"
#include "fit/starts.hpp"
#include "math/boost.hpp"
// The settings above come first.
#include <boost/math/tools/minima.hpp>

namespace mixwell {
namespace {

// One direction of search. Each step of a shift is followed by a search over its family's `count`,
// since the two trade off along a narrow ridge.
struct Move {
  size_t component;
  int parameter, count = -1;
};

class StepSearch {
 public:
  StepSearch(Climber& climber, Peak& peak, size_t passes)
      : climber_(climber),
        model_(climber.likelihood.model),
        data_(climber.likelihood.data),
        peak_(peak),
        last_pass_(climber.likelihood.passes + passes) {
    for (const Rows& rows : data_.groups()) {
      if (rows.truncation) continue;
      places_.insert(places_.end(), rows.x.begin(), rows.x.end());
      places_.insert(places_.end(), rows.upper.begin(), rows.upper.end());
      censored_ |= rows.kind != RowKind::exact;
    }
    if (data_.groups().size() > 1 || !data_.exact()) std::ranges::sort(places_);
    places_.erase(std::unique(places_.begin(), places_.end()), places_.end());
    if (model_.size() == 1) return;
    gaps_.resize(places_.size() - 1);
    std::iota(gaps_.begin(), gaps_.end(), 0);
    std::ranges::stable_sort(gaps_, std::greater{},
                             [&](size_t i) { return places_[i + 1] - places_[i]; });
    gaps_.resize(std::min<size_t>(gaps_.size(), 16));
  }

  void run() {
    if (censored_) std::ranges::for_each(moves(), [&](const Move& move) { try_beyond(move); });
    for (int round = 0, improved = 1; improved > 0 && round < 200; ++round) {
      improved = 0;
      for (const Move& move : moves()) improved += follow(move) ? 1 : 0;
    }
    double before = -kInf;
    for (int round = 0;
         censored_ && !model_.is_counts() && peak_.score > before + 1e-9 && round < 100; ++round) {
      before = peak_.score;
      for (const Move& move : moves()) place_between(move);
    }
  }

 private:
  [[nodiscard]] std::vector<Move> moves() const {
    std::vector<Move> all;
    for (size_t k = 0; k < model_.size(); ++k) {
      const Component& component = model_.components[k];
      int count = -1;
      for (int j = 0; j < component.family->size; ++j) {
        if (!component.is_free(j) || !component.is_stepped(j)) continue;
        all.push_back({k, j, component.parameter(j).role == Role::shift ? count : -1});
        if (component.parameter(j).role == Role::count) count = j;
      }
    }
    return all;
  }

  // Strides double while they gain and halve when they do not. The likelihood is jagged in an end
  // or a knot, so those also try a range of longer strides before giving up.
  bool follow(const Move& move) {
    const double before = peak_.score;
    const bool whole =
        model_.components[move.component].parameter(move.parameter).role >= Role::count;
    for (double stride = 1, direction = 1; stride >= 1;) {
      if (try_value(move, stepped(move, direction * stride))) {
        stride *= 2;
      } else if (try_value(move, stepped(move, -direction * stride))) {
        direction = -direction;
      } else {
        stride /= 2;
      }
    }
    const Component& component = model_.components[move.component];
    const bool jagged = model_.size() > 1 || (!whole && component.family->size > 2);
    if (!jagged || component.parameter(move.parameter).role == Role::count)
      return peak_.score != before;
    // An end fits best just beyond a gap, and often there alone.
    const bool upper = component.parameter(move.parameter).role == Role::upper_end;
    for (size_t i = 0; !whole && peak_.score == before && i < gaps_.size(); ++i)
      try_value(move, places_[gaps_[i] + (upper ? 0 : 1)], true);
    const double reach = whole ? 8 : 1.5 * static_cast<double>(places_.size());
    for (double stride = 2; peak_.score == before && stride < reach;
         stride += 1 + floor(stride / 4)) {
      if (!try_value(move, stepped(move, stride), true))
        try_value(move, stepped(move, -stride), true);
    }
    return peak_.score != before;
  }

  [[nodiscard]] double stepped(const Move& move, double stride) const {
    const Component& component = model_.components[move.component];
    const double now = peak_.estimate.parts[move.component].p[move.parameter];
    const Role role = component.parameter(move.parameter).role;
    // Below zero and the data, a shift would only let a count imitate a normal law.
    if (role == Role::shift) return max(now + stride, min(0.0, floor(places_.front())));
    const auto [low, high] = component.limits(move.parameter);
    if (role == Role::count) return min(max(now + stride, low), high);
    const size_t next = rank_in(places_, now);
    const double index =
        static_cast<double>(next) + stride - (places_[next] > now && stride > 0 ? 1 : 0);
    return places_[static_cast<size_t>(
        min(max(index, 0.0), static_cast<double>(places_.size() - 1)))];
  }

  Peak profile(const Move& move, double value, bool far = false, double needed = -kInf) {
    const Component& moved = model_.components[move.component];
    const Role role = moved.parameter(move.parameter).role;
    const bool cuts_off_a_row = (role == Role::lower_end && value > data_.covered.lower) ||
                                (role == Role::upper_end && value < data_.covered.upper);
    if (cuts_off_a_row && model_.size() == 1 && !model_.zero_inflated) return {};
    if (climber_.likelihood.passes > last_pass_) return {};
    Estimate start = peak_.estimate;
    const double change = value - start.parts[move.component].p[move.parameter];
    const bool whole = role >= Role::count;
    const bool beyond = value < places_.front() || value > places_.back();
    // Whether its other parameters are estimated again.
    const bool afresh = whole || (far && (model_.size() > 1 || beyond));
    if (afresh && shares_.empty()) shares_ = allocate(model_, start, data_.typical());
    for (size_t k = 0; k < model_.size(); ++k) {
      Component component = model_.components[k];
      Parameters& p = start.parts[k].p;
      const Parameters old = p;
      for (int j = 0; j < component.family->size; ++j) {
        const int group = moved.shared[move.parameter];
        if ((k == move.component && j == move.parameter) ||
            (group != 0 && component.shared[j] == group))
          p[j] = value;
        if (k == move.component && j == move.count)
          p[j] = min(max(p[j] - change, 1.0), kCap);  // keeps the upper end
        if (component.is_stepped(j)) component.held[j] = p[j];
      }
      if (!afresh || std::equal(p.begin(), p.begin() + component.family->size, old.begin()))
        continue;
      std::vector<double> weights = shares_[k];
      for (size_t i = 0; far && i < weights.size(); ++i)
        weights[i] += 0.02 * data_.typical().weights[i];
      const auto refreshed = estimate_component(component, data_.typical(), weights);
      if (refreshed) p = *refreshed;
    }
    model_.constrain(start);
    return climber_.climb(std::move(start), {far ? kExplore.damping : 0.01, 1e-11, 80, needed});
  }

  bool try_value(const Move& move, double value, bool far = false) {
    if (value == peak_.estimate.parts[move.component].p[move.parameter]) return false;
    // No score exceeds its value. A shift may lose at first, and gain once its count has followed.
    const bool must_gain = peak_.admissible && move.count < 0;
    Peak trial = profile(move, value, far, must_gain ? peak_.score : -kInf);
    if (!trial.reached()) return false;
    // By the rule's score, or an end would close in on a few points.
    judge(model_, data_, trial);
    const std::pair needed{peak_.admissible,
                           peak_.score + 1e-13 * (abs(peak_.value) + data_.total)};
    const auto is_better = [&](const Peak& peak) {
      return std::pair{peak.admissible, peak.score} > needed;
    };
    if (move.count < 0 && !is_better(trial)) return false;
    std::swap(peak_, trial), shares_.clear();
    if (move.count >= 0) follow({move.component, move.count});
    if (is_better(peak_)) return true;
    peak_ = std::move(trial), shares_.clear();
    return false;
  }

  // An end close to the censored rows drives the other parameters to a limit from which no climb
  // returns, so a distant end needs a start of its own.
  void try_beyond(const Move& move) {
    const Role role = model_.components[move.component].parameter(move.parameter).role;
    const double now = peak_.estimate.parts[move.component].p[move.parameter];
    if (role == Role::upper_end && now > places_.back()) try_value(move, now + data_.unit, true);
    if (role == Role::lower_end && now < places_.front()) try_value(move, now - data_.unit, true);
  }

  // With censored rows the best place may lie between two of their limits, or beyond them all.
  void place_between(const Move& move) {
    const double now = peak_.estimate.parts[move.component].p[move.parameter];
    const double reach = data_.unit + abs(now - places_[places_.size() / 2]);
    const double low = now <= places_.front() ? now - reach : stepped(move, -1);
    const double high = now >= places_.back() ? now + reach : stepped(move, 1);
    for (const double end : {low, high}) {
      std::uintmax_t iterations = 60;
      const auto loss = [&](double t) {
        const Peak trial = profile(move, now + t * (end - now));
        return trial.reached() ? -trial.value : 1e10 * (1 + t) - peak_.value;
      };
      // Most ends are best where they are, which Brent's method would take dozens of climbs to see.
      const auto gains = [&](double t) { return -loss(t) > peak_.value; };
      if (std::ranges::none_of(std::array{1e-7, 1e-4, 0.03, 0.5}, gains)) continue;
      try_value(move,
                now + boost::math::tools::brent_find_minima(loss, 0.0, 1.0, 24, iterations).first *
                          (end - now));
    }
  }

  Climber& climber_;
  const Model& model_;
  const Dataset& data_;
  Peak& peak_;
  size_t last_pass_;
  std::vector<double> places_;
  std::vector<size_t> gaps_;  // the widest, by the place before each

  bool censored_ = false;
  Allocation shares_;
};

}  // namespace

void search_steps(Climber& climber, Peak& peak, size_t passes) {
  const Model& model = climber.likelihood.model;
  if (peak.reached() && peak.outcome != Outcome::reduced && model.has_stepped_parameters()) {
    StepSearch(climber, peak, passes).run();
  }
}

}  // namespace mixwell
