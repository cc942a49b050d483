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

// Reads families, max_components, criterion and kind. The best comes first and failures last.
std::vector<Candidate> compare(const Observations& data, const Value& options);

}  // namespace mixwell
