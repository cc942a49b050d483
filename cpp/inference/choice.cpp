#include "inference/choice.hpp"

#include <algorithm>

#include "base/threads.hpp"

namespace mixwell {
namespace {

std::vector<std::vector<Model>> models_of(const std::vector<Candidate>& candidates) {
  std::vector<std::vector<Model>> models;
  for (const Candidate& candidate : candidates)
    models.push_back(Model::read(candidate.description));
  return models;
}

}  // namespace

Choice::Choice(const Value& arguments)
    : model_(arguments.find("model")),
      criterion_(arguments.find("criterion").choice(kCriteria)),
      ranked_(!model_.get<Value::Map>()) {
  const Value& most = arguments.find("max_components");
  options_ = Value::map({{"families", arguments.find("families")},
                         {"kind", arguments.find("kind")},
                         {"max_components", most.is_null() ? Value(2) : most}});
  if (model_.is_null()) {
    candidates_ = models_of(list_candidates(nullptr, options_));
    return;
  }
  for (const char* name : {"families", "kind", "max_components"}) {
    require(arguments.find(name).is_null(), name,
            " says which models to try where none is given; leave out either it or the model");
  }
  if (!ranked_) {
    candidates_ = {Model::read(model_)};
    return;
  }
  for (const Value& description : model_.items()) candidates_.push_back(Model::read(description));
  require(!candidates_.empty(), "the list of models is empty");
  for (const Alternatives& a : candidates_) {
    require(!a[0].categorical, "a Categorical is fitted alone, not as one of several candidates");
    for (const Alternatives& b : candidates_) check_comparable(a[0], b[0]);
  }
}

std::vector<std::string> Choice::parameter_names() const {
  std::vector<std::string> names;
  for (const Alternatives& models : candidates_) {
    for (const Model& model : models) {
      for (std::string& name : model.names()) {
        if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
      }
    }
  }
  return names;
}

void Choice::widen_for(const Observations& data) {
  Alternatives sized = Model::read(sized_for(model_, data));
  if (sized[0].size() > first().size()) candidates_[0] = std::move(sized);
}

Choice::Winner Choice::fit(const Observations& data) const {
  if (model_.is_null()) return best_of(models_of(list_candidates(&data, options_)), data);
  if (ranked_) return best_of(candidates_, data);
  if (first().categorical) return {fit_mle(Model::read(sized_for(model_, data)), data)};
  Winner winner{fit_mle(candidates_[0], data)};
  if (has_rivals()) winner.title = winner.fit.model.title();
  return winner;
}

Choice::Winner Choice::best_of(std::span<const Alternatives> candidates,
                               const Observations& data) const {
  std::vector<std::optional<Fit>> fits(candidates.size());
  std::optional<Error> failure;
  parallel_for(fits.size(), [&](size_t i) {
    try {
      fits[i] = fit_for_ranking(candidates[i], data);
    } catch (const Error& error) {
      if (i == 0) failure = error;
    }
  });
  const auto best = std::ranges::min_element(
      fits, {}, [&](const std::optional<Fit>& fit) { return criterion_of(fit, criterion_); });
  if (!*best) {
    throw Error(failure->failure, text("no candidate could be fitted; for ",
                                       candidates[0][0].title(), ": ", failure->what()));
  }
  std::string title = (*best)->model.title();
  // Candidates that differ only in their options are told apart by their place in the list.
  const auto has_title = [&](const Alternatives& models) {
    return std::ranges::count(models, title, &Model::title) > 0;
  };
  if (std::ranges::count_if(candidates, has_title) > 1)
    title += text(" (candidate ", best - fits.begin() + 1, ")");
  return {std::move(**best), std::move(title)};
}

}  // namespace mixwell
