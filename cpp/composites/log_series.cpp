#include "composites/log_series.hpp"

#include <numeric>

#include "base/threads.hpp"
#include "distribution/evaluate.hpp"

namespace mixwell {

LogSeries LogSeries::of(const Distribution& law, double first, size_t size) {
  std::vector<double> x(size), logs(size);
  std::iota(x.begin(), x.end(), first);
  evaluate(law, Function::log_pmf, x, logs.data());
  LogSeries series;
  for (const double value : logs) series.push_back(value);
  return series;
}

void LogSeries::push_back(double log_coefficient) {
  if (size() % kRun == 0) peaks_.push_back(-kInf);
  peaks_.back() = max(peaks_.back(), log_coefficient);
  logs_.push_back(log_coefficient);
}

double LogSeries::product_at(const LogSeries& other, size_t n) const {
  if (size() == 0 || other.size() == 0 || n + 2 > size() + other.size()) return -kInf;
  const size_t first = n < other.size() ? 0 : n + 1 - other.size(), last = std::min(n, size() - 1);
  const auto from = [&](size_t run) { return std::max(first, run * kRun); };
  const auto to = [&](size_t run) { return std::min(last, run * kRun + kRun - 1); };
  const auto bound = [&](size_t run) {
    return peaks_[run] +
           max(other.peaks_[(n - from(run)) / kRun], other.peaks_[(n - to(run)) / kRun]);
  };
  double top = -kInf;
  const auto raise_top = [&](size_t run) {
    for (size_t k = from(run); k <= to(run); ++k) top = max(top, logs_[k] + other.logs_[n - k]);
  };
  size_t best = first / kRun;
  double highest = -kInf;
  for (size_t run = best; run <= last / kRun; ++run) {
    if (const double b = bound(run); b > highest) highest = b, best = run;
  }
  raise_top(best);
  // A bound far above the best run's real peak may hide a higher term elsewhere.
  for (size_t run = first / kRun; highest > top + 30 && run <= last / kRun; ++run) {
    if (bound(run) > top) raise_top(run);
  }
  if (top == -kInf) return top;
  Block terms;
  size_t count = 0;
  double sum = 0;
  const auto flush = [&] {
    kernels().exp(terms.data(), terms.data(), count);
    sum += kernels().sum(terms.data(), count), count = 0;
  };
  for (size_t run = first / kRun; run <= last / kRun; ++run) {
    if (!(bound(run) > top - 45)) continue;
    for (size_t k = from(run); k <= to(run); ++k)
      terms[count++] = max(logs_[k] + other.logs_[n - k] - top, -690.0);
    if (count + kRun > kBlock) flush();
  }
  flush();
  return top + log(sum);
}

LogSeries LogSeries::times(const LogSeries& other) const {
  std::vector<double> logs(size());
  parallel_pieces(size(), 1024, [&](size_t first, size_t count) {
    for (size_t n = first; n < first + count; ++n) logs[n] = product_at(other, n);
  });
  LogSeries product;
  for (const double value : logs) product.push_back(value);
  return product;
}

LogSeries LogSeries::power(double exponent) const {
  if (exponent == 1) return *this;
  if (exponent == 0) {
    LogSeries one;
    while (one.size() < size()) one.push_back(one.size() == 0 ? 0 : -kInf);
    return one;
  }
  const double half = floor(exponent / 2);
  const LogSeries root = power(half), square = root.times(root);
  return 2 * half == exponent ? square : square.times(*this);
}

LogSeries LogSeries::plus(double log_factor, const LogSeries& other) const {
  LogSeries sum;
  for (size_t i = 0; i < other.size(); ++i)
    sum.push_back(log_add_exp(i < size() ? logs_[i] : -kInf, log_factor + other[i]));
  return sum;
}

}  // namespace mixwell
