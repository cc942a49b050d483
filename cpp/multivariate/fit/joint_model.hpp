// A model of several variables as the user describes it.
#pragma once

#include "fit/model.hpp"
#include "multivariate/joint.hpp"

namespace mixwell {

inline constexpr size_t kMaxCovarianceVariables = 100;  // in a fit of full or tied covariances
inline constexpr size_t kMaxCopulaVariables = 30;
inline constexpr std::array<std::string_view, 2> kMissingOptions{"raise", "drop"};

struct JointModel {
  enum class Kind : std::uint8_t { normals, products, copula };
  enum class Covariance : std::uint8_t { full, tied, diagonal, spherical };

  // Checks all that can be checked without the data.
  explicit JointModel(const Value& description);

  static bool is_described_by(const Value& description);
  // Whether a mixture with this component is of several variables.
  static bool is_component(const Value& family);
  // The descriptions that `compare` ranks, from its `families`, `max_components` and `kind`.
  static std::vector<Value> candidates(const Value& options, size_t columns);

  // The univariate model of each variable in each component of a product or copula, with the
  // options that name its parameters.
  [[nodiscard]] std::vector<std::vector<Model>> margins(const Variables& variables) const;

  [[nodiscard]] std::string title() const;

  [[nodiscard]] bool is_one_normal() const {
    return kind == Kind::normals && count == 1 && ridge == 0;
  }
  [[nodiscard]] bool is_diagonal() const { return covariance >= Covariance::diagonal; }
  // The free ones of one normal in d variables.
  [[nodiscard]] size_t covariance_parameters(size_t d) const {
    return covariance == Covariance::spherical ? 1 : is_diagonal() ? d : d * (d + 1) / 2;
  }

  [[nodiscard]] Names parameter_names(const Variables& variables) const;
  [[nodiscard]] JointLaw distribution(const Variables& variables, Points parameters) const;
  [[nodiscard]] JointLaw assemble(std::vector<JointLaw> components, Vector weights) const;

  Value description;
  Kind kind = Kind::normals;
  Covariance covariance = Covariance::full;
  size_t count = 1;  // of components
  bool is_mixture = false, drop_missing = false;
  double ridge = 0;
};

}  // namespace mixwell
