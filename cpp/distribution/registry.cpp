#include "distribution/registry.hpp"

#include <algorithm>
#include <array>

namespace mixwell {
namespace {

std::string keywords_of(const Family& family) {
  std::vector<std::string> names;
  for (int i = 0; i < family.size; ++i) {
    std::string& name = names.emplace_back(family.about.parameters[i].name);
    for (const Alternative& other : family.about.alternatives) {
      if (other.convert && other.replaces == i) name += text(" (or ", other.keyword.name, ")");
    }
  }
  return joined(names);
}

std::vector<double> read_keywords(const Family& family, const Value& given) {
  check_keywords(family, given);
  std::vector<double> p(family.size);
  const auto read = [&](const Parameter& parameter, double& into) {
    const Value& entry = given.find(parameter.name);
    if (entry.is_null()) return false;
    check_parameter(family, parameter.role, parameter.name, into = entry.number());
    return true;
  };
  for (int i = 0; i < family.size; ++i) {
    p[i] = family.about.parameters[i].preset;
    read(family.about.parameters[i], p[i]);
  }
  for (const auto& [keyword, replaces, convert] : family.about.alternatives) {
    if (double value = 0; convert && read(keyword, value)) p[replaces] = convert(value, p.data());
  }
  return p;
}

}  // namespace

std::span<const Family* const> families() { return {kernels().families, kernels().family_count}; }

const Family* find_family(std::string_view name) {
  for (const Family* family : families()) {
    if (same_ignoring_case(name, family->name)) return family;
    if (!name.empty() && same_ignoring_case(name, family->about.alias)) return family;
  }
  return nullptr;
}

const char* unmet_requirement(Role role, double value) {
  const auto unless = [](bool met, const char* requirement) { return met ? nullptr : requirement; };
  const bool whole = floor(value) == value && abs(value) <= kLastInteger;
  switch (role) {
    case Role::scale:
    case Role::shape: return unless(value >= kTiny && value < kInf, "positive and finite");
    case Role::rate: return unless(value >= 0 && value < kInf, "zero or positive, and finite");
    case Role::probability: return unless(value >= 0 && value <= 1, "from 0 to 1");
    case Role::count: return unless(whole && value >= 0, "a whole number from 0 to 2^53");
    case Role::shift: return unless(whole, "a whole number from -2^53 to 2^53");
    default: return unless(is_finite(value), "finite");
  }
}

void check_parameter(const Family& family, Role role, std::string_view label, double value) {
  if (const char* requirement = unmet_requirement(role, value)) {
    refuse(family.name, ": ", label, " must be ", requirement, ", not ", value);
  }
}

bool valid_parameters(const Family& family, const double* parameters) {
  for (int i = 0; i < family.size; ++i) {
    if (unmet_requirement(family.about.parameters[i].role, parameters[i])) return false;
  }
  return !family.fault || !family.fault(parameters);
}

void check_keywords(const Family& family, const Value& given) {
  const auto has = [&](const char* name) { return name && !given.find(name).is_null(); };
  std::array<bool, kMaxParameters> found{};
  for (int i = 0; i < family.size; ++i) found[i] = has(family.about.parameters[i].name);
  for (const Alternative& other : family.about.alternatives) {
    if (!has(other.keyword.name)) continue;
    require(!found[other.replaces], family.name, " takes ",
            family.about.parameters[other.replaces].name, " or ", other.keyword.name, ", not both");
    found[other.replaces] = true;
  }
  if (std::ranges::count(found, true) !=
      std::ranges::count(given.entries(), false, &Value::is_null))
    refuse(family.name, " takes only the parameters ", keywords_of(family));
  for (int i = 0; i < family.size; ++i) {
    const Parameter& parameter = family.about.parameters[i];
    if (!found[i] && is_nan(parameter.preset))
      refuse(family.name, " is missing ", parameter.name, "; its parameters are ",
             keywords_of(family));
  }
}

std::vector<double> read_parameters(const Family& family, const Value& given) {
  if (given.get<Value::Map>()) return read_keywords(family, given);
  std::vector<double> p = given.numbers().copy();
  const size_t count = p.size(), size = family.size;
  while (p.size() < size && !is_nan(family.about.parameters[p.size()].preset)) {
    p.push_back(family.about.parameters[p.size()].preset);
  }
  if (p.size() != size) {
    std::vector<const char*> names;
    for (size_t i = 0; i < size; ++i) names.push_back(family.about.parameters[i].name);
    refuse(family.name, " takes ", counted(family.size, "parameter"), " (", joined(names),
           "), not ", count);
  }
  return p;
}

}  // namespace mixwell
