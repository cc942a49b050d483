// Reads a model from its description: kind, families, and the options of model_mixture.
#include <algorithm>
#include <map>

#include "composites/build.hpp"
#include "composites/mixture.hpp"
#include "distribution/categorical.hpp"
#include "distribution/flat.hpp"
#include "fit/model.hpp"

namespace mixwell {
namespace {

constexpr std::array<std::string_view, 4> kKinds{"univariate", "mixture", "minimum", "maximum"};
constexpr std::array<std::string_view, 2> kMissing{"raise", "drop"};

bool matches(std::string_view full, std::string_view name) {
  if (full == name) return true;
  const size_t cut = full.rfind('_');
  return cut == name.size() && full.starts_with(name) &&
         full.find_first_not_of("0123456789", cut + 1) == std::string_view::npos;
}

// Applies the options to a model. With a "Count" component a name may be absent from some of the
// candidate models, so the names that did match are collected for the caller to check.
class Options {
 public:
  Options(Model& model, std::vector<std::string>& matched) : model_(model), matched_(matched) {}

  void apply(const Value& description) {
    for (const Value& name : description.find("free").items()) {
      each_match(name.text(), [](Component& c, int j) { c.held[j] = kNaN; });
    }
    // An alternative keyword may depend on the other parameters, so those come first.
    for (const Value& entry : description.find("fixed").entries()) hold(entry);
    for (const Value& entry : description.find("fixed").entries()) hold_alternative(entry);
    for (int group = 0; const Value& name : description.find("shared").items()) {
      require(share(name.text(), ++group) != 1 || model_.size() == 1 || has_choice(description),
              "only one component has the parameter '", name.text(), "', so it cannot be shared");
    }
    for (const Component& c : model_.components) {
      const char* fault =
          c.free_count() == 0 && c.family->fault ? c.family->fault(c.held.data()) : nullptr;
      if (fault) refuse("the fixed values make no ", c.family->name, ": ", fault);
    }
    check_weights();
  }

  static bool is_choice(const Value& name) {
    return name.get<std::string>() && same_ignoring_case(name.text(), "Count");
  }

 private:
  static bool has_choice(const Value& description) {
    return std::ranges::any_of(description["families"].items(), is_choice);
  }

  void each_match(const std::string& name, auto visit, auto keyword_of) {
    for (size_t k = 0; k < model_.size(); ++k) {
      Component& component = model_.components[k];
      for (int j = 0; j < component.family->size; ++j) {
        const char* keyword = keyword_of(component, j);
        if (!keyword || !matches(text(keyword, "_", k + 1), name)) continue;
        visit(component, j);
        matched_.push_back(name);
      }
    }
  }
  void each_match(const std::string& name, auto visit) {
    each_match(name, visit, [](const Component& c, int j) { return c.parameter(j).name; });
  }

  // A name with a component's number outranks a bare one.
  void hold(double& place, const std::string& name, double value) {
    const auto is_numbered = [](const std::string& key) {
      return key.find_last_of('_') != std::string::npos &&
             matches(key, key.substr(0, key.rfind('_')));
    };
    const auto [holder, first] = holders_.try_emplace(&place, name);
    if (!first && is_numbered(name) == is_numbered(holder->second) && place != value)
      model_.conflict =
          text("fixed gives both ", holder->second, " and ", name, ", which disagree; keep one");
    if (is_numbered(name) || !is_numbered(holder->second)) place = value, holder->second = name;
  }

  void hold_alternative(const Value& entry) {
    for (size_t a = 0; a < 2; ++a) {
      const auto keyword = [&](const Component& c, int j) {
        const Alternative& other = c.family->about.alternatives[a];
        return other.replaces == j ? other.keyword.name : nullptr;
      };
      const auto convert = [&](Component& c, int j) {
        const Alternative& other = c.family->about.alternatives[a];
        check_parameter(*c.family, other.keyword.role, entry.key, entry.number());
        const double value = other.convert(entry.number(), c.held.data());
        require(!is_nan(value), c.family->name, " can hold ", entry.key,
                " only with its other parameters; fix ", c.parameter(j).name, " instead");
        hold(c.held[j], entry.key, value);
      };
      each_match(entry.key, convert, keyword);
    }
  }

  // Gives the number of members. Roles are listed from the least strict on, but for the tilt.
  int share(const std::string& name, int group) {
    int members = 0;
    Role role = Role::tilt;
    each_match(name, [&](Component& c, int j) {
      const std::string both = text(name, " cannot be both fixed and shared");
      require(c.is_free(j) || c.held[j] == c.parameter(j).preset, both);
      if (holders_.contains(&c.held[j])) model_.conflict = both;
      const Role own = c.parameter(j).role;
      if (own != Role::tilt) role = role == Role::tilt ? own : std::max(role, own);
      c.held[j] = kNaN, c.shared[j] = group, ++members;
    });
    each_match(name, [&](Component& c, int j) { c.shared_role[j] = role; });
    return members;
  }

  void hold(const Value& entry) {
    const double value = entry.number();
    each_match(entry.key, [&](Component& c, int j) {
      check_parameter(*c.family, c.parameter(j).role, entry.key, value);
      hold(c.held[j], entry.key, value);
    });
    const auto hold_weight = [&](double& weight) {
      require(value > 0 && (value < 1 || (value == 1 && model_.size() == 1)), "a fixed ", entry.key,
              " must lie strictly between 0 and 1, not ", value,
              "; leave out a part that has no weight");
      hold(weight, entry.key, value), matched_.push_back(entry.key);
    };
    for (size_t k = 0; model_.kind == Model::Kind::mixture && k < model_.size(); ++k) {
      if (matches(text("weight_", k + 1), entry.key)) hold_weight(model_.components[k].held_weight);
    }
    if (model_.zero_inflated && entry.key == "zero_weight") hold_weight(model_.held_zero_weight);
  }

  void check_weights() {
    std::vector<double> weights;
    for (const Component& c : model_.components) {
      if (!is_nan(c.held_weight)) weights.push_back(c.held_weight);
    }
    if (weights.size() == model_.size()) {
      normalise_weights(weights);
      for (size_t k = 0; k < weights.size(); ++k) model_.components[k].held_weight = weights[k];
      return;
    }
    const double total = kernels().sum(weights.data(), weights.size());
    require(total < 1, "the fixed weights sum to ", total, ", which leaves nothing for the others");
  }

  Model& model_;
  std::vector<std::string>& matched_;
  std::map<const double*, std::string> holders_;  // the name by which each value was fixed
};

Component component_of(const Family& family) {
  Component component{&family, {}};
  for (int j = 0; j < kMaxParameters; ++j) component.held[j] = family.about.parameters[j].preset;
  return component;
}

bool is_categorical(const Value& description) {
  require(!description["kind"].text().starts_with("multivariate"),
          "this needs a model of one variable; for several, use fit_mle or compare");
  const std::vector<Value>& names = description["families"].items();
  return names.size() == 1 && names[0].get<std::string>() &&
         same_ignoring_case(names[0].text(), Categorical::kName);
}

Model categorical_model(Model model, const Value& description) {
  require(!model.zero_inflated && description.find("fixed").entries().empty(),
          "a Categorical takes neither zero_inflated nor fixed");
  const Value& classes = description.find("classes");
  model.kind = Model::Kind::mixture, model.categorical = true;
  for (std::int64_t i = 0; i < (classes.is_null() ? 1 : classes.integer(1, kMaxComponents)); ++i) {
    model.components.push_back({find_family("Deterministic"), {static_cast<double>(i)}});
  }
  return model;
}

void check_families(const Model& model) {
  const auto counts = std::ranges::find_if(model.components, &Component::is_counts);
  const auto continuous = std::ranges::find_if(model.components, &Component::is_continuous);
  if (counts != model.components.end() && continuous != model.components.end()) {
    refuse(counts->family->name, " gives probabilities and ", continuous->family->name,
           " densities, which one likelihood cannot weigh against each other; use families of one "
           "kind, with zero_inflated=True or Deterministic for a point mass");
  }
  require(!model.is_competing() || std::ranges::all_of(model.components, &Component::is_continuous),
          "competing risks can be fitted only for continuous families");
}

}  // namespace

Value sized_for(const Value& description, const Observations& data) {
  if (!is_categorical(description)) return description;
  double classes = 1;
  for (size_t i = 0; i < data.size(); ++i)
    classes = max(classes, floor(is_finite(data.upper[i]) ? data.upper[i] : data.lower[i] + 1) + 1);
  require(classes <= kMaxComponents, "a Categorical model has at most ", kMaxComponents,
          " classes, and the data reach ", classes - 1, "; Distribution.fit takes more");
  return with_classes(description, static_cast<size_t>(classes));
}

Value with_classes(const Value& description, size_t classes) {
  Value sized = Value::map({{"classes", classes}});
  for (const Value& entry : description.entries()) {
    if (entry.key != "classes") sized.add(entry.key, entry);
  }
  return sized;
}

std::vector<size_t> match_name(const Model& model, std::string_view name, std::string_view option) {
  const std::vector<std::string> names = model.names();
  std::vector<size_t> found;
  for (size_t i = 0; i < names.size(); ++i) {
    if (matches(names[i], name)) found.push_back(i);
  }
  require(!found.empty(), option, " names '", name, "', but the parameters are ", joined(names));
  return found;
}

std::vector<Model> Model::read(const Value& description) {
  const std::vector<Value>& names = description["families"].items();
  require(!names.empty() && names.size() <= kMaxComponents, "a model needs from 1 to ",
          kMaxComponents, " families, not ", names.size());
  require(std::ranges::count_if(names, Options::is_choice) <= 6,
          "at most 6 components may be 'Count'; name the families of the others");
  Model base;
  base.kind = static_cast<Kind>(description["kind"].choice(kKinds));
  require(base.kind != Kind::single || names.size() == 1, "a univariate model has one family");
  base.zero_inflated = description.find("zero_inflated").flag_or(false);
  base.drop_missing = description.find("missing").choice(kMissing) == 1;

  if (is_categorical(description)) return {categorical_model(base, description)};

  std::vector<Model> models{base};
  for (const Value& name : names) {
    std::vector<Model> longer;
    for (const Model& model : models) {
      for (size_t c = 0; c < (Options::is_choice(name) ? kCountFamilies.size() : 1); ++c) {
        const Family& family = flat_family(Options::is_choice(name) ? kCountFamilies[c] : name);
        longer.emplace_back(model).components.push_back(component_of(family));
      }
    }
    models = std::move(longer);
  }

  std::vector<std::string> matched;
  std::vector<Model> distinct;
  for (Model& model : models) {
    check_families(model);
    Options(model, matched).apply(description);
    const auto is_reordering = [&](const Model& other) {
      return std::ranges::is_permutation(model.components, other.components,
                                         &Component::interchangeable_with);
    };
    if (std::ranges::none_of(distinct, is_reordering)) distinct.push_back(std::move(model));
  }
  const auto check = [&](const std::string& name, std::string_view option) {
    if (std::ranges::count(matched, name) > 0) return;
    match_name(distinct.back(), name, option);
    refuse(option, " cannot apply to '", name, "'; weights can only be fixed");
  };
  for (const Value& entry : description.find("fixed").entries()) check(entry.key, "fixed");
  for (const char* option : {"free", "shared"}) {
    for (const Value& name : description.find(option).items()) check(name.text(), option);
  }
  if (const Value& chosen = description.find("chosen"); !chosen.is_null()) {
    std::erase_if(distinct, [&](const Model& model) {
      const auto same = [](const Component& c, const Value& name) {
        return c.family->name == name.text();
      };
      return !std::ranges::equal(model.components, chosen.items(), same);
    });
    require(!distinct.empty(), "the chosen families are not among those of the model");
  }
  return distinct;
}

}  // namespace mixwell
