#include "fit/jets.hpp"

#include <algorithm>

#include "distribution/flat.hpp"

namespace mixwell {
namespace {

double* gradient_row(double* jet, size_t i) { return jet + (1 + i) * kRow; }
double* hessian_row(double* jet, size_t variables, size_t i, size_t j) {
  return jet + (1 + variables + triangle(i) + j) * kRow;
}

// Points that are impossible get no derivatives, which would turn their zero weight into NaN.
void clear_impossible(size_t variables, size_t n, double* jet) {
  for (size_t i = 0; i < n; ++i) jet[i] = ((jet[i] > -1e100) & (jet[i] < kInf)) ? jet[i] : -kInf;
  for (double* row = jet + kRow; row < jet + jet_rows(variables) * kRow; row += kRow) {
    for (size_t i = 0; i < n; ++i) row[i] = ((jet[i] > -kInf) & is_finite(row[i])) ? row[i] : 0;
  }
}

// Adds factor(i) times a part's derivatives to those of the whole, from variable `offset` on.
void add_derivatives(double* part, size_t size, double* whole, size_t variables, size_t offset,
                     size_t n, auto factor) {
  for (size_t a = 0; a < size; ++a) {
    double *to = gradient_row(whole, offset + a), *from = gradient_row(part, a);
    for (size_t i = 0; i < n; ++i) to[i] += factor(i) * from[i];
    for (size_t b = 0; b <= a; ++b) {
      to = hessian_row(whole, variables, offset + a, offset + b),
      from = hessian_row(part, size, a, b);
      for (size_t i = 0; i < n; ++i) to[i] += factor(i) * from[i];
    }
  }
}

// Adds factor(i) g g' to the Hessian, where g is the gradient.
void add_outer_product(double* jet, size_t variables, size_t n, auto factor) {
  for (size_t a = 0; a < variables; ++a) {
    for (size_t b = 0; b <= a; ++b) {
      double *to = hessian_row(jet, variables, a, b), *ga = gradient_row(jet, a),
             *gb = gradient_row(jet, b);
      for (size_t i = 0; i < n; ++i) to[i] += factor(i) * ga[i] * gb[i];
    }
  }
}

// The share of a step, which takes the support `from` one range `to` another, that moves each end
// by only a little of its distance from the last row. That row's log probability is singular there.
double share_clear_of_rows(Interval from, Interval to, Interval covered) {
  double share = 1;
  for (const auto& [gap, shift] : {std::pair{covered.lower - from.lower, to.lower - from.lower},
                                   std::pair{from.upper - covered.upper, to.upper - from.upper}}) {
    if (gap > 0 && is_finite(shift)) share = min(share, gap / (100 * abs(shift)));
  }
  return max(share, 1e-3);  // beyond which rounding would swamp the other rows
}

}  // namespace

Seed seed_of(Role role, double value, double unit) {
  switch (role) {
    case Role::scale:
    case Role::shape:
    case Role::rate: return {value, value, value};
    case Role::probability:
      return {value, value * (1 - value), value * (1 - value) * (1 - 2 * value)};
    case Role::log_location:
    case Role::tilt: return {value, 1, 0};
    default: return {value, unit, 0};
  }
}

double moved(Role role, double value, double step, double unit) {
  switch (role) {
    case Role::scale:
    case Role::shape:
    case Role::rate: return value + value * expm1(step);
    case Role::probability: {
      const double growth = value * expm1(step);
      return value + growth * (1 - value) / (1 + growth);
    }
    default: return value + seed_of(role, value, unit).slope * step;
  }
}

void ComponentJets::prepare(const Component& component, const Parameters& p, double unit,
                            bool needs_tails, Interval covered) {
  family_ = component.family, variables_ = component.is_point_mass() ? 0 : family_->smooth;
  if (family_->prepare_dual) {
    std::array<Seed, kMaxParameters> seeds{};
    for (int j = 0; j < family_->size; ++j) {
      const bool moves = component.is_free(j) && component.parameter(j).role < Role::count;
      seeds[j] = moves ? seed_of(component.role(j), p[j], unit) : Seed{p[j], 0, 0};
    }
    family_->prepare_dual(seeds.data(), dual_);
  }
  if (!family_->density_rows || (needs_tails && !family_->tail_rows))
    prepare_stencil(component, p, unit, covered);
  if (needs_tails) reach_ = family_->tail_rows ? dual_.support : stencil_[0].support;
}

// Each step shifts the cdf by about 1e-4, which balances truncation against rounding at about 1e-8.
// The order is: the centre, then for each a: +a, -a, and for b < a: +a+b, -a-b.
void ComponentJets::prepare_stencil(const Component& component, const Parameters& p, double unit,
                                    Interval covered) {
  const auto shifted = [&](size_t a, size_t b, double sign) {
    Parameters q = p;
    for (size_t j = 0; j < variables_; ++j) {
      if (j == a || j == b)
        q[j] = moved(component.role(static_cast<int>(j)), p[j], sign * steps_[j], unit);
    }
    Prepared law;
    family_->prepare((valid_parameters(*family_, q.data()) ? q : p).data(), law);
    return law;
  };
  stencil_ = {shifted(variables_, variables_, 0)};
  if (variables_ == 0) return;
  const auto [centre, spread] = Flat(*family_, p).bulk();
  const std::array<double, 4> probes{centre - spread, centre - spread / 4, centre + spread / 4,
                                     centre + spread};
  std::array<double, 4> cdf{}, other{};
  family_->tail(stencil_[0], {}, probes.data(), cdf.data(), probes.size());
  for (size_t a = 0; a < variables_; ++a) {
    const auto j = static_cast<int>(a);
    steps_[a] = component.is_free(j) && !component.is_stepped(j) ? 1e-7 : 0;
    if (steps_[a] > 0) {
      if (component.role(j) == Role::location) steps_[a] *= spread / unit;
      family_->tail(shifted(a, a, 1), {}, probes.data(), other.data(), probes.size());
      double change = 1e-9;
      for (size_t i = 0; i < probes.size(); ++i) change = max(change, abs(other[i] - cdf[i]));
      steps_[a] *= 3e-5 / change;
      steps_[a] *= share_clear_of_rows(stencil_[0].support, shifted(a, a, 1).support, covered);
    }
    for (size_t b = a + 1; b-- > 0;) {
      for (const double sign : {1, -1}) stencil_.push_back(shifted(a, b, sign));
    }
  }
}

void ComponentJets::differentiate(size_t n, double* jet, auto evaluate) const {
  evaluate(stencil_[0], jet);
  std::array<double, kRow> ahead{}, behind{};
  const Prepared* law = stencil_.data() + 1;
  for (size_t a = 0; a < variables_; ++a) {
    for (size_t b = a + 1; b-- > 0; law += 2) {
      double* second = hessian_row(jet, variables_, a, b);
      if (steps_[a] == 0 || steps_[b] == 0) {
        std::fill_n(second, n, 0.0);
        if (a == b) std::fill_n(gradient_row(jet, a), n, 0.0);
        continue;
      }
      evaluate(law[0], ahead.data()), evaluate(law[1], behind.data());
      const double ha = steps_[a], hb = steps_[b];
      const double *aa = hessian_row(jet, variables_, a, a),
                   *bb = hessian_row(jet, variables_, b, b);
      for (size_t i = 0; i < n; ++i) {
        const double bend = (ahead[i] - jet[i]) + (behind[i] - jet[i]);
        if (a == b) gradient_row(jet, a)[i] = (ahead[i] - behind[i]) / (2 * ha);
        second[i] =
            a == b ? bend / (ha * ha) : (bend - ha * ha * aa[i] - hb * hb * bb[i]) / (2 * ha * hb);
      }
    }
  }
  clear_impossible(variables_, n, jet);
}

void ComponentJets::log_density(const RowBlock& block, double* jet) const {
  if (family_->density_rows) {
    std::array<double, kRow> logs;
    const bool kept = !block.rows.log_x.empty();
    if (!kept && family_->about.values == Values::positive)
      kernels().log(block.x(), logs.data(), block.size);
    const double* log_x = kept ? &block.rows.log_x[block.first] : logs.data();
    return family_->density_rows(dual_, block.x(), log_x, block.size, jet);
  }
  differentiate(block.size, jet, [&](const Prepared& law, double* out) {
    family_->density(law, true, block.x(), out, block.size);
  });
}

void ComponentJets::log_tail(bool upper, const double* x, size_t n, double* jet) const {
  // Beyond the support there is nothing to compute, and formulas take their slowest paths there.
  size_t first = 0, last = n;
  while (first < last && x[first] < reach_.lower) ++first;
  while (first < last && x[last - 1] > reach_.upper) --last;
  first -= first % kLanes, last += (n - last) % kLanes;
  if (last - first < n) {
    for (size_t row = 0; row < jet_rows(variables_); ++row) std::fill_n(jet + row * kRow, n, 0.0);
    upper ? std::fill(jet + last, jet + n, -kInf) : std::fill(jet, jet + first, -kInf);
  }
  x += first, jet += first, n = last - first;
  if (family_->tail_rows) return family_->tail_rows(dual_, upper, x, n, jet);
  differentiate(n, jet, [&](const Prepared& law, double* out) {
    family_->tail(law, {upper, true}, x, out, n);
  });
}

void apply_log1mexp(size_t variables, size_t n, double* jet) {
  std::array<double, kRow> slope{}, value{};
  for (size_t i = 0; i < n; ++i) jet[i] = min(jet[i], 0.0);
  kernels().log1mexp(jet, value.data(), n);
  for (size_t i = 0; i < n; ++i) slope[i] = jet[i] - value[i], jet[i] = value[i];
  kernels().exp(slope.data(), slope.data(), n);
  // With o the odds exp(t) / (1 - exp(t)), the derivatives are -o g and -o (h + (1 + o) g g').
  add_outer_product(jet, variables, n, [&](size_t i) { return 1 + slope[i]; });
  for (size_t row = 1; row < jet_rows(variables); ++row) {
    for (size_t i = 0; i < n; ++i) jet[row * kRow + i] *= -slope[i];
  }
  clear_impossible(variables, n, jet);
}

CompetingJets::CompetingJets(std::span<const ComponentJets> risks, bool minimum)
    : risks_(risks), minimum_(minimum) {
  for (const ComponentJets& risk : risks) variables_ += risk.variables();
}

// The tail on the side that all risks must share is the product of theirs.
void CompetingJets::log_tail(bool upper, const double* x, size_t n, double* jet) const {
  std::array<double, jet_rows(kMaxParameters) * kRow> part;
  std::fill_n(jet, jet_rows(variables_) * kRow, 0.0);
  for (size_t offset = 0; const ComponentJets& risk : risks_) {
    risk.log_tail(minimum_, x, n, part.data());
    for (size_t i = 0; i < n; ++i) jet[i] += part[i];
    add_derivatives(part.data(), risk.variables(), jet, variables_, offset, n,
                    [](size_t) { return 1.0; });
    offset += risk.variables();
  }
  if (upper != minimum_) apply_log1mexp(variables_, n, jet);
}

// That product times the sum of the hazards.
void CompetingJets::log_density(const RowBlock& block, double* jet, double* shares) const {
  constexpr size_t kSize = jet_rows(kMaxParameters) * kRow;
  const size_t n = block.size, count = risks_.size();
  std::vector<double> hazards(count * kSize), tails(count * kSize), zeros(count);
  for (size_t k = 0; k < count; ++k) {
    risks_[k].log_density(block, &hazards[k * kSize]);
    risks_[k].log_tail(minimum_, block.x(), n, &tails[k * kSize]);
  }
  for (size_t at = 0; at < hazards.size(); ++at) hazards[at] -= tails[at] > -kInf ? tails[at] : 0;
  std::fill_n(jet, jet_rows(variables_) * kRow, 0.0);
  kernels().log_sum_exp(hazards.data(), kSize, zeros.data(), count, jet, n);
  for (size_t k = 0, offset = 0; k < count; offset += risks_[k++].variables()) {
    double *hazard = &hazards[k * kSize], *share = shares + k * kRow;
    for (size_t i = 0; i < n; ++i) share[i] = hazard[i] == -kInf ? -kInf : hazard[i] - jet[i];
    kernels().exp(share, share, n);
    add_outer_product(hazard, risks_[k].variables(), n, [](size_t) { return 1.0; });
    add_derivatives(hazard, risks_[k].variables(), jet, variables_, offset, n,
                    [&](size_t i) { return share[i]; });
  }
  add_outer_product(jet, variables_, n, [](size_t) { return -1.0; });
  for (size_t k = 0, offset = 0; k < count; offset += risks_[k++].variables()) {
    for (size_t i = 0; i < n; ++i) jet[i] += tails[k * kSize + i];
    add_derivatives(&tails[k * kSize], risks_[k].variables(), jet, variables_, offset, n,
                    [](size_t) { return 1.0; });
  }
  clear_impossible(variables_, n, jet);
}

}  // namespace mixwell
