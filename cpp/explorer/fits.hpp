// Every candidate of `compare`, with every maximum that its search found.
#pragma once

#include "charts/sample_law.hpp"
#include "inference/compare.hpp"

namespace mixwell {

struct Maximum {
  Estimate estimate;
  Law law;
  double log_likelihood;
  Criteria criteria;
  bool admissible;
  double quantile_rmse = kNaN;
};

struct ExploredModel {
  Candidate candidate;
  Model model;
  std::vector<Maximum> maxima;  // by the first component's weight; none if the fit failed
  size_t chosen = 0;            // the one that is the fit
};

struct Exploration {
  std::vector<ExploredModel> models;  // by BIC, with failures last
  size_t merged_rows = 0;             // that stood for a large sample in the fits
};

// `data` has no missing rows. Reads families and kind. A usual family that cannot cover the data
// is listed as a failure, so that the page can say why.
Exploration fit_all(const Observations& data, const SampleLaw& sample, const Value& options);

}  // namespace mixwell
