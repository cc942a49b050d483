// A family's functions in R's manner: each point has its own parameters, and wrong ones give NaN.
#include <algorithm>

#include "api/operations.hpp"
#include "base/watch.hpp"
#include "composites/build.hpp"
#include "distribution/categorical.hpp"
#include "distribution/evaluate.hpp"
#include "distribution/flat.hpp"
#include "distribution/log_quantile.hpp"

namespace mixwell {
namespace {

class Recycler {
 public:
  explicit Recycler(const Value& arguments)
      : out_(arguments["out"].buffer(arguments["n"].integer(0, INT64_MAX))),
        drawing_(arguments.find("x").is_null()) {
    if (drawing_) {
      seed_ = read_seed(arguments);
    } else {
      x_ = arguments["x"].numbers();
      require(x_.size() == out_.size(), "x must have n entries");
      function_ = static_cast<Function>(
          arguments["function"].integer(0, static_cast<int>(Function::return_level)));
      from_logs_ = arguments.find("log_p").flag_or(false);
    }
    const Value& given = arguments.find("parameters");
    if (same_ignoring_case(arguments["family"].text(), Categorical::kName)) {
      columns_ = {given["p"].numbers()};
      return;
    }
    family_ = &flat_family(arguments["family"]);
    check_keywords(*family_, given);
    for (const Value& entry : given.entries()) {
      row_.add(entry.key, kNaN), columns_.push_back(entry.numbers());
    }
  }

  // Gives the first fault, if there was one.
  Value run() {
    if (out_.empty()) return {};
    std::ranges::fill(out_, kNaN);
    const auto is_single = [](const Array& column) { return column.size() == 1; };
    if (family_ && !std::ranges::all_of(columns_, is_single)) {
      for (size_t i = 0; i < out_.size(); ++i) {
        if (i % kBlock == 0) checkpoint();
        attempt([&] { fill(law_at(i), i, 1, branch({seed_}, i).key); }, i);
      }
    } else if (Law law; attempt([&] { law = law_at(0); }, 0) &&
                        !attempt([&] { fill(law, 0, out_.size(), seed_); }, 0)) {
      for (size_t i = 0; i < out_.size(); ++i)
        attempt([&] { fill(law, i, 1, branch({seed_}, i).key); }, i);
    }
    return fault_;
  }

 private:
  bool attempt(auto work, size_t place) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      if (fault_.is_null()) fault_ = error.what();
      out_[place] = kNaN;
      return false;
    }
  }

  // Null if a parameter is missing.
  Law law_at(size_t i) {
    const auto is_missing = [](double value) { return is_nan(value); };
    if (!family_) {
      if (std::ranges::any_of(columns_[0], is_missing)) return nullptr;
      return std::make_shared<Categorical>(columns_[0].copy());
    }
    for (size_t j = 0; Value& entry : std::get<Value::Map>(row_.content)) {
      const Array& column = columns_[j++];
      if (column.empty() || is_missing(column[i % column.size()])) return nullptr;
      entry.content = column[i % column.size()];
    }
    return std::make_shared<Flat>(*family_, read_parameters(*family_, row_));
  }

  void fill(const Law& law, size_t first, size_t count, uint64_t seed) const {
    if (!law) return;
    if (drawing_) return draw(*law, seed, out_.subspan(first, count));
    const Points x = x_.subspan(first, count);
    if (from_logs_) return log_quantile(*law, function_ == Function::isf, x, &out_[first]);
    evaluate(*law, function_, x, &out_[first]);
  }

  Value::Buffer out_;
  bool drawing_, from_logs_ = false;
  uint64_t seed_ = 0;
  Array x_;
  Function function_{};
  const Family* family_ = nullptr;  // null for a Categorical, whose one parameter is a vector
  std::vector<Array> columns_;
  Value row_ = Value::map(), fault_;
};

constexpr Operation kOperations[] = {
    {"recycled", [](const Value& a) { return Recycler(a).run(); }}};
const Operations kKnown(kOperations);

}  // namespace
}  // namespace mixwell
