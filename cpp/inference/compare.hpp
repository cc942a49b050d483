#pragma once

#include "fit/fit.hpp"

namespace mixwell {

inline constexpr std::array<std::string_view, 5> kCriteria{"bic", "aic", "aicc", "bicc", "icl"};

struct Candidate {
  Value description;
  std::string title, status, message;
  size_t components = 0;
  std::optional<Fit> fit;
  double delta = kNaN;   // of the criterion, from the best
  double weight = kNaN;  // Akaike's, from that
  double quantile_rmse = kNaN;
};

// Reads families, max_components and kind. Without data, gives all that any data could call for.
std::vector<Candidate> list_candidates(const Observations* data, const Value& options);

// Refuses a fit with no interior maximum, whose likelihood is an artefact of a cap.
Fit fit_for_ranking(std::span<const Model> models, const Observations& data,
                    const Dataset* dataset = nullptr);

// By its position in kCriteria. A failed fit ranks after all others.
double criterion_of(const Criteria& criteria, size_t criterion);
double criterion_of(const std::optional<Fit>& fit, size_t criterion);

// Reads families, max_components, criterion and kind. The best comes first and failures last.
std::vector<Candidate> compare(const Observations& data, const Value& options);

}  // namespace mixwell
