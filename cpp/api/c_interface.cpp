#include <bit>
#include <new>

#include "api/operations.hpp"
#include "base/arithmetic.hpp"
#include "base/watch.hpp"
#include "distribution/evaluate.hpp"
#include "mixwell.h"

struct mw_object {
  explicit mw_object(mixwell::Value::Handle object)
      : handle(std::move(object)), law(dynamic_cast<const mixwell::Distribution*>(handle.get())) {}

  mixwell::Value::Handle handle;
  const mixwell::Distribution* law;
};

namespace mixwell {
namespace {

thread_local std::string last_error;
thread_local bool met_nan = false;
thread_local mw_watcher chosen_watcher = nullptr;
thread_local void* watcher_context = nullptr;

mw_status guarded(auto work) noexcept {
  const StandardArithmetic arithmetic;
  const Watch watch(chosen_watcher, watcher_context);
  try {
    work();
    return MW_OK;
  } catch (const Error& error) {
    last_error = error.what();
    return error.failure == Failure::invalid ? MW_INVALID : MW_FIT_FAILED;
  } catch (const Interrupted&) {
    last_error = "interrupted";
    return MW_INTERRUPTED;
  } catch (const std::bad_alloc&) {
    last_error = "out of memory";
    return MW_NO_MEMORY;
  } catch (const std::exception& error) {
    last_error = error.what();
    return MW_INTERNAL;
  }
}

Value import_tree(const mw_value& node, size_t depth = 0) {
  // C allows any number in an enum, but C++ may not even read one that is out of range.
  require(std::bit_cast<unsigned>(node.kind) <= MW_OBJECT, "an argument has an unknown kind");
  require(depth <= kMaxTreeDepth, "the arguments are nested more than ", kMaxTreeDepth, " deep");
  require(
      node.kind < MW_TEXT || node.as.text != nullptr || (node.size == 0 && node.kind != MW_OBJECT),
      "an argument holds a null pointer");
  Value value;
  switch (node.kind) {
    case MW_NULL: return value;
    case MW_BOOLEAN: return node.as.integer != 0;
    case MW_INTEGER: return node.as.integer;
    case MW_NUMBER: return node.as.number;
    case MW_TEXT: return std::string(node.as.text, node.size);
    case MW_ARRAY: return Array(Points(node.as.array, node.size));
    case MW_OBJECT: return node.as.object->handle;
    case MW_BUFFER: value.content = Value::Buffer(node.as.buffer, node.size); return value;
    case MW_LIST:
    case MW_MAP: {
      std::vector<Value>& items =
          node.kind == MW_LIST
              ? static_cast<std::vector<Value>&>(value.content.emplace<Value::List>())
              : value.content.emplace<Value::Map>();
      items.reserve(node.size);
      for (const mw_value& item : std::span(node.as.items, node.size)) {
        require(node.kind == MW_LIST || item.key != nullptr, "an entry of a map has no key");
        items.push_back(import_tree(item, depth + 1));
        if (node.kind == MW_MAP) items.back().key = item.key;
      }
      return value;
    }
  }
  return value;
}

// A result with the C nodes that point into it.
struct Result : mw_value {
  explicit Result(Value result) : mw_value{}, value(std::move(result)) { expose(value, *this); }

  void expose(const Value& from, mw_value& node) {
    node.key = from.key.c_str();
    const auto set = [&](mw_kind kind, size_t count = 0) -> auto& {
      return node.kind = kind, node.size = count, node.as;
    };
    if (const auto* flag = from.get<bool>()) set(MW_BOOLEAN).integer = *flag ? 1 : 0;
    if (const auto* integer = from.get<std::int64_t>()) set(MW_INTEGER).integer = *integer;
    if (const auto* number = from.get<double>())
      set(MW_NUMBER).number = is_nan(*number) ? kNaN : *number;
    if (const auto* words = from.get<std::string>())
      set(MW_TEXT, words->size()).text = words->c_str();
    if (const auto* array = from.get<Array>()) set(MW_ARRAY, array->size()).array = array->data();
    if (const auto* handle = from.get<Value::Handle>()) {
      set(MW_OBJECT).object = objects.emplace_back(std::make_unique<mw_object>(*handle)).get();
    }
    const bool is_map = from.get<Value::Map>() != nullptr;
    if (!is_map && !from.get<Value::List>()) return;
    const std::vector<Value>& items = is_map ? from.entries() : from.items();
    mw_value* children = nodes.emplace_back(items.size()).data();
    set(is_map ? MW_MAP : MW_LIST, items.size()).items = children;
    for (size_t i = 0; i < items.size(); ++i) expose(items[i], children[i]);
  }

  Value value;
  std::vector<std::vector<mw_value>> nodes;
  std::vector<std::unique_ptr<mw_object>> objects;
};

}  // namespace
}  // namespace mixwell

using namespace mixwell;

mw_status mw_call(const char* operation, const mw_value* arguments, mw_value** result) {
  return guarded([&] {
    require(operation && arguments && result, "mw_call was given a null pointer");
    *result = new Result(run_operation(operation, import_tree(*arguments)));
  });
}

void mw_free(mw_value* result) { delete static_cast<Result*>(result); }

mw_object* mw_retain(const mw_object* object) {
  return object ? new (std::nothrow) mw_object(*object) : nullptr;
}

void mw_release(mw_object* object) { delete object; }

mw_status mw_evaluate(const mw_object* distribution, mw_function function, const double* x,
                      size_t n, double* out) {
  static_assert(MW_RETURN_LEVEL == static_cast<int>(Function::return_level));
  return guarded([&] {
    require(distribution && distribution->law, "mw_evaluate needs a distribution of one variable");
    require(n == 0 || (x && out), "mw_evaluate was given a null pointer");
    require(std::bit_cast<unsigned>(function) <= MW_RETURN_LEVEL, "there is no such function");
    met_nan = evaluate(*distribution->law, static_cast<Function>(function), {x, n}, out);
  });
}

int mw_met_nan(void) { return met_nan ? 1 : 0; }

mw_status mw_draw(const mw_object* distribution, int64_t seed, size_t n, double* out) {
  return guarded([&] {
    require(distribution && distribution->law, "mw_draw needs a distribution of one variable");
    require(n == 0 || out, "mw_draw was given a null pointer");
    require(seed >= 0, "seed must not be negative");
    draw(*distribution->law, seed, {out, n});
  });
}

void mw_watch(mw_watcher watcher, void* context) {
  chosen_watcher = watcher, watcher_context = context;
}

const char* mw_error(void) { return last_error.c_str(); }
