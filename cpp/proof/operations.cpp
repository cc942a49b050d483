#include "api/operations.hpp"

#include "base/watch.hpp"
#include "composites/build.hpp"
#include "distribution/evaluate.hpp"
#include "proof/cases.hpp"
#include "proof/fingerprint.hpp"

namespace mixwell {
namespace {

constexpr size_t kDigits = 16;  // of a fingerprint in the digest

Value fingerprint(const Value& arguments) {
  const Value &law = arguments.find("distribution"), &fit = arguments.find("fit"),
              &values = arguments.find("values");
  require(int{law.is_null()} + int{fit.is_null()} + int{values.is_null()} == 2,
          "a fingerprint is of one distribution, fit or array of values");
  if (!law.is_null()) return fingerprint_of_distribution(law);
  if (!fit.is_null()) return fingerprint_of_fit(fit);
  const bool is_scalar = values.get<double>() || values.get<std::int64_t>();
  return fingerprint_of_values(is_scalar ? Array(std::vector{values.number()}) : values.numbers());
}

// Empty for a case that the digest lacks.
std::string expected_of(const Case& one) {
  const std::string_view digest = kDigest;
  const std::string label = text("\n", one.name, ": ");
  const size_t at = digest.find(label);
  return std::string(at == std::string_view::npos ? "" : digest.substr(at + label.size(), kDigits));
}

Value proof_cases(const Value& /*arguments*/) {
  std::vector<Value> listed;
  for (const Case& one : all_cases()) {
    listed.push_back(
        Value::map({{"name", one.name}, {"expected", expected_of(one)}, {"calls", one.calls}}));
  }
  return listed;
}

// One case after another, so that each has all the threads.
Value self_check(const Value& /*arguments*/) {
  std::vector<std::string> names, expected, found;
  for (const Case& one : all_cases()) {
    checkpoint();
    names.push_back(one.name), expected.push_back(expected_of(one));
    found.push_back(fingerprint_of_leaves(run_case(one)).substr(0, kDigits));
  }
  return Value::map({{"case", names}, {"expected", expected}, {"found", found}});
}

// mw_evaluate as an operation, so that a case is made of calls of one kind.
Value evaluate_at(const Value& arguments) {
  const auto code = arguments["function"].integer(0, static_cast<int>(Function::return_level));
  const Array x = arguments["x"].numbers();
  evaluate(*build_law(arguments["distribution"]), static_cast<Function>(code), x,
           arguments["out"].buffer(x.size()).data());
  return {};
}

constexpr Operation kOperations[] = {
    {"fingerprint", fingerprint},
    {"proof_cases", proof_cases},
    {"self_check", self_check},
    {"evaluate", evaluate_at},
};
const Operations kKnown(kOperations);

}  // namespace
}  // namespace mixwell
