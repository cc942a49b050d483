// What is to be fitted, and a point in its parameter space.
#pragma once

#include "fit/observations.hpp"

namespace mixwell {

inline constexpr size_t kMaxComponents = 50;

inline constexpr std::array kCountFamilies{"Poisson", "Binomial", "NegativeBinomial"};

using Parameters = std::array<double, kMaxParameters>;

struct Estimate {
  struct Part {
    double weight = 1;
    Parameters p{};
  };
  std::vector<Part> parts;
  double zero_weight = 0;
};

struct Component {
  const Family* family;
  Parameters held;  // NaN where free
  double held_weight = kNaN;
  std::array<int, kMaxParameters> shared{};  // parameters with the same nonzero number are one
  std::array<Role, kMaxParameters> shared_role{};  // the strictest of their roles

  [[nodiscard]] const Parameter& parameter(int j) const { return family->about.parameters[j]; }
  // How a fit moves parameter j.
  [[nodiscard]] Role role(int j) const {
    return shared[j] != 0 ? shared_role[j] : parameter(j).role;
  }
  [[nodiscard]] bool is_free(int j) const { return is_nan(held[j]); }
  // Whole numbers, ends and knots are searched in steps; the rest have derivatives.
  [[nodiscard]] bool is_stepped(int j) const { return role(j) >= Role::lower_end; }
  [[nodiscard]] int free_count() const;
  [[nodiscard]] bool is_point_mass() const;
  [[nodiscard]] bool is_counts() const { return family->about.values == Values::counts; }
  [[nodiscard]] bool is_continuous() const { return !is_counts() && !is_point_mass(); }
  [[nodiscard]] bool interchangeable_with(const Component& other) const;
  // The values that it can produce, whatever its free parameters are.
  [[nodiscard]] Interval domain() const;
  // How far a fit may move parameter j.
  [[nodiscard]] Interval limits(int j) const;
  [[nodiscard]] bool is_against_pole(int j, double value) const;
};

struct Model {
  enum class Kind : std::uint8_t { single, mixture, minimum, maximum };

  Kind kind = Kind::single;
  std::vector<Component> components;
  bool zero_inflated = false, drop_missing = false;
  double held_zero_weight = kNaN;
  bool categorical = false;  // a mixture of point masses at 0, 1, ... that shows only its weights

  // Options that contradict each other. They stop a fit, but not the loading of one.
  std::string conflict;

  // One model for each way to fill in the components named "Count"; usually just one. The
  // description of a fitted model lists the families that were `chosen`.
  static std::vector<Model> read(const Value& description);

  [[nodiscard]] size_t size() const { return components.size(); }
  [[nodiscard]] bool is_competing() const { return kind >= Kind::minimum; }
  [[nodiscard]] bool is_counts() const;
  [[nodiscard]] bool has_point_masses() const;
  [[nodiscard]] bool has_atom_at_zero() const;
  [[nodiscard]] bool has_stepped_parameters() const;
  [[nodiscard]] bool has_held_weights() const;
  [[nodiscard]] int free_count() const;
  [[nodiscard]] Model without(size_t component) const;
  [[nodiscard]] Model holding(size_t index, double value) const;  // of the public vector
  [[nodiscard]] std::string title() const;

  // Calls visit(value) for each entry of the public parameter vector, in order.
  void for_each_parameter(auto& estimate, auto visit) const {
    for (size_t k = 0; kind == Kind::mixture && k < size(); ++k) visit(estimate.parts[k].weight);
    for (size_t k = 0; !categorical && k < size(); ++k) {
      for (int j = 0; j < components[k].family->size; ++j) visit(estimate.parts[k].p[j]);
    }
    if (zero_inflated) visit(estimate.zero_weight);
  }
  [[nodiscard]] size_t index_of(size_t component, int parameter) const;
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] std::vector<double> flatten(const Estimate& estimate) const;
  [[nodiscard]] Estimate unflatten(Points values) const;
  [[nodiscard]] Estimate held() const;  // NaN where free

  // Puts back held values, equates shared ones and makes the weights sum to 1.
  void constrain(Estimate& estimate) const;

  [[nodiscard]] bool is_valid(const Estimate& estimate) const;

  // Within the limits, and with at least this weight on every part.
  [[nodiscard]] Estimate inside(Estimate estimate, double least_weight) const;

  // The estimate of a larger model without the component that this one lacks.
  [[nodiscard]] Estimate remainder(Estimate larger, size_t removed) const;

  [[nodiscard]] Law distribution(const Estimate& estimate) const;
};

// The description, with the number of `classes` that a Categorical needs for these data.
Value sized_for(const Value& description, const Observations& data);
Value with_classes(const Value& description, size_t classes);

// A probability and a density have different units, so no criterion or test can rank them.
void check_comparable(const Model& a, const Model& b);

// The positions in Model::names() that a user's name stands for: itself, or for a bare name every
// component that has it. Refuses a name that matches none.
std::vector<size_t> match_name(const Model& model, std::string_view name, std::string_view option);

}  // namespace mixwell
