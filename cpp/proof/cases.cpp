#include "proof/cases.hpp"

#include "api/json.hpp"
#include "api/operations.hpp"
#include "composites/build.hpp"
#include "distribution/evaluate.hpp"

namespace mixwell {
namespace {

constexpr std::array kLevels{0.0,  1e-300, 1e-40, 1e-12, 1e-5,  0.003,    0.04,
                             0.25, 0.5,    0.61,  0.9,   0.999, 1 - 1e-9, 1.0};

void run_call(const Value& call, std::vector<Value>& outputs) {
  Value arguments = call["arguments"];
  std::vector<std::vector<double>> buffers;
  for (const Value& size : call.find("buffers").entries()) {
    Value buffer;
    buffer.content = Value::Buffer(buffers.emplace_back(size.integer(0, INT32_MAX)));
    arguments.add(size.key, buffer);
  }
  outputs.push_back(run_operation(call["operation"].text(), arguments));
  for (std::vector<double>& buffer : buffers) outputs.emplace_back(std::move(buffer));
}

// The bulk, both far tails, and points that may be off the support or between its atoms.
std::vector<double> points_of(const Law& law) {
  std::vector<double> x = draws(law, 19, 2), tail(kLevels.size());
  for (size_t i = 0; i < 8; ++i) x.push_back(7 * x[i] - 30.25);
  for (const Function function : {Function::quantile, Function::isf}) {
    evaluate(*law, function, kLevels, tail.data());
    x.insert(x.end(), tail.begin(), tail.end());
  }
  x.insert(x.end(), {0, 5e-324, -kInf, kInf, kNaN});
  return x;
}

}  // namespace

void Case::call(const char* operation, Entries entries, const char* more, Entries buffers) {
  Value arguments = parse_json(more);
  for (const auto& [key, entry] : entries) arguments.add(key, entry);
  calls.push_back(Value::map({{"operation", operation}, {"arguments", arguments}}));
  if (buffers.size() > 0) calls.back().add("buffers", Value::map(buffers));
}

std::vector<Case> all_cases() {
  std::vector<Case> cases;
  for (const auto add : {add_family_cases, add_composite_cases, add_fit_cases, add_joint_cases}) {
    add(cases);
  }
  return cases;
}

Value run_case(const Case& one) {
  std::vector<Value> outputs;
  for (const Value& call : one.calls) {
    try {
      run_call(call, outputs);
    } catch (const Error&) {
      outputs.emplace_back("refused");
    }
  }
  return outputs;
}

void exercise(Case& to, const Value& distribution) {
  const Law law = build_law(distribution);
  const Value x = points_of(law), p = std::vector(kLevels.begin(), kLevels.end()),
              periods = std::vector{1.5, 100.0, 1e6};
  to.call("build", {{"distribution", distribution}});
  for (int code = 0; code <= static_cast<int>(Function::return_level); ++code) {
    const auto function = static_cast<Function>(code);
    const Value& at = function < Function::quantile ? x : function <= Function::isf ? p : periods;
    to.call("evaluate", {{"distribution", law}, {"function", code}, {"x", at}}, "{}",
            {{"out", at.numbers().size()}});
  }
  to.call("log_quantile", {{"distribution", law}},
          R"({"log_p": [-900, -3, -1e-20], "upper": true})", {{"out", 3}});
  const std::vector<double> a = draws(law, 11, 4), b = draws(law, 11, 5);
  std::vector<double> lower, upper;
  for (size_t i = 0; i < a.size(); ++i) {
    lower.push_back(min(a[i], b[i])), upper.push_back(max(a[i], b[i]));
  }
  to.call("probability", {{"distribution", law}, {"a", lower}, {"b", upper}}, R"({"log": true})",
          {{"out", a.size()}});
  to.call("random", {{"distribution", law}}, R"({"n": 301, "seed": 3})", {{"out", 301}});
  to.call("log_likelihood", {{"distribution", law}, {"data", a}});
  for (const char* summary : {"support", "moments", "linear_moments", "mode", "modes", "entropy"}) {
    to.call(summary, {{"distribution", law}});
  }
}

std::vector<double> draws(const Value& distribution, size_t n, uint64_t seed) {
  Case one;
  one.call("random", {{"distribution", distribution}, {"n", n}, {"seed", seed}}, "{}",
           {{"out", n}});
  std::vector<Value> outputs;
  run_call(one.calls[0], outputs);
  return outputs.back().numbers().copy();
}

Value fitted(const char* operation, const Value& model, const Value& data) {
  return run_operation(operation, Value::map({{"model", model}, {"data", data}})).add("data", data);
}

}  // namespace mixwell
