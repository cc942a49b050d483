#include "multivariate/fit/joint_model.hpp"

#include <algorithm>

#include "composites/build.hpp"

namespace mixwell {
namespace {

constexpr std::array<std::string_view, 2> kKinds{"multivariate", "multivariate_mixture"};
constexpr std::array<std::string_view, 4> kCovariances{"full", "tied", "diagonal", "spherical"};

bool is_named(const Value& family, std::string_view name) {
  return family.get<std::string>() && same_ignoring_case(family.text(), name);
}

const Family& column_family(const Value& name) {
  require(!is_named(name, "Count"),
          "'Count' is for one variable; name the family of each column, such as 'Poisson'");
  return flat_family(name);
}

// "A + B", or "3 A" if all are alike.
std::string listing(const Names& items, std::string_view separator) {
  const bool alike = items.size() > 1 && std::ranges::count(items, items[0]) == std::ssize(items);
  return alike ? text(items.size(), " ", items[0]) : joined(items, separator);
}

// Hands the options `fixed` and `free` to the margins that they name. A name is a keyword alone,
// or with a variable, or with a variable and a component.
class Options {
 public:
  explicit Options(const Value& description) : description_(description) {}

  Model margin(const Value& name, const std::string& label, size_t component) {
    const Family& family = column_family(name);
    Names keywords, free;
    for (int j = 0; j < family.size; ++j) keywords.emplace_back(family.about.parameters[j].name);
    for (const Alternative& other : family.about.alternatives) {
      if (other.convert) keywords.emplace_back(other.keyword.name);
    }
    Value fixed = Value::map();
    for (const std::string& keyword : keywords) {
      const Value* held = nullptr;  // the fullest name wins
      for (const std::string& form :
           {keyword, text(keyword, "_", label), text(keyword, "_", label, "_", component + 1)}) {
        if (const Value& value = description_.find("fixed").find(form); !value.is_null()) {
          held = &value, matched_.push_back(form);
        }
        for (const Value& item : description_.find("free").items()) {
          if (item.text() == form) free.push_back(keyword), matched_.push_back(form);
        }
      }
      if (held) fixed.add(keyword, *held);
      if (example_.empty()) example_ = text(keyword, "', '", keyword, "_", label);
    }
    return Model::read(Value::map({{"kind", "univariate"},
                                   {"families", std::vector<Value>{family.name}},
                                   {"fixed", fixed},
                                   {"free", free}}))[0];
  }

  void check_all_matched() const {
    const auto check = [&](const std::string& name, std::string_view option) {
      require(std::ranges::count(matched_, name) > 0, option, " names '", name,
              "', which is no parameter of a column's family; names look like '", example_,
              "', or that with _1 for the first component");
    };
    for (const Value& entry : description_.find("fixed").entries()) check(entry.key, "fixed");
    for (const Value& item : description_.find("free").items()) check(item.text(), "free");
  }

 private:
  const Value& description_;
  Names matched_;
  std::string example_;
};

}  // namespace

bool JointModel::is_described_by(const Value& description) {
  return std::ranges::count(kKinds, description["kind"].text()) > 0;
}

bool JointModel::is_component(const Value& family) {
  return family.get<Value::List>() || is_named(family, "MultivariateNormal") ||
         is_named(family, "GaussianCopula");
}

std::vector<Value> JointModel::candidates(const Value& options, size_t columns) {
  constexpr std::array<std::string_view, 2> kData{"continuous", "counts"};
  const Value usual = options.find("kind").choice(kData) == 1 ? Names{"Poisson", "NegativeBinomial"}
                                                              : Names{"MultivariateNormal"};
  const Value& given = options.find("families");
  const std::vector<Value>& families = (given.is_null() ? usual : given).items();
  const auto most = static_cast<size_t>(options["max_components"].integer(1, kMaxComponents));
  const bool has_full = std::ranges::any_of(families, [](const Value& family) {
    return is_named(family, "full") || is_named(family, "MultivariateNormal");
  });
  std::vector<Value> found;
  const auto add = [&](const Value& family, std::string_view form) {
    // For one component, tied is full.
    for (size_t size = form == "tied" && has_full ? 2 : 1; size <= most; ++size) {
      found.push_back(
          Value::map({{"kind", "multivariate_mixture"}, {"families", std::vector(size, family)}}));
      if (!form.empty()) found.back().add("covariance", std::string(form));
    }
  };
  for (const Value& family : families) {
    bool is_normal = false;
    for (const std::string_view form : kCovariances) {
      if (is_named(family, form) || is_named(family, "MultivariateNormal")) {
        add("MultivariateNormal", form), is_normal = true;
      }
    }
    if (!is_normal) add(is_component(family) ? family : Value(std::vector(columns, family)), "");
  }
  return found;
}

JointModel::JointModel(const Value& given)
    : description(given),
      covariance(static_cast<Covariance>(given.find("covariance").choice(kCovariances))),
      count(given["families"].items().size()),
      is_mixture(given["kind"].choice(kKinds) == 1),
      drop_missing(given.find("missing").choice(kMissingOptions) == 1),
      ridge(given.find("ridge").number_or(0)) {
  const std::vector<Value>& families = given["families"].items();
  require(count >= 1 && count <= (is_mixture ? kMaxComponents : 1), "a model needs from 1 to ",
          is_mixture ? kMaxComponents : 1, " components, not ", count);
  require(ridge >= 0 && ridge <= 1, "ridge must be from 0 to 1, not ", ridge);
  kind = families[0].get<Value::List>()            ? Kind::products
         : is_named(families[0], "GaussianCopula") ? Kind::copula
                                                   : Kind::normals;
  for (const Value& family : families) {
    require(kind == Kind::products ? family.get<Value::List>() != nullptr
            : kind == Kind::copula ? !is_mixture
                                   : is_named(family, "MultivariateNormal"),
            "for several variables, a mixture's components must all be 'MultivariateNormal' or all "
            "be lists with a family for each column; model_multivariate takes one of those, or "
            "'GaussianCopula'");
    if (kind == Kind::products) std::ranges::for_each(family.items(), column_family);
  }
  require((kind == Kind::copula) != given.find("margins").is_null(),
          kind == Kind::copula ? "'GaussianCopula' needs margins, a family for each column"
                               : "margins apply only to 'GaussianCopula'");
  for (const Value& margin : given.find("margins").items()) {
    if (!margin.get<Value::Map>()) column_family(margin);
  }
  for (const char* option : {"covariance", "ridge"}) {
    require(kind == Kind::normals || given.find(option).is_null(), option,
            " applies only to 'MultivariateNormal'");
  }
  require(kind != Kind::normals ||
              (given.find("fixed").entries().empty() && given.find("free").items().empty()),
          "the parameters of 'MultivariateNormal' cannot be fixed; choose a simpler covariance");
  require(given.find("shared").items().empty() && !given.find("zero_inflated").flag_or(false),
          "shared and zero_inflated apply only to one variable; for normals that share a "
          "covariance, pass covariance='tied'");
}

std::vector<std::vector<Model>> JointModel::margins(const Variables& variables) const {
  Options options(description);
  std::vector<std::vector<Model>> models(count);
  for (size_t k = 0; k < count; ++k) {
    const std::vector<Value>& names =
        (kind == Kind::copula ? description["margins"] : description["families"].items()[k])
            .items();
    require(names.size() == variables.size, "the model needs a family for each of the data's ",
            variables.size, " columns, but has ", names.size());
    for (size_t j = 0; j < names.size(); ++j) {
      models[k].push_back(names[j].get<Value::Map>()
                              ? Model::read(names[j])[0]
                              : options.margin(names[j], variables.label(j), k));
    }
  }
  options.check_all_matched();
  return models;
}

std::string JointModel::title() const {
  if (kind == Kind::copula) return "a Gaussian copula";
  const auto n = static_cast<double>(count);
  if (kind == Kind::products) {
    Names products;
    for (const Value& columns : description["families"].items()) {
      Names names;
      for (const Value& name : columns.items()) names.emplace_back(column_family(name).name);
      products.push_back("(" + listing(names, " x ") + ")");
    }
    return listing(products, " + ");
  }
  return text(counted(n, "multivariate normal"), " (",
              kCovariances[static_cast<size_t>(covariance)], " covariance)");
}

}  // namespace mixwell
