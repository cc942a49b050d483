// The parameters of a product that derivatives cannot settle: whole numbers, ends and knots, and
// those that run to a limit.
#include <algorithm>

#include "distribution/flat.hpp"
#include "multivariate/fit/products.hpp"

namespace mixwell {

// Sets parameter j, and moves any partner the opposite way. After a whole number has moved, the
// smooth parameters restore the mean and spread. Empty if the result is no law.
Vector Products::Cell::stepped(Vector theta, int j, int partner, double value) const {
  Parameters p = read(theta);
  const Moments before = Flat(*family, p).moments();
  if (partner >= 0) p[partner] -= value - p[j];
  p[j] = value;
  if (parameter(j).role >= Role::count) {
    Parameters fresh = p;
    for (int i = 0; i < family->size; ++i) fresh[i] = is_smooth(i) ? kNaN : p[i];
    const std::array x{before.mean - sd_of(before), before.mean + sd_of(before)}, ones{1.0, 1.0};
    family->start({x.data(), ones.data(), 2}, fresh.data());
    for (int i = 0; i < family->size; ++i) {
      if (is_smooth(i)) p[i] = min(max(fresh[i], limits(i).lower), limits(i).upper);
    }
  }
  if (!valid_parameters(*family, p.data())) return {};
  write(p, theta);
  return theta;
}

// A pattern search on the profile likelihood: strides double while they gain and halve when they
// do not. Whole numbers move over the integers, ends and knots over the observed values.
bool Products::follow(const Table& table, const Cell& cell, int j, int partner,
                      Summit& summit) const {
  const Role role = cell.parameter(j).role;
  const Vector places = tally(table.columns()[cell.variable]).values;
  // Among many rows a knot's likelihood is all but smooth, so the others need follow only at the
  // end.
  const bool alone = cell.is_plain_knot(j) && table.size() > 4096;
  const double tolerance = 1e-11 * table.total;
  const auto gains = [&](double stride) {
    const double now = summit.theta[cell.first + j];
    const double index =
        min(max(rank_in(places, now) + stride, 0.0), static_cast<double>(places.size() - 1));
    const double value = role == Role::shift   ? max(now + stride, min(0.0, places.front()))
                         : role == Role::count ? min(max(now + stride, 0.0), cell.limits(j).upper)
                                               : places[static_cast<size_t>(index)];
    if (value == now) return false;
    Summit trial = ascend(*this, table, {cell.stepped(summit.theta, j, partner, value)}, tolerance,
                          alone ? 0 : 30);
    const double noise = 1e-14 * (abs(summit.pass.value) + table.total);
    if (!trial.is_alive() || trial.admissible < summit.admissible ||
        !(trial.pass.value > summit.pass.value + noise)) {
      return false;
    }
    summit = std::move(trial);
    return true;
  };
  const double before = summit.pass.value;
  for (double stride = 1, direction = 1; stride >= 1;) {
    if (gains(direction * stride)) {
      stride *= 2;
    } else if (gains(-direction * stride)) {
      direction = -direction;
    } else {
      stride /= 2;
    }
  }
  if (alone) summit = ascend(*this, table, std::move(summit), tolerance, 30);
  return summit.pass.value > before + 1e-9 * table.total;
}

void Products::search_steps(const Table& table, Summit& summit) const {
  for (int round = 0, improved = 1; improved > 0 && round < 50 && summit.is_alive(); ++round) {
    improved = 0;
    for (const Cell& cell : cells_in(summit.theta)) {
      for (int j = 0, count = -1; j < cell.family->size; ++j) {
        if (!cell.is_free(j) || !cell.is_stepped(j)) continue;
        improved += follow(table, cell, j, -1, summit) ? 1 : 0;
        if (cell.parameter(j).role == Role::count) count = j;
        if (cell.parameter(j).role == Role::shift && count >= 0) {  // the upper end stays in place
          improved += follow(table, cell, j, count, summit) ? 1 : 0;
        }
      }
    }
  }
}

// The gain dwindles on the way to a limit, so a climb stops somewhat short of it.
Names Products::settle(Vector& theta, const Positions& places) const {
  Names notes;
  for (const Cell& cell : cells_in(theta)) {
    for (int j = 0; j < cell.family->size; ++j) {
      if (!cell.is_free(j)) continue;
      const Parameter& parameter = cell.parameter(j);
      const double value = cell.read(theta)[j];
      const auto [low, high] = cell.limits(j);
      const std::string name = text(parameter.name, "_", variables_.label(cell.variable),
                                    is_mixture_ ? text("_", places[cell.component] + 1) : "");
      const bool vanishes = parameter.role == Role::rate || parameter.role == Role::probability;
      if (parameter.at_cap && value >= high / 100) {
        notes.push_back(limit_note(cell, j, name));
        break;  // the other parameters only follow it
      }
      if (vanishes && (value < 1e-9 || (high < 1 && value > 1 - 1e-9))) {
        const double limit = value < 0.5 ? 0 : 1;
        Parameters p = cell.read(theta);
        if (std::ranges::any_of(p, [](double other) { return other >= kCap / 100; })) continue;
        p[j] = limit;
        if (valid_parameters(*cell.family, p.data()))
          theta[cell.first + j] = cell.coordinate(j, limit);
        notes.push_back(text(name, " is at its limit of ", limit));
      } else if (cell.is_smooth(j) && (value <= low || value >= high)) {
        notes.push_back(limit_note(cell, j, name));
      }
    }
  }
  return notes;
}

}  // namespace mixwell
