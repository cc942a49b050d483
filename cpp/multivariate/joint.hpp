// The interface of every law of several variables.
#pragma once

#include "multivariate/correlation.hpp"

namespace mixwell {

class Joint;
using JointLaw = std::shared_ptr<const Joint>;
using Names = std::vector<std::string>;

// How many variables there are, and their names if they have any.
struct Variables {
  Variables(size_t size, Names names);
  static Variables read(size_t size, const Value& names);

  // The name, or x1, x2, ...
  [[nodiscard]] std::string label(size_t j) const;
  // The names of parameters: a stem with one label, and with each pair of labels, row by row.
  [[nodiscard]] std::string suffixed(std::string_view stem, size_t j) const;
  [[nodiscard]] Names pairs(std::string_view stem) const;
  // Of each position or name in a list. Refuses unknown and repeated ones.
  [[nodiscard]] Positions find(const Value& list) const;
  [[nodiscard]] Positions others(const Positions& given) const;
  [[nodiscard]] Variables subset(const Positions& kept) const;

  size_t size;
  Names names;
};

class Joint : public Object {
 public:
  const Variables variables;

  [[nodiscard]] size_t size() const { return variables.size; }

  // On at most kBlock points. Callers deal with those that hold a NaN.
  virtual void log_density(Columns x, double* out) const = 0;
  // P(lower < X <= upper). The tolerance applies where a lattice rule is needed.
  virtual void probability(Columns lower, Columns upper, double tolerance, Chance* out) const = 0;
  [[nodiscard]] virtual ColumnStore draw(Stream stream, size_t n) const = 0;

  [[nodiscard]] virtual Law margin(size_t j) const = 0;
  [[nodiscard]] virtual JointLaw marginal(const Positions& kept) const = 0;
  // Of the other variables, at values that the law can produce.
  [[nodiscard]] virtual JointLaw conditional(const Positions& given, Points values) const = 0;
  [[nodiscard]] virtual bool has_atoms(size_t /*j*/) const { return false; }

  [[nodiscard]] virtual Vector mean() const;
  [[nodiscard]] virtual Matrix covariance() const = 0;

  [[nodiscard]] virtual std::string family() const = 0;
  [[nodiscard]] virtual std::vector<Named> parameters() const = 0;

  // P(some X_j > x_j), as a sum of disjoint boxes: 1 - cdf would lose the small ones.
  void any_exceeds(Columns x, double tolerance, Chance* out) const;

 protected:
  explicit Joint(Variables variables) : variables(std::move(variables)) {}

  // Each margin's parameters, with the variable's label as a suffix.
  [[nodiscard]] std::vector<Named> margin_parameters() const;
  // Appends the entries above the diagonal.
  void append_pairs(std::string_view stem, const Matrix& matrix, std::vector<Named>& to) const;
  // The margins' variances on the diagonal.
  [[nodiscard]] Matrix margin_variances() const;
  // The family, the names if there are any, and these entries.
  [[nodiscard]] Value described(std::initializer_list<std::pair<const char*, Value>> entries) const;
};

JointLaw independent_product(std::vector<Law> margins, Variables variables);
JointLaw gaussian_copula(std::vector<Law> margins, Correlation correlation, Variables variables);

// Whether a description, or a handle, stands for a law of several variables.
bool is_joint(const Value& description);
JointLaw build_joint(const Value& description);

}  // namespace mixwell
