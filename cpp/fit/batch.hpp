// Many records in one call. The operation `fit_many` takes:
//
//   The records, in one of three forms
//     records             a list; each is an array or a map with the arguments of Observations
//     data, sizes         the records lie one after another, with these lengths
//     data, groups,       each row has the number of its record, from 0 to group_count - 1
//       group_count
//   `data` is an array, or a map like that of Observations (values, weights, right_censored,
//   left_censored, ...) whose columns run over all rows. A bad entry fails only its own record.
//
//   What to fit
//     model               a description; a list of them, of which the best is kept for each record;
//                         or null, for the best of those that `compare` would try
//     families, max_components, kind    as for `compare`, if model is null; max_components is 2
//     criterion           by which the best is chosen; "bic" if null
//
//   What to add; each may be null
//     quantiles           probabilities, for columns like q0.99
//     return_periods      for columns like return_level_100
//     level               of intervals on both, in columns like q0.99_lower and q0.99_upper
//     method, replicates, seed          as for `intervals`; "auto", 999 and 0 if null
//     one_thread          true where the host already runs one call on each core
//
// It gives a map of columns with an entry for each record: status, message, model (where there is
// a choice), nobs, n_missing, log_likelihood, aic, bic, any other criterion that was asked for, the
// parameters, se_<parameter>, the quantiles and return levels, and interval_method (with `level`).
// A column of text is a map of distinct `labels` and of `codes`, which count from 0. The names
// depend on the data only for a Categorical. Each finished record is reported to the host's watch.
#pragma once

#include "fit/observations.hpp"

namespace mixwell {

class Batch {
 public:
  explicit Batch(const Value& arguments);

  [[nodiscard]] size_t size() const { return starts_.size() - 1; }

  // Refuses a record whose weights or flags are invalid. The result may borrow from the arguments.
  [[nodiscard]] Observations operator[](size_t record) const;

 private:
  void read_groups(const Value& arguments, size_t rows);
  [[nodiscard]] Array part_of(const Array& column, size_t record) const;

  const std::vector<Value>& separate_;
  Array values_;
  std::vector<Value> columns_;  // if the data have more than values
  std::vector<size_t> starts_{0};
  std::vector<size_t> order_;  // of the rows, unless they are in order
};

}  // namespace mixwell
