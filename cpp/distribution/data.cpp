#include "distribution/data.hpp"

#include <algorithm>

#include "kernels/kernels.hpp"

namespace mixwell {

void check_finite(Points values, std::string_view way_out) {
  if (is_finite(kernels().sum(values.data(), values.size()))) return;
  const auto check = [&](auto is_bad, std::string_view what, std::string_view advice) {
    const auto first = std::ranges::find_if(values, is_bad);
    if (first == values.end()) return;
    refuse("the data have ",
           counted(static_cast<double>(std::ranges::count_if(values, is_bad)), what),
           ", the first at position ", first - values.begin(), " (counting from 0); remove them",
           advice);
  };
  check([](double x) { return is_nan(x); }, "missing (NaN) value", way_out);
  check([](double x) { return abs(x) == kInf; }, "infinite value", "");
}

void check_weights(Points weights, size_t count) {
  require(weights.size() == count, "there are ", weights.size(), " weights for ", count, " values");
  for (size_t i = 0; i < count; ++i) {
    require(weights[i] >= 0 && weights[i] < kInf,
            "weights must be finite and not negative, but the "
            "one at position ",
            i, " is ", weights[i]);
  }
  // Leaves room to multiply a weight by a count or a log density.
  require(kernels().sum(weights.data(), count) <= 1e290,
          "the weights overflow, as they sum to more than 1e290; scale them down");
}

double total_weight(Points values, Points weights) {
  return weights.empty() ? static_cast<double>(values.size())
                         : kernels().sum(weights.data(), weights.size());
}

Tally checked_tally(const Value& values, const Value& weights) {
  const Array x = values.numbers(), w = weights.is_null() ? Array() : weights.numbers();
  require(!x.empty(), "the data are empty");
  check_finite(x);
  if (!weights.is_null()) check_weights(w, x.size());
  Tally result = tally(x, w);
  require(!result.values.empty(), "every weight is zero");
  return result;
}

}  // namespace mixwell
