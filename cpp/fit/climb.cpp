#include "fit/climb.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/watch.hpp"
#include "fit/rule.hpp"

namespace mixwell {
namespace {

double dot(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

double quadratic_form(const Matrix& lower, const std::vector<double>& x) {
  double sum = 0;
  for (size_t i = 0; i < x.size(); ++i) {
    double row = lower(i, i) * x[i];
    for (size_t j = 0; j < i; ++j) row += 2 * lower(i, j) * x[j];
    sum += row * x[i];
  }
  return sum;
}

}  // namespace

Climber::Climber(const Model& model, const Dataset& data)
    : likelihood(model, data),
      here_(likelihood.blank_surface()),
      trial_(here_),
      metric_(here_.metric),
      cholesky_(likelihood.coordinates.size()),
      step_(likelihood.coordinates.size()),
      pinned_(step_.size()) {}

// Whether one row far out in a light tail swamps the derivatives. Newton's steps then advance by a
// single standard unit, and the metric describes nothing but that row.
bool Climber::is_dominated() const {
  const auto& slots = likelihood.coordinates.slots();
  for (size_t c = 0; c < slots.size(); ++c) {
    const double information = abs(here_.information(c, c));
    const bool unit_free = slots[c].role == Role::scale || slots[c].role == Role::shape;
    if (unit_free && information > 5 * likelihood.data.total &&
        here_.metric(c, c) > 20 * information)
      return true;
  }
  return false;
}

// Whether the data lie so far off that all rows have one gradient, which leaves the metric
// singular.
bool Climber::is_remote() const {
  for (size_t c = 0; c < step_.size(); ++c) {
    if (!(square(here_.gradient[c]) > 0.99 * likelihood.data.total * here_.metric(c, c)))
      return false;
  }
  return step_.size() > 1;
}

// Widens the components until every row is possible and none dominates.
bool Climber::make_possible(Estimate& estimate) {
  const auto& slots = likelihood.coordinates.slots();
  double best = -kInf;
  Estimate kept;
  for (int attempt = 0; attempt < 40; ++attempt) {
    if (likelihood.evaluate(estimate, here_)) {
      if (here_.value <= best) break;
      if (!is_dominated()) return true;
      best = here_.value, kept = estimate;
    }
    const bool possible = best > -kInf;
    bool changed = false;
    for (size_t c = 0; c < step_.size(); ++c) {
      const Role role = c < slots.size() ? slots[c].role : Role::location;
      step_[c] = role == Role::scale && (possible || attempt > 1) ? 0.5 : 0;
      if (role == Role::tilt) step_[c] = 0.4 * likelihood.coordinates.step_to(estimate, c, 0);
      if (role == Role::shape && possible) step_[c] = -0.5;
      changed |= role == Role::scale || step_[c] != 0;
    }
    if (!changed) break;
    likelihood.coordinates.move(Estimate(estimate), step_.data(), estimate);
  }
  return best > -kInf && likelihood.evaluate(estimate = kept, here_);
}

bool Climber::pin_at_limits(const Estimate& at) {
  const auto& slots = likelihood.coordinates.slots();
  bool changed = false;
  for (size_t c = 0; c < slots.size(); ++c) {
    const double value = at.parts[slots[c].component].p[slots[c].parameter];
    if (pinned_[c] == 0 && ((value >= slots[c].limits.upper && step_[c] >= 0) ||
                            (value <= slots[c].limits.lower && step_[c] <= 0))) {
      pinned_[c] = 1, changed = true;
    }
  }
  return changed;
}

// A dominated or singular metric gives way to the information's own diagonal.
void Climber::choose_metric() {
  const bool diagonal = is_dominated() || is_remote();
  diagonal ? metric_.clear() : void(metric_ = here_.metric);
  for (size_t i = 0; i < metric_.size(); ++i) {
    const double information = abs(here_.information(i, i));
    // The added diagonal keeps heavy damping definite where the metric is not.
    metric_(i, i) += (diagonal ? information : 1e-9 * (metric_(i, i) + information)) + 1e-200;
  }
}

bool Climber::solve(double damping) {
  const auto entry = [&](size_t i, size_t j) {
    if ((pinned_[i] | pinned_[j]) != 0) return i == j ? 1.0 : 0.0;
    return here_.information(i, j) + damping * metric_(i, j);
  };
  if (!cholesky_.factor(entry, 1e-13)) return false;
  for (size_t c = 0; c < step_.size(); ++c) step_[c] = pinned_[c] != 0 ? 0 : here_.gradient[c];
  cholesky_.solve(step_.data());
  return true;
}

// Long steps would leap between basins, or outside the region that the derivatives describe.
double Climber::allowed_share_of_step(const Estimate& from) const {
  const auto& slots = likelihood.coordinates.slots();
  double length = 1;
  for (size_t c = 0; c < step_.size(); ++c) {
    const double size = abs(step_[c]);
    if (c >= slots.size()) {
      length = max(length, size / 1.5);
      continue;
    }
    const auto& slot = slots[c];
    if (slot.role == Role::location || slot.role == Role::log_location) {
      const double count = likelihood.data.total * from.parts[slot.component].weight;
      length = max(length,
                   size * sqrt(min(here_.metric(c, c), abs(here_.information(c, c))) / count) / 2);
    } else {
      const double value = abs(from.parts[slot.component].p[slot.parameter]);
      length = max(length, size / (slot.role == Role::tilt ? 0.5 * max(value, 1.0) : 1.2));
    }
    if (const double limit = step_[c] > 0 ? slot.limits.upper : slot.limits.lower;
        is_finite(limit)) {
      length = max(length, step_[c] / likelihood.coordinates.step_to(from, c, limit));
    }
  }
  return 1 / length;
}

bool Climber::has_failed(Peak& peak) const {
  const Model& model = likelihood.model;
  const bool mixed = model.size() > 1;
  for (size_t k = 0; k < model.size(); ++k) {
    const Component& component = model.components[k];
    const Surface::Share& share = here_.shares[k];
    peak.culprit = k;
    const bool can_shrink = component.is_continuous() && component.free_count() > 1 &&
                            std::ranges::count(component.shared, 0) == kMaxParameters;
    if (mixed && share.count < (can_shrink ? 1.2 : 1e-3))
      return peak.outcome = Outcome::starved, true;
    if (mixed && share.distinct() < 1.02 &&
        (can_shrink || is_spike(component, peak.estimate.parts[k].p, likelihood.data)))
      return peak.outcome = Outcome::collapsed, true;
  }
  const bool zero_is_free = likelihood.coordinates.of_zero_weight() != Coordinates::kNone;
  if (zero_is_free && peak.estimate.zero_weight * likelihood.data.total < 1e-6) {
    peak.culprit = model.size();
    return peak.outcome = Outcome::starved, true;
  }
  return false;
}

// Near a maximum the quadratic model predicts its height, which with the sizes of the components
// identifies it a few steps early.
bool Climber::is_known(double decrement, std::span<const Peak> known) const {
  return std::ranges::any_of(known, [&](const Peak& peak) {
    const auto similar = [](const Surface::Share& a, const Surface::Share& b) {
      return abs(a.count - b.count) < 0.1 * b.count;
    };
    return peak.outcome == Outcome::maximum &&
           abs(here_.value + decrement / 2 - peak.value) < 0.15 * decrement + 1e-6 &&
           std::ranges::all_of(
               here_.shares,
               [&](const Surface::Share& a) {
                 return std::ranges::any_of(peak.shares,
                                            [&](const auto& b) { return similar(a, b); });
               });
  });
}

Peak Climber::climb(Estimate start, Effort effort, std::span<const Peak> known) {
  Peak peak;
  Estimate &at = peak.estimate = std::move(start), next;
  if (!make_possible(at)) return peak;
  const double total = likelihood.data.total, tolerance = effort.tolerance * min(total, 1e6);
  const bool is_small = likelihood.data.row_count() < 1000;  // beside a reading of the clock
  double damping = effort.damping, previous = kInf, milestone = -kInf;
  const auto direction = [&](double amount) {
    std::ranges::fill(pinned_, 0);
    step_ = here_.gradient;
    bool solved = solve(amount);
    if (!pin_at_limits(at)) return solved;
    solved = solve(amount);
    while (solved && pin_at_limits(at)) solved = solve(amount);
    return solved;
  };
  const auto end = [&](Outcome outcome) {
    peak.outcome = outcome, peak.value = here_.value, peak.doubt = here_.doubt,
    peak.shares = here_.shares;
    return std::move(peak);
  };

  for (int iteration = 0, idle = 0; iteration < effort.iterations; ++iteration) {
    if (iteration % 16 == 0 || !is_small) checkpoint();
    // A long crawl that gains next to nothing is a ridge towards a limit of the family.
    if (iteration % effort.patience == 0 &&
        here_.value - std::exchange(milestone, here_.value) < 2e-3)
      return end(Outcome::flat);
    choose_metric();
    while (!direction(damping)) {
      damping = max(3 * damping, 1e-4);
      if (damping > 1e14) return end(Outcome::flat);
    }
    double decrement = dot(here_.gradient, step_);
    if (decrement < 0.2 && damping < 0.1 && is_known(decrement, known)) return end(Outcome::known);
    if (damping < 0.1 && here_.value + 20 * decrement < effort.needed) return end(Outcome::known);
    // Rounding in the parameters themselves can keep the decrement above the tolerance.
    const bool stuck = decrement < 1e-7 * total && decrement > 0.7 * previous;
    if (decrement < tolerance || stuck) {
      const bool definite = damping == 0 || direction(0);
      if (definite) damping = 0, decrement = dot(here_.gradient, step_);
      // A long step with a tiny gain is a parameter on its way to a limit.
      const bool settled = std::ranges::all_of(step_, [](double step) { return abs(step) < 0.02; });
      if (definite && settled && (decrement < tolerance || (stuck && decrement < 1e-7 * total))) {
        likelihood.coordinates.move(at, step_.data(), next);
        if (likelihood.model.is_valid(next)) std::swap(at, next);
        here_.value += decrement / 2;
        return end(std::ranges::count(pinned_, 1) > 0 ? Outcome::at_limit : Outcome::maximum);
      }
      if (!definite) direction(damping);
      if (decrement < tolerance) idle += definite ? 1 : 10;
      if (idle > 40) return end(Outcome::flat);
    }
    previous = decrement;

    const double share = allowed_share_of_step(at);
    for (double& step : step_) step *= share;
    const double promised = share * decrement - quadratic_form(here_.information, step_) / 2;
    likelihood.coordinates.move(at, step_.data(), next);
    const double noise = 1e-13 * (abs(here_.value) + total);
    if (!likelihood.evaluate(next, trial_) || trial_.value < here_.value - noise) {
      // Enough damping to shorten this step several times over.
      const double needed = share * decrement / quadratic_form(metric_, step_);
      damping = max(3 * damping, is_finite(needed) ? 2 * needed : 1.0);
      continue;
    }
    const double ratio = promised > noise ? (trial_.value - here_.value) / promised : 1;
    damping *= ratio > 0.75 ? 0.15 : ratio > 0.4 ? 0.5 : 1.5;
    if (damping < 1e-6) damping = 0;
    std::swap(at, next), std::swap(here_, trial_);
    if (has_failed(peak)) return end(peak.outcome);
  }
  return end(Outcome::unfinished);
}

}  // namespace mixwell
