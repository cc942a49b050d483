#include "distribution/flat.hpp"

#include <algorithm>

#include "distribution/roots.hpp"

namespace mixwell {
namespace {

// From the quantiles at 16%, 50% and 84%.
Bulk bulk_from_quantiles(std::array<double, 3> x) {
  for (double& value : x) value = min(max(value, -1e300), 1e300);
  return {x[1], x[2] / 2 - x[0] / 2};
}

}  // namespace

Flat::Flat(const Family& family, Points parameters) : family_(family) {
  for (int i = 0; i < family.size; ++i) {
    const Parameter& parameter = family.about.parameters[i];
    check_parameter(family, parameter.role, parameter.name, parameters_[i] = parameters[i] + 0.0);
  }
  if (const char* fault = family.fault ? family.fault(parameters_.data()) : nullptr) {
    std::vector<std::string> values;
    for (const auto& [name, value] : Flat::parameters()) values.push_back(text(name, "=", value));
    refuse(family.name, ": ", fault, " (given ", joined(values), ")");
  }
  family.prepare(parameters_.data(), prepared_);
  support = prepared_.support;
  has_atoms = family.about.values == Values::counts || support.lower == support.upper;
  has_density = !has_atoms;
  if (family.tail_orders) tail_orders = family.tail_orders(prepared_);
}

void Flat::density(Points x, double* out, bool log) const {
  if (!has_density) return Distribution::density(x, out, log);
  family_.density(prepared_, log, x.data(), out, x.size());
}

void Flat::mass(Points x, double* out, bool log) const {
  if (!has_atoms) return Distribution::mass(x, out, log);
  family_.density(prepared_, log, x.data(), out, x.size());
}

void Flat::tail(Tail which, Points x, double* out) const {
  family_.tail(prepared_, which, x.data(), out, x.size());
}

void Flat::invert(bool upper, Points p, double* out) const {
  if (!prepared_.quantile) return Distribution::invert(upper, p, out);
  prepared_.quantile(prepared_, upper, p.data(), out, p.size());
}

void Flat::draw(Stream stream, double* out, size_t n) const {
  if (!prepared_.draw) return Distribution::draw(stream, out, n);
  prepared_.draw(prepared_, stream, out, n);
}

double Flat::next_atom(double x) const {
  if (!has_atoms || !(x <= support.upper)) return kInf;
  return x <= support.lower ? support.lower : ceil(x);
}

double Flat::previous_atom(double x) const {
  if (!has_atoms || !(x >= support.lower)) return -kInf;
  return x >= support.upper ? support.upper : floor(x);
}

Bulk Flat::bulk() const {
  if (prepared_.quantile) {
    std::array<double, 3> x{};
    invert(false, std::array{0.16, 0.5, 0.84}, x.data());
    return bulk_from_quantiles(x);
  }
  if (family_.moments) {
    const Moments m = family_.moments(prepared_);
    const bool has_sd = min(tail_orders.lower, tail_orders.upper) > 4 && is_finite(sd_of(m));
    if (has_sd) return {m.mean, sd_of(m)};
    if (family_.modes && is_finite(m.unit)) return {family_.modes(prepared_).first, m.unit};
  }
  std::array<Root, 3> roots{{{0.16}, {0.5}, {0.84}}};
  (has_atoms ? find_atoms : find_roots)(*this, within({0, 1}, support), false, roots);
  return bulk_from_quantiles({roots[0].x, roots[1].x, roots[2].x});
}

Moments Flat::finite_moments() const {
  return family_.moments ? family_.moments(prepared_) : Distribution::finite_moments();
}

LinearMoments Flat::finite_linear_moments() const {
  return family_.linear_moments ? family_.linear_moments(prepared_)
                                : Distribution::finite_linear_moments();
}

std::vector<Mode> Flat::modes() const {
  if (!family_.modes) return Distribution::modes();
  const auto [first, second] = family_.modes(prepared_);
  std::vector<Mode> modes;
  for (const double x : {first, second}) {
    if (is_nan(x)) continue;
    modes.push_back(
        {x, has_atoms ? mass_at(previous_atom(x), true) : density_at(x, true), has_atoms});
  }
  return modes;
}

double Flat::entropy() const {
  return family_.entropy ? family_.entropy(prepared_) : Distribution::entropy();
}

std::vector<Named> Flat::parameters() const {
  std::vector<Named> named(family_.size);
  for (int i = 0; i < family_.size; ++i)
    named[i] = {family_.about.parameters[i].name, parameters_[i]};
  return named;
}

Value Flat::describe() const {
  const std::vector<double> values(parameters_.begin(), parameters_.begin() + family_.size);
  return Value::map({{"family", family_.name}, {"parameters", values}});
}

Law point_mass(double value) {
  return std::make_shared<Flat>(*find_family("Deterministic"), std::array{value});
}

}  // namespace mixwell
