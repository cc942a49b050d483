// Power series with non-negative coefficients, held as logs. Their products are sums of positive
// terms, so every coefficient keeps its relative accuracy however small it is, which no FFT does.
#pragma once

#include "distribution/distribution.hpp"

namespace mixwell {

class LogSeries {
 public:
  LogSeries() = default;

  // The masses of a law at first, first + 1, ...
  static LogSeries of(const Distribution& law, double first, size_t size);

  void push_back(double log_coefficient);
  [[nodiscard]] size_t size() const { return logs_.size(); }
  [[nodiscard]] double operator[](size_t i) const { return logs_[i]; }

  // Coefficient n of the product; coefficients past the end of either series count as zero.
  [[nodiscard]] double product_at(const LogSeries& other, size_t n) const;

  // The first two keep the size of this series, and a sum takes that of `other`.
  [[nodiscard]] LogSeries times(const LogSeries& other) const;
  [[nodiscard]] LogSeries power(double exponent) const;
  [[nodiscard]] LogSeries plus(double log_factor, const LogSeries& other) const;

 private:
  // Within a run the coefficients are also held as plain fractions of its peak, unless that
  // would underflow. The peaks let a product skip runs that cannot matter.
  static constexpr size_t kRun = 32;
  struct Run {
    double peak = -kInf;
    bool steep = false;
  };

  explicit LogSeries(std::vector<double> logs);
  void rescale(size_t run);

  std::vector<double> logs_, fractions_;
  std::vector<Run> runs_;
};

}  // namespace mixwell
