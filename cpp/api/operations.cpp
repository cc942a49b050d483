#include "api/operations.hpp"

#include "api/json.hpp"
#include "base/threads.hpp"
#include "composites/build.hpp"
#include "distribution/categorical.hpp"
#include "distribution/flat.hpp"

namespace mixwell {
namespace {

Value describe_family(const Family& family) {
  const About& about = family.about;
  std::vector<Value> parameters, alternatives;
  for (const Parameter& p : std::span(about.parameters, family.size)) {
    parameters.push_back(Value::map({{"name", p.name},
                                     {"default", is_nan(p.preset) ? Value() : Value(p.preset)},
                                     {"requirement", unmet_requirement(p.role, kNaN)}}));
  }
  for (const Alternative& other : about.alternatives) {
    if (!other.convert) continue;
    alternatives.push_back(Value::map(
        {{"name", other.keyword.name}, {"replaces", about.parameters[other.replaces].name}}));
  }
  return Value::map({{"name", family.name},
                     {"alias", about.alias},
                     {"law", about.law},
                     {"scipy", about.scipy},
                     {"r", about.r},
                     {"counts", about.values == Values::counts},
                     {"parameters", parameters},
                     {"alternatives", alternatives}});
}

// Its one keyword takes the whole flat vector.
Value describe_categorical() {
  const Value p = Value::map({{"name", "p"},
                              {"default", Value()},
                              {"requirement", "a list of probabilities that sum to 1"},
                              {"vector", true}});
  return Value::map({{"name", Categorical::kName},
                     {"alias", ""},
                     {"law", "One of k classes, numbered from 0: P(X = i) = p[i]."},
                     {"scipy", "rv_discrete(values=(arange(len(p)), p))"},
                     {"r", ""},
                     {"counts", true},
                     {"parameters", std::vector<Value>{p}},
                     {"alternatives", std::vector<Value>{}}});
}

Value registry(const Value& /*arguments*/) {
  std::vector<Value> flat;
  for (const Family* family : families()) flat.push_back(describe_family(*family));
  flat.push_back(describe_categorical());
  return Value::map({{"flat", flat}, {"structured", composite_names()}});
}

Value engine_info(const Value& /*arguments*/) {
  return Value::map(
      {{"isa", kernels().isa}, {"threads", thread_count()}, {"version", MIXWELL_VERSION}});
}

Value set_threads(const Value& arguments) {
  set_thread_count(static_cast<int>(arguments["threads"].integer(1, kMaxThreads)));
  return {};
}

constexpr Operation kOperations[] = {
    {"registry", registry},
    {"engine_info", engine_info},
    {"set_threads", set_threads},
    {"to_json", [](const Value& a) { return Value(to_json(a)); }},
    {"from_json", [](const Value& a) { return from_json(a["text"].text()); }},
};
const Operations kKnown(kOperations);

}  // namespace

Value run_operation(std::string_view name, const Value& arguments) {
  for (const Operations* group = Operations::first; group; group = group->next) {
    for (const Operation& operation : group->table) {
      if (operation.name == name) return operation.run(arguments);
    }
  }
  refuse("there is no operation '", name, "'");
}

}  // namespace mixwell
