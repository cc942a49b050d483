#include "inference/local.hpp"

#include <algorithm>
#include <utility>

#include "fit/search.hpp"

namespace mixwell {
namespace {

constexpr double kNudge = 1e-3;  // in standard errors
constexpr size_t kMergedRows = 16'384;

// Solves score(t) = target for t > 0, where score rises from 0 about as fast as t. It gives NaN
// where it cannot be evaluated. The result is infinite if the score levels off short of the target.
double solve_outward(double target, auto score) {
  double low = 0, low_score = 0, high = kInf, high_score = kNaN, t = target / 2;
  for (int iteration = 0; iteration < 200; ++iteration) {
    // An overshoot may have climbed from too far away, so it is tried again from nearer.
    const bool again = iteration % 5 == 4 && high < kInf;
    if (again) t = std::exchange(high, kInf);
    const double s = score(t);
    if (abs(s - target) < 1e-7) return t;
    const double secant = t + (target - s) * (t - low) / (s - low_score);
    if (s < target) {
      if (t > 1e8 || (t > 400 && s < low_score + 1e-7 && high == kInf)) return kInf;
      low = t, low_score = s;
    } else {
      high = t, high_score = s;
    }
    if (high == kInf) {
      t = secant > t ? min(secant, 2 * t) : 2 * t;
    } else if (high - low < 1e-7 * high) {
      break;
    } else {
      const double between = low + (target - low_score) * (high - low) / (high_score - low_score);
      t = again || is_nan(between)        ? (low + high) / 2
          : secant > low && secant < high ? secant
                                          : between;
    }
  }
  return high == kInf ? kInf : low;
}

double logit_at(const Distribution& law, double x) {
  return law.tail_at({false, true}, x) - law.tail_at({true, true}, x);
}

}  // namespace

LocalInference::LocalInference(const Fitted& fit)
    : fit_(fit), data_(dataset_for(fit.model, fit.data)), coordinates_(fit.model, data_.unit) {
  top_ = log_likelihood(*fit.law, fit.data);
  if (fit.boundary) return;
  Likelihood likelihood(fit.model, data_);
  Surface surface = likelihood.blank_surface();
  const size_t n = coordinates_.size();
  Cholesky cholesky(n);
  require(likelihood.evaluate(fit.estimate, surface) && cholesky.factor(surface.information, 0),
          "the likelihood is flat at this fit; use method='bootstrap'");
  top_ = surface.value, covariance_ = cholesky.inverse();
  for (size_t axis = 0; axis < n; ++axis) {
    std::vector<double> step = cholesky.whitening_axis(axis);
    for (const double factor : {kNudge, -1.0}) {
      for (double& entry : step) entry *= factor;
      Estimate moved;
      coordinates_.move(fit.estimate, step.data(), moved);
      (factor > 0 ? ahead_ : behind_).push_back(fit.model.distribution(moved));
    }
  }
  // A profile takes dozens of passes. Merged rows serve it if they keep the height of the peak.
  if (data_.row_count() < 4 * kMergedRows) return;
  Dataset merged = data_.thinned(kMergedRows);
  const Peak peak = Climber(fit.model, merged).climb(fit.estimate, kPolish);
  if (peak.reached() && abs(peak.value - top_) < 1e-5) data_ = std::move(merged), top_ = peak.value;
}

double LocalInference::error_of(const std::function<double(const Distribution&)>& f) const {
  std::vector<double> slopes;
  double largest = kTiny, sum = 0;
  for (size_t axis = 0; axis < ahead_.size(); ++axis) {
    largest = max(largest,
                  abs(slopes.emplace_back((f(*ahead_[axis]) - f(*behind_[axis])) / (2 * kNudge))));
  }
  for (const double slope : slopes) sum += square(slope / largest);
  return largest * sqrt(sum);
}

double LocalInference::logit_error(double x) const {
  return error_of([&](const Distribution& law) { return logit_at(law, x); });
}

Role LocalInference::role_of(size_t index) const {
  const Model& model = fit_.model;
  for (size_t k = 0; k < model.size(); ++k) {
    for (int j = 0; j < model.components[k].family->size; ++j) {
      if (model.index_of(k, j) == index) return model.components[k].role(j);
    }
  }
  return Role::probability;
}

double LocalInference::error_of_parameter(size_t index) const {
  const auto slopes = coordinates_.jacobian(fit_.estimate);
  const double own =
      seed_of(role_of(index), fit_.model.flatten(fit_.estimate)[index], data_.unit).slope;
  double variance = 0;
  for (size_t a = 0; a < slopes.size(); ++a) {
    for (size_t b = 0; b < slopes.size(); ++b)
      variance += slopes[a][index] / own * covariance_(a, b) * (slopes[b][index] / own);
  }
  return variance > 0 ? sqrt(variance) : 0;
}

// On the log or logit scale, which keeps the interval inside the parameter's range.
double LocalInference::delta_parameter(size_t index, double z) const {
  const double value = fit_.model.flatten(fit_.estimate)[index];
  return moved(role_of(index), value, min(max(z * error_of_parameter(index), -700.0), 700.0),
               data_.unit);
}

double LocalInference::count_quantile(double estimate, double z,
                                      const std::function<bool(double)>& plausible) const {
  const double direction = z > 0 ? 1 : -1;
  // The quantile exceeds x if cdf(x) < p is plausible, and is at most x if cdf(x) >= p is.
  const auto holds = [&](double steps) {
    const double x = estimate + direction * steps - (z > 0 ? 1 : 0);
    return x >= fit_.law->support.lower && x < fit_.law->support.upper && plausible(x);
  };
  double low = 0, high = 1;
  for (; holds(high); high *= 2) {
    low = high;
    if (low > 1e15) return direction * kInf;
  }
  while (high - low > 1) {
    const double middle = floor((low + high) / 2);
    (holds(middle) ? low : high) = middle;
  }
  return estimate + direction * low;
}

double LocalInference::delta_quantile(QuantileLevel level, double z) const {
  const Distribution& law = *fit_.law;
  const double x = level.on(law);
  if (!law.has_density) {
    return count_quantile(x, z, [&](double place) {
      return abs(logit_at(law, place) - level.logit()) <= abs(z) * logit_error(place);
    });
  }
  const double error = error_of([&](const Distribution& other) { return level.on(other); });
  return law.support.lower >= 0 && x > 0 ? x * exp(z * error / x) : x + z * error;
}

double LocalInference::profile_parameter(size_t index, double z) const {
  const Model& model = fit_.model;
  const Role role = role_of(index);
  const double estimate = model.flatten(fit_.estimate)[index];
  if (!is_nan(model.flatten(model.held())[index])) return estimate;
  // A boundary fit has no standard error to set the step, and may lie where no step can start.
  const double step = copy_sign(fit_.boundary ? 0.25 : error_of_parameter(index), z);
  if (step == 0) return estimate;
  Estimate start = fit_.boundary ? model.inside(fit_.estimate, 1e-12) : fit_.estimate;
  const double value = model.flatten(start)[index];
  const auto at = [&](double t) {
    return moved(role, value, min(max(t * step, -700.0), 700.0), data_.unit);
  };
  const double t = solve_outward(abs(z), [&](double t) {
    const bool at_end = z < 0 ? at(t) < 1e-12 : at(t) > 1 - 1e-12;
    if (role == Role::probability && at_end) return 0.0;  // the end of the range is plausible
    const Model held = model.holding(index, at(t));
    Estimate from = start;
    held.constrain(from);
    const Peak peak = Climber(held, data_).climb(from, {0.01, 1e-10});
    if (peak.outcome == Outcome::impossible && abs(t * step) > 100) return 0.0;  // out of doubles
    if (peak.outcome == Outcome::impossible || peak.outcome == Outcome::collapsed) return kNaN;
    double height = peak.value;
    if (peak.outcome == Outcome::starved) {  // the others carry on without that part
      for (const Peak& rest : search_from(held, data_, from, 300).peaks)
        height = max(height, rest.value);
    }
    const double score = sqrt(2 * max(top_ - height, 0.0));
    if (score < abs(z) && peak.reached()) start = peak.estimate;
    return score;
  });
  // An end this far out was set by a cap or by rounding, not by the data.
  const double end = at(t), cap = role == Role::probability ? 1 - 10 / kCap
                                  : role == Role::shape     ? kCap
                                                            : kInf;
  if (t < kInf && !(fit_.boundary && (z > 0 ? end >= cap : end > 0 && end < 1e-10 * value)))
    return end;
  const bool positive = seed_of(role, 0.25, 1).curvature != 0;
  return z < 0 ? (positive ? 0 : -kInf) : role == Role::probability ? 1 : kInf;
}

// Two heavy pseudo-observations, censored on either side of x in the ratio p : 1 - p, pull cdf(x)
// towards p, with all the derivatives that the likelihood has anyway. Re-aiming them removes the
// gap that their finite weight leaves.
double LocalInference::drop_at_quantile(double x, double wanted, double stiffness,
                                        Estimate& start) const {
  double aim = wanted, drop = kNaN;
  for (int round = 0; round < 12; ++round) {
    const double below = stiffness * (1 + exp(aim)), above = stiffness * (1 + exp(-aim));
    const Dataset pulled = data_.with_censored_pair(x, below, above);
    const Peak peak = Climber(fit_.model, pulled).climb(start, {round == 0 ? 0.01 : 0, 1e-10});
    if (peak.outcome == Outcome::impossible || peak.outcome == Outcome::collapsed) return kNaN;
    const Law law = fit_.model.distribution(start = peak.estimate);
    const double log_cdf = law->tail_at({false, true}, x), log_sf = law->tail_at({true, true}, x);
    const double gap = wanted - (log_cdf - log_sf),
                 force = below * exp(log_sf) - above * exp(log_cdf);
    drop = top_ - (peak.value - below * log_cdf - above * log_sf) + force * gap;
    if (square(gap) * stiffness < 1e-6 || !peak.reached()) break;
    aim += gap;
  }
  return max(drop, 0.0);
}

double LocalInference::profile_quantile(QuantileLevel level, double z) const {
  const Distribution& law = *fit_.law;
  const double x = level.on(law);
  const auto stiffness_at = [&](double place) {
    return 30 / square(min(max(logit_error(place), 1e-6), 1.0));
  };
  Estimate start = fit_.estimate;
  const auto score_at = [&](double place, double stiffness) {
    Estimate trial = start;
    const double score = sqrt(2 * drop_at_quantile(place, level.logit(), stiffness, trial));
    if (score < abs(z)) start = std::move(trial);
    return score;
  };
  if (!law.has_density) {
    return count_quantile(
        x, z, [&](double place) { return score_at(place, stiffness_at(place)) <= abs(z); });
  }
  // At an atom the quantile does not move with the parameters, so the spread sets the step.
  const double error = error_of([&](const Distribution& other) { return level.on(other); });
  const double step = copy_sign(error > 1e-300 ? error : law.bulk().spread / sqrt(data_.total), z),
               stiffness = stiffness_at(x);
  const bool positive = law.support.lower >= 0 && x > 0 && !law.has_atoms;
  const auto at = [&](double t) {
    return positive ? x * exp(t * min(step / x, 1.0)) : x + t * step;
  };
  return at(solve_outward(
      abs(z), [&](double t) { return is_finite(at(t)) ? score_at(at(t), stiffness) : 0.0; }));
}

}  // namespace mixwell
