#include "composites/competing_risks.hpp"

#include <algorithm>

#include "distribution/roots.hpp"

namespace mixwell {
namespace {

constexpr std::array kNoOffsets{0.0, 0.0};

void log_add(double* sum, const double* term, size_t n) {
  std::array<double, 2 * kBlock> rows;
  std::copy_n(sum, n, rows.data()), std::copy_n(term, n, &rows[kBlock]);
  kernels().log_sum_exp(rows.data(), kBlock, kNoOffsets.data(), 2, sum, n);
}

// log(exp(a) - exp(b)), or -inf if that is not positive.
double log_difference(double a, double b) { return a <= b ? -kInf : a + log1mexp(b - a); }

}  // namespace

CompetingRisks::CompetingRisks(std::vector<Law> components, bool minimum, Dependency dependency)
    : Distribution(std::move(components)), minimum_(minimum), dependency_(dependency) {
  require(!parts().empty(), "competing risks need at least one component");
  if (parts().size() == 1 && dependency == Dependency::negative)
    dependency_ = Dependency::independent;
  const auto pick = [&](double a, double b) { return minimum ? min(a, b) : max(a, b); };
  support = parts()[0]->support;
  double joint_order = 0, other_order = kInf;
  for (const Law& part : parts()) {
    support = {pick(support.lower, part->support.lower), pick(support.upper, part->support.upper)};
    const auto [lower, upper] = part->tail_orders;
    const double order = minimum ? upper : lower;
    joint_order =
        dependency_ == Dependency::independent ? joint_order + order : max(joint_order, order);
    other_order = min(other_order, minimum ? lower : upper);
  }
  if (dependency_ == Dependency::negative) {
    (minimum ? support.upper : support.lower) = end_of_opposed_pair(), joint_order = kInf;
  }
  tail_orders =
      minimum ? TailOrders{other_order, joint_order} : TailOrders{joint_order, other_order};
  has_density = false, atom_spacing = kInf;
  for (const Law& part : parts()) {
    has_density |= part->has_density && max(part->support.lower, support.lower) <
                                            min(part->support.upper, support.upper);
    if (part->has_atoms) atom_spacing = min(atom_spacing, part->atom_spacing);
  }
  has_atoms = CompetingRisks::next_atom(support.lower) < kInf;
  if (!has_atoms) atom_spacing = 1;
}

// Where one rises as the other falls, the two meet at the x with F1 + F2 = 1.
double CompetingRisks::end_of_opposed_pair() const {
  return first_where(max(next_down(support.lower), -kHuge), min(support.upper, kHuge),
                     [&](double x) {
                       // The smaller pair of tails keeps its digits.
                       const bool upper = parts()[0]->tail_at({}, x) > 0.5;
                       const double first = parts()[0]->tail_at({upper, true}, x),
                                    second = parts()[1]->tail_at({!upper, true}, x);
                       return first == second ? minimum_ : (first > second) != upper;
                     });
}

void CompetingRisks::log_joint_tail(Points x, double* out) const {
  Block part;
  parts()[0]->tail({minimum_, true}, x, out);
  if (dependency_ == Dependency::negative) {  // 1 less the two other tails, from the smaller terms
    Block first_other, second_other;
    parts()[1]->tail({minimum_, true}, x, part.data());
    parts()[0]->tail({!minimum_, true}, x, first_other.data());
    parts()[1]->tail({!minimum_, true}, x, second_other.data());
    for (size_t i = 0; i < x.size(); ++i) {
      out[i] = out[i] < part[i] ? log_difference(out[i], second_other[i])
                                : log_difference(part[i], first_other[i]);
      const bool before = x[i] < support.lower || (x[i] == support.lower && next_atom(x[i]) > x[i]);
      if (minimum_ ? x[i] >= support.upper : before) out[i] = -kInf;
    }
    return;
  }
  std::copy_n(out, x.size(), part.data());
  for (size_t k = 1; k < parts().size(); ++k) {
    if (!repeats_last(k)) parts()[k]->tail({minimum_, true}, x, part.data());
    for (size_t i = 0; i < x.size(); ++i) {
      out[i] = dependency_ == Dependency::independent ? out[i] + part[i] : min(out[i], part[i]);
    }
  }
}

// The complement of the joint tail, from the parts' own complements where it is too small for that.
void CompetingRisks::log_other_tail(Points x, double* out) const {
  log_joint_tail(x, out);
  kernels().log1mexp(out, out, x.size());
  redo_where(
      x, out, [&](size_t i) { return out[i] < -600; },
      [&](Points far, double* sum) {
        Block part;
        std::fill_n(sum, far.size(), -kInf);
        for (const Law& law : parts()) {
          law->tail({!minimum_, true}, far, part.data());
          if (dependency_ != Dependency::positive) log_add(sum, part.data(), far.size());
          for (size_t i = 0; i < far.size(); ++i) sum[i] = max(sum[i], part[i]);
        }
      });
}

void CompetingRisks::tail(Tail which, Points x, double* out) const {
  const bool joint = which.upper == minimum_;
  const auto in_logs = [&](Points some, double* y) {
    joint ? log_joint_tail(some, y) : log_other_tail(some, y);
  };
  if (dependency_ != Dependency::independent || (which.log && joint)) {
    in_logs(x, out);
    if (!which.log) kernels().exp(out, out, x.size());
    return;
  }
  if (which.log) return log_tail_from_plain(*this, which.upper, x, out, in_logs);
  Block part;
  std::fill_n(out, x.size(), joint ? 1.0 : 0.0);
  for (size_t k = 0; k < parts().size(); ++k) {
    if (!repeats_last(k)) parts()[k]->tail(which, x, part.data());
    for (size_t i = 0; i < x.size(); ++i)
      out[i] = joint ? out[i] * part[i] : out[i] + (1 - out[i]) * part[i];
  }
}

// The joint tail times the sum of the hazards. Where a tail ends, that is 0 times infinity.
void CompetingRisks::independent_density(Points x, double* out, bool log) const {
  const size_t n = x.size();
  std::array<double, 2 * kBlock> hazards;  // their sum so far, then the next
  Block beyond, all_beyond{};
  for (size_t k = 0, copies = 0; k < parts().size(); k += copies) {
    copies = 1;
    while (k + copies < parts().size() && repeats_last(k + copies)) ++copies;
    const auto times = static_cast<double>(copies);
    const double log_times = copies > 1 ? mixwell::log(times) : 0;
    double* hazard = &hazards[k == 0 ? 0 : kBlock];
    parts()[k]->density(x, hazard, true), parts()[k]->tail({minimum_, true}, x, beyond.data());
    for (size_t i = 0; i < n; ++i)
      hazard[i] += log_times - beyond[i], all_beyond[i] += times * beyond[i];
    if (k > 0)
      kernels().log_sum_exp(hazards.data(), kBlock, kNoOffsets.data(), 2, hazards.data(), n);
  }
  for (size_t i = 0; i < n; ++i) out[i] = hazards[i] + all_beyond[i];
  redo_where(
      x, out, [&](size_t i) { return all_beyond[i] == -kInf; },
      [&](Points some, double* y) { log_telescoped(some, y, false); });
  if (!log) kernels().exp(out, out, n);
}

// One part at x while the others lie beyond it. Adding the parts one at a time needs no
// subtraction: the new one is at x, or it is at or beyond x and an earlier one is at x.
void CompetingRisks::log_telescoped(Points x, double* out, bool atoms) const {
  const size_t n = x.size();
  Block strict, at, beyond, all_beyond{};
  for (size_t i = 0; i < n; ++i)
    strict[i] = atoms && !minimum_ ? next_down(x[i]) : x[i], out[i] = -kInf;
  for (const Law& part : parts()) {
    atoms ? part->mass(x, at.data(), true) : part->density(x, at.data(), true);
    part->tail({minimum_, true}, {strict.data(), n}, beyond.data());
    Block reached = beyond;
    if (atoms) log_add(reached.data(), at.data(), n);
    for (size_t i = 0; i < n; ++i) {
      out[i] = reached[i] == -kInf ? -kInf : out[i] + reached[i];
      at[i] = all_beyond[i] == -kInf ? -kInf : at[i] + all_beyond[i];
      all_beyond[i] += beyond[i];
    }
    log_add(out, at.data(), n);
  }
}

void CompetingRisks::density(Points x, double* out, bool log) const {
  if (!has_density) return Distribution::density(x, out, log);
  if (dependency_ == Dependency::independent) return independent_density(x, out, log);
  const size_t n = x.size();
  Block f, joint, other, least_joint, most_other;
  std::fill_n(out, n, -kInf), least_joint.fill(kInf), most_other.fill(-kInf);
  for (const Law& part : parts()) {
    part->density(x, f.data(), true);
    if (dependency_ == Dependency::negative) {
      log_add(out, f.data(), n);
      continue;
    }
    // The part with the smallest joint tail is the one observed.
    part->tail({minimum_, true}, x, joint.data()), part->tail({!minimum_, true}, x, other.data());
    for (size_t i = 0; i < n; ++i) {
      if (std::tuple(-joint[i], other[i], f[i]) <
          std::tuple(-least_joint[i], most_other[i], out[i]))
        continue;
      out[i] = f[i], least_joint[i] = joint[i], most_other[i] = other[i];
    }
  }
  for (size_t i = 0; i < n; ++i) {
    out[i] = is_nan(x[i]) ? kNaN : x[i] < support.lower || x[i] > support.upper ? -kInf : out[i];
  }
  if (!log) kernels().exp(out, out, n);
}

void CompetingRisks::mass(Points x, double* out, bool log) const {
  if (dependency_ == Dependency::independent) {
    log_telescoped(x, out, true);
  } else {
    for (size_t i = 0; i < x.size(); ++i) {
      out[i] = -kInf;
      if (!is_finite(x[i]) || next_atom(x[i]) != x[i]) continue;
      const bool upper = tail_at({}, x[i]) > 0.5;
      const double here = tail_at({upper, true}, x[i]),
                   before = tail_at({upper, true}, next_down(x[i]));
      out[i] = upper ? log_difference(before, here) : log_difference(here, before);
    }
  }
  for (size_t i = 0; i < x.size(); ++i)
    out[i] = is_nan(x[i]) ? kNaN : is_finite(x[i]) ? min(out[i], 0.0) : -kInf;
  if (!log) kernels().exp(out, out, x.size());
}

void CompetingRisks::draw(Stream stream, double* out, size_t n) const {
  Block u, part;
  kernels().uniforms(stream, u.data(), n);
  std::fill_n(out, n, minimum_ ? kInf : -kInf);
  for (size_t k = 0; k < parts().size(); ++k) {
    if (dependency_ == Dependency::independent) {
      parts()[k]->draw(branch(stream, k), part.data(), n);
    } else {
      parts()[k]->invert(dependency_ == Dependency::negative && k == 1, {u.data(), n}, part.data());
    }
    for (size_t i = 0; i < n; ++i) out[i] = minimum_ ? min(out[i], part[i]) : max(out[i], part[i]);
  }
}

double CompetingRisks::next_atom(double x) const {
  double nearest = kInf;
  for (const Law& part : parts()) nearest = min(nearest, part->next_atom(max(x, support.lower)));
  return nearest <= support.upper ? nearest : kInf;
}

double CompetingRisks::previous_atom(double x) const {
  double nearest = -kInf;
  for (const Law& part : parts())
    nearest = max(nearest, part->previous_atom(min(x, support.upper)));
  return nearest >= support.lower ? nearest : -kInf;
}

Bulk CompetingRisks::bulk() const {
  Bulk leading = parts()[0]->bulk();
  for (size_t k = 1; k < parts().size(); ++k) {
    if (const Bulk other = parts()[k]->bulk(); (other.centre < leading.centre) == minimum_)
      leading = other;
  }
  return within(leading, support);
}

std::vector<double> CompetingRisks::landmarks() const { return landmarks_with_parts(); }

std::vector<Named> CompetingRisks::parameters() const {
  std::vector<Named> named;
  append_parameters_of_parts(named);
  return named;
}

Value CompetingRisks::describe_as(Dependency dependency) const {
  return Value::map(
      {{"family", family()},
       {"components", parts()},
       {"minimum_of", minimum_},
       {"dependency", std::string(kDependencyNames[static_cast<size_t>(dependency)])}});
}

}  // namespace mixwell
