#include "multivariate/joint.hpp"

#include <algorithm>

#include "composites/build.hpp"
#include "multivariate/joint_mixture.hpp"
#include "multivariate/normal.hpp"

namespace mixwell {
namespace {

constexpr std::array<std::string_view, 4> kFamilies{"MultivariateNormal", "Independent",
                                                    "GaussianCopula", "MultivariateMixture"};

}  // namespace

Variables::Variables(size_t size, Names names) : size(size), names(std::move(names)) {
  require(size >= 1 && size <= kMaxVariables, "there must be from 1 to ", kMaxVariables,
          " variables, not ", size, "; rows are points and columns are variables");
}

Variables Variables::read(size_t size, const Value& names) {
  Variables variables(size, {});
  require(names.is_null() || names.items().size() == size, "there are ", names.items().size(),
          " names for ", size, " variables");
  for (const Value& name : names.items()) {
    if (!name.get<std::string>()) refuse("the names of variables must be text");
    require(std::ranges::count(variables.names, name.text()) == 0, "two variables have the name '",
            name.text(), "'");
    variables.names.push_back(name.text());
  }
  return variables;
}

std::string Variables::label(size_t j) const { return names.empty() ? text("x", j + 1) : names[j]; }

std::string Variables::suffixed(std::string_view stem, size_t j) const {
  return text(stem, "_", label(j));
}

Names Variables::pairs(std::string_view stem) const {
  Names all;
  for (size_t i = 0; i < size; ++i) {
    for (size_t j = i + 1; j < size; ++j) all.push_back(suffixed(suffixed(stem, i), j));
  }
  return all;
}

Positions Variables::find(const Value& list) const {
  Positions found;
  for (Value item : list.items()) {
    size_t j = 0;
    if (const auto* name = item.get<std::string>()) {
      while (j < size && label(j) != *name) ++j;
      require(j < size, "there is no variable '", *name, "'; use a position from 0 to ", size - 1,
              names.empty() ? "" : " or one of ", joined(names));
    } else {
      item.key = "a variable's position";
      j = static_cast<size_t>(item.integer(0, static_cast<std::int64_t>(size) - 1));
    }
    require(std::ranges::count(found, j) == 0, "variable ", label(j), " is given twice");
    found.push_back(j);
  }
  require(!found.empty(), "name at least one variable");
  return found;
}

Positions Variables::others(const Positions& given) const {
  Positions rest;
  for (size_t j = 0; j < size; ++j) {
    if (std::ranges::count(given, j) == 0) rest.push_back(j);
  }
  return rest;
}

Variables Variables::subset(const Positions& kept) const {
  return {kept.size(), names.empty() ? names : picked(names, kept)};
}

Vector Joint::mean() const {
  Vector means;
  for (size_t j = 0; j < size(); ++j) means.push_back(margin(j)->moments().mean + 0.0);
  return means;
}

void Joint::any_exceeds(Columns x, double tolerance, Chance* out) const {
  ColumnStore lower(size(), x.size, -kInf), upper(size(), x.size, kInf);
  std::array<Chance, kBlock> first;  // that j is the first variable to exceed
  std::fill_n(out, x.size, Chance{});
  // The boxes' errors are unrelated, so they add in squares.
  const double share = tolerance / sqrt(max(static_cast<double>(size()) - 3, 1.0));
  for (size_t j = 0; j < size(); ++j) {
    std::ranges::copy(x[j], lower[j]);
    probability(lower, upper, share, first.data());
    for (size_t i = 0; i < x.size; ++i) {
      out[i].value = min(out[i].value + first[i].value, 1.0);
      const auto [less, more] = std::minmax(out[i].error, first[i].error);
      out[i].error = more > 0 ? more * sqrt(1 + square(less / more)) : 0;
    }
    std::fill_n(lower[j], x.size, -kInf), std::ranges::copy(x[j], upper[j]);
  }
}

std::vector<Named> Joint::margin_parameters() const {
  std::vector<Named> named;
  for (size_t j = 0; j < size(); ++j) {
    for (const auto& [name, value] : margin(j)->parameters()) {
      named.push_back({variables.suffixed(name, j), value});
    }
  }
  return named;
}

void Joint::append_pairs(std::string_view stem, const Matrix& matrix,
                         std::vector<Named>& to) const {
  const Names names = variables.pairs(stem);
  for (size_t i = 0, pair = 0; i < size(); ++i) {
    for (size_t j = i + 1; j < size(); ++j) to.push_back({names[pair++], matrix(i, j)});
  }
}

Matrix Joint::margin_variances() const {
  Matrix variances(size());
  for (size_t j = 0; j < size(); ++j) {
    const Moments m = margin(j)->moments();
    variances(j, j) = m.variance * m.unit * m.unit;
  }
  return variances;
}

Value Joint::described(std::initializer_list<std::pair<const char*, Value>> entries) const {
  Value description = Value::map({{"family", family()}});
  if (!variables.names.empty()) description.add("names", variables.names);
  for (const auto& [name, item] : entries) description.add(name, item);
  return description;
}

bool is_joint(const Value& description) {
  if (const auto* handle = description.get<Value::Handle>()) {
    return dynamic_cast<const Joint*>(handle->get()) != nullptr;
  }
  const auto* name =
      description.get<Value::Map>() ? description.find("family").get<std::string>() : nullptr;
  return name && std::ranges::count(kFamilies, *name) > 0;
}

JointLaw build_joint(const Value& description) {
  if (!is_joint(description)) description.refuse_as("a distribution of several variables");
  if (const auto* handle = description.get<Value::Handle>()) {
    return std::static_pointer_cast<const Joint>(*handle);
  }
  const std::string& family = description["family"].text();
  const Value& names = description.find("names");
  if (family == "MultivariateNormal") {
    const Array mean = description["mean"].numbers();
    Variables variables = Variables::read(mean.size(), names);
    return std::make_shared<MultivariateNormal>(
        mean.copy(), read_symmetric(description["covariance"].numbers(), mean.size(), "covariance"),
        std::move(variables));
  }
  if (family == "MultivariateMixture") {
    std::vector<JointLaw> components;
    for (const Value& item : description["components"].items()) {
      components.push_back(build_joint(item));
    }
    return std::make_shared<JointMixture>(std::move(components),
                                          description["weights"].numbers().copy());
  }
  std::vector<Law> margins;
  for (const Value& item : description["margins"].items()) margins.push_back(build_law(item));
  Variables variables = Variables::read(margins.size(), names);
  if (family == "Independent") return independent_product(std::move(margins), std::move(variables));
  Correlation correlation = Correlation::read(description["correlation"], variables.size);
  return gaussian_copula(std::move(margins), std::move(correlation), std::move(variables));
}

}  // namespace mixwell
