#include "multivariate/fit/cases.hpp"

#include <algorithm>
#include <bit>

#include "base/threads.hpp"
#include "distribution/data.hpp"
#include "distribution/evaluate.hpp"
#include "multivariate/fit/table.hpp"

namespace mixwell {
namespace {

void check_values(const Cases& cases, bool drop_missing) {
  const auto check = [&](auto is_bad, std::string_view what, std::string_view advice) {
    const auto first = std::ranges::find_if(cases.rows, is_bad);
    if (first == cases.rows.end()) return;
    const auto at = static_cast<size_t>(first - cases.rows.begin());
    refuse("the data have ",
           counted(static_cast<double>(std::ranges::count_if(cases.rows, is_bad)), what),
           ", the first in row ", at / cases.variables.size, " (counting from 0) of ",
           cases.variables.label(at % cases.variables.size), "; remove those rows", advice);
  };
  if (!drop_missing) {
    check([](double x) { return is_nan(x); }, "missing (NaN) value", " or pass missing='drop'");
  }
  check([](double x) { return abs(x) == kInf; }, "infinite value", "");
}

}  // namespace

Cases::Cases(const Value& data)
    : variables(Variables::read(static_cast<size_t>(data["columns"].integer(0, INT64_MAX)),
                                data.find("names"))),
      rows(data["rows"].numbers()) {
  require(rows.size() % variables.size == 0, "the data do not fill their last row");
  if (data.find("weights").is_null()) return;
  check_weights(weights = data["weights"].numbers(), size());
}

CompleteCases::CompleteCases(const Cases& cases, bool drop_missing) : cases_(cases) {
  const size_t n = cases.size();
  require(n > 0, "the data are empty");
  if (!is_finite(kernels().sum(cases.rows.data(), cases.rows.size()))) {
    check_values(cases, drop_missing);
    for (size_t i = 0; i < n; ++i) missing += has_missing(i) ? 1 : 0;
    require(missing < n, "every row has a missing value");
  }
  total = static_cast<double>(n);
  if (missing == 0 && cases.weights.empty()) return;
  total = sum_in_blocks(n, [&](size_t first, size_t count, double* terms) {
    for (size_t i = 0; i < count; ++i) terms[i] = weight(first + i);
  });
  require(total > 0, "every weight is zero");
  require(total > 1e-100 && total < 1e100, "the weights sum to ", total,
          "; they count repeats, so rescale them");
  double most = 0;
  for (size_t i = 0; i < n; ++i) {
    if (weight(i) > most) most = weight(i), heaviest_ = i;
  }
}

bool CompleteCases::has_missing(size_t i) const {
  return std::ranges::any_of(cases_.row(i), is_nan<double>);
}

ColumnStore CompleteCases::block(size_t first, Block& weights) const {
  const size_t d = cases_.variables.size, n = std::min(kBlock, cases_.size() - first);
  ColumnStore x(d, cases_.rows.subspan(first * d, n * d));
  const size_t plain = missing == 0 && cases_.weights.empty() ? n : 0;
  std::fill_n(weights.data(), plain, 1.0);
  for (size_t i = plain; i < whole_tiles(n); ++i) {
    weights[i] = i < n ? weight(first + i) : 0;
    if (weights[i] > 0) continue;
    for (size_t j = 0; j < d; ++j) x[j][i] = cases_.row(heaviest_)[j];
  }
  return x;
}

// The mean is summed about the heaviest row, so that a large common offset costs no digits.
Matrix CompleteCases::covariance() const {
  const size_t d = cases_.variables.size;
  const auto scatter_about = [&](Points centre, bool diagonal) {
    const Vector sums =
        sum_in_lanes(cases_.size(), kBlock, Scatter::sum_count(d, diagonal),
                     Scatter::scratch_size(d), [&](size_t first, double* scratch, double* lanes) {
                       Block weights;
                       const ColumnStore store = block(first, weights);
                       const Columns x = store;
                       kernels().joint->add_scatter({d, diagonal, centre.data()}, x.x, x.stride,
                                                    weights.data(), x.stride, scratch, lanes);
                     });
    return Scatter(d, diagonal, sums.data());
  };
  const Points origin = cases_.row(heaviest_);
  Vector mean = scatter_about(origin, true).first;
  for (size_t j = 0; j < d; ++j) mean[j] = origin[j] + mean[j] / total;
  Matrix s = scatter_about(mean, false).covariance(total);
  for (size_t j = 0; j < d; ++j) {
    bool constant = s(j, j) == 0;
    for (size_t i = 0; constant && i < cases_.size(); ++i)
      constant = cases_.row(i)[j] == origin[j] || weight(i) == 0;
    if (!constant) check_variance(cases_.variables, j, s(j, j));
  }
  return s;
}

double CompleteCases::log_likelihood(const Joint& law) const {
  return sum_in_blocks(cases_.size(), [&](size_t first, size_t count, double* terms) {
    Block weights;
    law.log_density(block(first, weights), terms);
    for (size_t i = 0; i < count; ++i) terms[i] = weights[i] > 0 ? weights[i] * terms[i] : 0;
  });
}

void check_variance(const Variables& variables, size_t j, double variance) {
  if (variance > 1e-280 && variance < 1e280) return;
  refuse("the variance of ", variables.label(j),
         " is beyond what a double can work with; rescale that variable");
}

Vector sum_in_lanes(size_t rows, size_t block, size_t count, size_t scratch_size,
                    const std::function<void(size_t, double*, double*)>& add) {
  constexpr size_t kLeastChunk = 64 * kRow, kMostChunks = 32;
  const size_t chunk = kLeastChunk * (1 + rows / (kLeastChunk * kMostChunks));
  Vector totals((rows + chunk - 1) / chunk * count);
  parallel_pieces(rows, chunk, [&](size_t first, size_t size) {
    const auto room = std::make_unique_for_overwrite<double[]>((count + 1) * kLanes + scratch_size);
    const size_t misalignment = std::bit_cast<std::uintptr_t>(room.get()) / sizeof(double) % kLanes;
    double* lanes = room.get() + kLanes - misalignment;
    std::fill_n(lanes, count * kLanes, 0.0);
    for (size_t i = first; i < first + size; i += block) {
      add(i, lanes + count * kLanes, lanes);
    }
    kernels().fold(lanes, count, &totals[first / chunk * count]);
  });
  for (size_t first = count; first < totals.size(); first += count) {
    for (size_t i = 0; i < count; ++i) totals[i] += totals[first + i];
  }
  totals.resize(count);
  return totals;
}

}  // namespace mixwell
