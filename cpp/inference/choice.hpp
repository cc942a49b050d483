// What a batch fits to each of its records: one model, or the best of several.
#pragma once

#include "inference/compare.hpp"

namespace mixwell {

class Choice {
 public:
  // Reads model, criterion, and for a null model the options of `compare`.
  explicit Choice(const Value& arguments);

  struct Winner {
    Fit fit;
    std::string title;  // empty where there was no choice
  };
  // `data` has no missing rows. If every candidate fails, so does this, as the first did.
  [[nodiscard]] Winner fit(const Observations& data) const;

  [[nodiscard]] bool has_rivals() const { return ranked_ || candidates_[0].size() > 1; }
  [[nodiscard]] size_t criterion() const { return criterion_; }  // in kCriteria
  [[nodiscard]] const Model& first() const { return candidates_[0][0]; }

  // The parameters of all candidates, without repeats.
  [[nodiscard]] std::vector<std::string> parameter_names() const;

  // Makes a Categorical's parameters reach as far as these data do.
  void widen_for(const Observations& data);

 private:
  using Alternatives = std::vector<Model>;  // of one description

  [[nodiscard]] Winner best_of(std::span<const Alternatives> candidates,
                               const Observations& data) const;

  const Value& model_;
  Value options_;
  size_t criterion_;
  bool ranked_;
  std::vector<Alternatives> candidates_;
};

}  // namespace mixwell
