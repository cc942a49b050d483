#include "composites/log_series.hpp"

#include <algorithm>
#include <numeric>

#include "base/threads.hpp"
#include "distribution/evaluate.hpp"
#include "kernels/composite.hpp"

namespace mixwell {
namespace {

// At most log 2 short, which is near enough for choosing a scale.
double rough_log(double x) {
  return x > 0 ? (static_cast<double>(to_bits(x) >> 52) - 1023) * kLn2 : -kInf;
}

}  // namespace

LogSeries LogSeries::of(const Distribution& law, double first, size_t size) {
  std::vector<double> x(size), logs(size);
  std::iota(x.begin(), x.end(), first);
  evaluate(law, Function::log_pmf, x, logs.data());
  return LogSeries(std::move(logs));
}

LogSeries::LogSeries(std::vector<double> logs)
    : logs_(std::move(logs)), fractions_(size()), runs_((size() + kRun - 1) / kRun) {
  for (size_t run = 0; run < runs_.size(); ++run) rescale(run);
}

void LogSeries::push_back(double log_coefficient) {
  if (size() % kRun == 0) runs_.emplace_back();
  logs_.push_back(log_coefficient), fractions_.push_back(0);
  const double below_peak = log_coefficient - runs_.back().peak;
  if (below_peak <= 0 && below_peak >= -300) {
    fractions_.back() = exp(below_peak);
  } else {
    rescale(runs_.size() - 1);
  }
}

void LogSeries::rescale(size_t run) {
  const size_t first = run * kRun, last = std::min(first + kRun, size());
  auto& [peak, steep] = runs_[run] = {*std::max_element(&logs_[first], logs_.data() + last)};
  for (size_t i = first; i < last; ++i) {
    fractions_[i] = logs_[i] > -kInf ? logs_[i] - peak : -kInf;
    steep |= fractions_[i] < -300 && logs_[i] > -kInf;
  }
  kernels().exp(&fractions_[first], &fractions_[first], last - first);
}

double LogSeries::product_at(const LogSeries& other, size_t n) const {
  if (size() == 0 || other.size() == 0 || n + 2 > size() + other.size()) return -kInf;
  const size_t first = n < other.size() ? 0 : n + 1 - other.size(), last = std::min(n, size() - 1);
  // A stretch of k over which both factors stay in one run.
  const auto end_of = [&](size_t k) {
    return std::min({last + 1, (k / kRun + 1) * kRun, k + (n - k) % kRun + 1});
  };
  const auto bound = [&](size_t k) {
    return runs_[k / kRun].peak + other.runs_[(n - k) / kRun].peak;
  };

  Block factors, exponents;  // the sum so far, as terms factor * exp(exponent)
  size_t count = 0;
  const auto total = [&] {
    double top = -kInf;
    for (size_t i = 0; i < count; ++i) top = max(top, rough_log(factors[i]) + exponents[i]);
    for (size_t i = 0; i < count; ++i)
      exponents[i] = top > -kInf && factors[i] > 0 ? max(exponents[i] - top, -690.0) : -kInf;
    kernels().exp(exponents.data(), exponents.data(), count);
    for (size_t i = 0; i < count; ++i) factors[i] *= exponents[i];
    factors[0] = kernels().sum(factors.data(), count), exponents[0] = top, count = 1;
    return top + log(factors[0]);
  };
  const auto add = [&](size_t from) {
    const size_t to = end_of(from);
    if (runs_[from / kRun].steep || other.runs_[(n - from) / kRun].steep) {
      for (size_t k = from; k < to; ++k)
        factors[count] = 1, exponents[count++] = logs_[k] + other.logs_[n - k];
      return;
    }
    const double *a = fractions_.data(), *b = other.fractions_.data();
    double even = 0, odd = (to - from) % 2 == 1 ? a[to - 1] * b[n + 1 - to] : 0;
    for (size_t k = from; k + 1 < to; k += 2)
      even += a[k] * b[n - k], odd += a[k + 1] * b[n - k - 1];
    factors[count] = even + odd, exponents[count++] = bound(from);
  };

  // Any stretch gives a floor under the sum, so every second one is enough to find a high floor.
  size_t best = first;
  double highest = bound(first);
  for (size_t k = (first / kRun + 1) * kRun; k <= last; k += kRun)
    if (bound(k) > highest) best = k, highest = bound(k);
  add(best);
  const double negligible = exponents[0] + rough_log(factors[0]) - 45;
  for (size_t k = first; k <= last; k = end_of(k)) {
    if (k != best && bound(k) > negligible) add(k);
    if (count + kRun > kBlock) total();
  }
  return total();
}

// Short series are multiplied in plain numbers, as fractions of their peaks. Only the coefficients
// that the fractions left out could have changed are then taken in logs.
LogSeries LogSeries::times(const LogSeries& other) const {
  constexpr size_t kMostPlain = 4096;
  constexpr double kLeastKept = -345, kLeastTrusted = -295;
  std::vector<double> logs(size(), -kInf);
  double peaks = 0;
  if (size() <= kMostPlain && size() > 0 && other.size() > 0) {
    const auto fractions_of = [&](std::vector<double> terms) {
      const double peak = max(std::ranges::max(terms), -kHuge);
      for (double& term : terms) term = term - peak > kLeastKept ? term - peak : -kInf;
      kernels().exp(terms.data(), terms.data(), terms.size());
      while (!terms.empty() && terms.back() == 0) terms.pop_back();
      return peaks += peak, terms;
    };
    const std::vector<double> a = fractions_of(logs_), b = fractions_of(other.logs_);
    std::ranges::fill(logs, 0.0);
    for (size_t k = 0; k < a.size(); ++k) {
      if (a[k] > 0)
        kernels().composite->add_multiple(a[k], b.data(), &logs[k], std::min(b.size(), size() - k));
    }
    kernels().log(logs.data(), logs.data(), size());
  }
  parallel_pieces(size(), 1024, [&](size_t first, size_t count) {
    for (size_t n = first; n < first + count; ++n)
      logs[n] = logs[n] > kLeastTrusted ? logs[n] + peaks : product_at(other, n);
  });
  return LogSeries(std::move(logs));
}

LogSeries LogSeries::power(double exponent) const {
  if (exponent == 1) return *this;
  if (exponent == 0) {
    std::vector<double> one(size(), -kInf);
    one[0] = 0;
    return LogSeries(std::move(one));
  }
  const double half = floor(exponent / 2);
  const LogSeries root = power(half), square = root.times(root);
  return 2 * half == exponent ? square : square.times(*this);
}

LogSeries LogSeries::plus(double log_factor, const LogSeries& other) const {
  std::vector<double> sum(other.size());
  for (size_t i = 0; i < sum.size(); ++i)
    sum[i] = log_add_exp(i < size() ? logs_[i] : -kInf, log_factor + other[i]);
  return LogSeries(std::move(sum));
}

}  // namespace mixwell
