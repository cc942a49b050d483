// Data as the likelihood wants them: sorted, with ties merged, in groups of one kind.
#pragma once

#include "fit/observations.hpp"
#include "math/sort.hpp"

namespace mixwell {

enum class RowKind : std::uint8_t { exact, between, above, up_to };

inline constexpr size_t kManyRows = 1 << 16;

// The columns are padded to a multiple of kLanes with rows of weight zero.
struct Rows {
  RowKind kind = RowKind::exact;
  bool truncation = false;  // these probabilities divide the likelihood
  size_t size = 0;
  // Only `between` has a second end. More than kManyRows keep no logs, and no weights that are all
  // 1: each would cost as much memory again.
  std::vector<double> x, upper, log_x, weights;

  // Sets the size and pads the columns. No weights stand for ones.
  void pad(bool with_logs);

  [[nodiscard]] double weight(size_t i) const { return weights.empty() ? 1 : weights[i]; }
  [[nodiscard]] const double* block_of_weights(size_t first) const;  // for up to kRow rows
  [[nodiscard]] Sample sample() const { return {x.data(), weights.data(), size, log_x.data()}; }
};

class Dataset {
 public:
  // Refuses empty, missing and infinite data.
  Dataset(const Observations& data, bool counts, bool with_logs);

  // About `rows` merged rows that stand for these. Each of the `shares`, given for the typical
  // values, is spread over as many rows, so that small components stay resolved.
  [[nodiscard]] Dataset thinned(size_t rows,
                                std::span<const std::vector<double>> shares = {}) const;

  // With two more rows, of these weights: one at most x and one above it.
  [[nodiscard]] Dataset with_censored_pair(double x, double below, double above) const;

  [[nodiscard]] const std::vector<Rows>& groups() const { return groups_; }
  [[nodiscard]] const Rows* exact() const;
  // One stand-in value for each row, from which to make starting values. They have their weights.
  [[nodiscard]] const Rows& typical() const;
  [[nodiscard]] size_t row_count() const;

  // Whether these rows locate their values, and so count towards a component's size.
  [[nodiscard]] bool is_sharp(const Rows& rows) const;

  double total = 0;  // of the weights
  double unit = 1;   // the width of the data
  // The least upper limit of a row and the greatest lower one. A support must reach both.
  Interval covered{kInf, -kInf};
  double offset = 0;  // to add to the log-likelihood, for intervals treated as points

 private:
  struct Columns;

  Dataset() = default;
  void add_censored(const Observations& data);
  void add_groups(std::array<Columns, 4>& kinds, bool truncation);
  void add_group(Rows rows);
  void measure();
  [[nodiscard]] double centre(const Rows& rows, size_t i) const;
  [[nodiscard]] Rows choose_typical_values() const;

  std::vector<Rows> groups_;
  std::shared_ptr<Lazy<Rows>> typical_;  // null if the first group will do
  bool counts_ = false, with_logs_ = false;
};

}  // namespace mixwell
