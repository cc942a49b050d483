#include "inference/compare.hpp"

#include <algorithm>

#include "base/threads.hpp"
#include "composites/build.hpp"
#include "inference/goodness.hpp"

namespace mixwell {
namespace {

constexpr std::array kMixable{"Normal",          "Logistic",    "Gumbel", "GumbelMin",
                              "LogNormal",       "LogLogistic", "Gamma",  "Weibull",
                              "InverseGaussian", "Exponential", "Beta"};
constexpr std::array kAlone{"GeneralizedExtremeValue", "PearsonTypeIII", "LogPearsonTypeIII"};
constexpr std::array<std::string_view, 2> kKinds{"continuous", "counts"};
constexpr size_t kMostCandidates = 5000;

using Names = std::vector<std::string>;

Value description_of(const Names& families, bool zero_inflated) {
  Value description = Value::map(
      {{"kind", families.size() == 1 ? "univariate" : "mixture"}, {"families", families}});
  if (zero_inflated) description.add("zero_inflated", true);
  return description;
}

// Adds every way to extend `chosen` to `size` families, taken in order from `first` on.
void add_combinations(const Names& pool, size_t first, size_t size, Names& chosen,
                      std::vector<Names>& found) {
  if (chosen.size() == size) {
    require(found.size() < kMostCandidates, "that makes more than ", kMostCandidates,
            " candidates; lower max_components or name fewer families");
    return found.push_back(chosen);
  }
  for (size_t i = first; i < pool.size(); ++i) {
    chosen.push_back(pool[i]);
    add_combinations(pool, i, size, chosen, found);
    chosen.pop_back();
  }
}

void check_not_counts(const Observations& data, const Dataset& dataset) {
  const Rows& values = dataset.typical();
  const double least = kernels().whole_range(values.x.data(), values.size).lower;
  require(!(least >= 0 && least <= 9) || !(data.all_exact() || dataset.exact()),
          "these data are whole numbers from ", least,
          " up, which could be counts or measurements; pass kind='counts' or kind='continuous', or "
          "name the families");
}

bool covers(const char* family, const std::optional<Dataset>& data) {
  try {
    if (data) check_support(Model::read(description_of({family}, false))[0], *data);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::vector<Candidate> list_candidates(const Observations* data, const Value& options) {
  const Value &named = options.find("families"), &kind = options.find("kind");
  std::optional<Dataset> dataset;
  if (data) dataset.emplace(*data, false, false);
  if (data && named.is_null() && kind.is_null()) check_not_counts(*data, *dataset);
  Names pool;
  std::vector<Names> given;
  const bool with_zeros = named.is_null() && kind.choice(kKinds) == 1;
  if (!named.is_null()) {
    for (const Value& item : named.items()) {
      if (!item.get<Value::List>()) {
        const std::string name = flat_family(item).name;
        if (std::ranges::count(pool, name) == 0) pool.push_back(name);
        continue;
      }
      Names& mixture = given.emplace_back();
      for (const Value& name : item.items()) mixture.emplace_back(flat_family(name).name);
    }
    require(!named.items().empty(), "families is empty");
  } else if (with_zeros) {
    pool.assign(kCountFamilies.begin(), kCountFamilies.end());
  } else {
    std::ranges::copy_if(kMixable, back_inserter(pool),
                         [&](const char* name) { return covers(name, dataset); });
    for (const char* name : kAlone) {
      if (covers(name, dataset)) given.push_back({name});
    }
  }
  std::vector<Names> lists;
  const auto most = static_cast<size_t>(options["max_components"].integer(1, kMaxComponents));
  for (size_t size = 1; size <= most; ++size) {
    Names chosen;
    add_combinations(pool, 0, size, chosen, lists);
  }
  std::ranges::copy_if(given, back_inserter(lists), [&, listed = lists](const Names& names) {
    return std::ranges::count(listed, names) == 0;
  });

  std::vector<Candidate> candidates;
  std::optional<Model> first;
  for (const Names& names : lists) {
    for (int inflated = 0; inflated <= (with_zeros ? 1 : 0); ++inflated) {
      const Value description = description_of(names, inflated == 1);
      const Model model = Model::read(description)[0];
      require(kind.is_null() || model.is_counts() == (kind.choice(kKinds) == 1),
              "densities cannot be ranked against mass functions, so ", model.title(),
              " is not of that kind");
      check_comparable(first ? *first : first.emplace(model), model);
      candidates.push_back({description, model.title(), "", "", names.size()});
    }
  }
  return candidates;
}

Fit fit_for_ranking(std::span<const Model> models, const Observations& data,
                    const Dataset* dataset) {
  Fit fit = fit_mle(models, data, {.dataset = dataset});
  if (fit.at_pole) throw Error(Failure::degenerate, joined(fit.notes, "; "));
  return fit;
}

double criterion_of(const Criteria& criteria, size_t criterion) {
  return std::array{criteria.bic, criteria.aic, criteria.aicc, criteria.bicc,
                    criteria.icl}[criterion];
}

double criterion_of(const std::optional<Fit>& fit, size_t criterion) {
  return fit ? min(criterion_of(fit->criteria, criterion), kHuge) : kInf;
}

std::vector<Candidate> compare(const Observations& data, const Value& options) {
  const size_t chosen = options["criterion"].choice(kCriteria);
  const auto criterion = [&](const Candidate& candidate) {
    return criterion_of(candidate.fit, chosen);
  };
  std::vector<Candidate> candidates = list_candidates(&data, options);
  const Observations sorted = data.tallied();
  const Dataset dataset(sorted, Model::read(candidates[0].description)[0].is_counts(), true);
  parallel_for(candidates.size(), [&](size_t i) {
    Candidate& candidate = candidates[i];
    try {
      Fit fit = fit_for_ranking(Model::read(candidate.description), data, &dataset);
      candidate.quantile_rmse = quantile_rmse(*fit.law, sorted);
      candidate.status = fit.status(), candidate.message = joined(fit.notes, "; ");
      candidate.fit = std::move(fit);
    } catch (const Error& error) {
      candidate.status = status_of(error.failure), candidate.message = error.what();
    }
  });
  std::ranges::stable_sort(candidates, {}, criterion);
  require(candidates[0].fit.has_value(), "no candidate could be fitted; for ", candidates[0].title,
          ": ", candidates[0].message);
  double total = 0;
  for (Candidate& candidate : candidates) {
    if (candidate.fit)
      total += candidate.weight =
          exp(-0.5 * (candidate.delta = criterion(candidate) - criterion(candidates[0])));
  }
  for (Candidate& candidate : candidates) candidate.weight /= total;
  return candidates;
}

}  // namespace mixwell
