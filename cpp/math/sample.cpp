#include "math/sample.hpp"

#include "math/elementary.hpp"

namespace mixwell {

Sample Sample::logs() const { return {log_x, weights, n}; }

double Sample::total() const {
  double sum = 0;
  for (size_t i = 0; i < n; ++i) sum += weights[i];
  return sum;
}

double Sample::mean() const {
  const double origin = x[n / 2];
  double count = 0, sum = 0;
  for (size_t i = 0; i < n; ++i) count += weights[i], sum += weights[i] * (x[i] - origin);
  return origin + sum / count;
}

double Sample::quantile(double p) const {
  double left = p * total();
  size_t i = 0;
  for (; i + 1 < n && (weights[i] == 0 || weights[i] < left); ++i) left -= weights[i];
  return x[i];
}

Interval Sample::range() const {
  size_t first = 0, last = n - 1;
  while (first < last && weights[first] == 0) ++first;
  while (first < last && weights[last] == 0) --last;
  return {x[first], x[last]};
}

Sample::Spread Sample::spread() const {
  const double centre = mean(), unit = max(x[n - 1] - x[0], kTiny), inverse = 1 / unit;
  double count = 0, sum = 0;
  for (size_t i = 0; i < n; ++i) {
    count += weights[i], sum += weights[i] * square((x[i] - centre) * inverse);
  }
  return {centre, unit * sqrt(sum / count)};
}

Moments Sample::moments() const {
  const auto [centre, sd] = spread();
  double count = 0, third = 0, fourth = 0;
  for (size_t i = 0; i < n; ++i) {
    const double z = (x[i] - centre) / sd, cube = weights[i] * z * z * z;
    count += weights[i], third += cube, fourth += cube * z;
  }
  return {centre, 1, third / count, fourth / count, sd};
}

// Summed over the gaps between values, so that a large common offset costs no digits.
LinearMoments Sample::linear_moments() const {
  const double count = total();
  double below = 0, second = 0, third = 0, fourth = 0;
  for (size_t i = 0; i + 1 < n; ++i) {
    below += weights[i];
    const double above = count - below, pairs = (x[i + 1] - x[i]) * (below / count) * above;
    second += pairs;
    third += pairs * (below - above);
    fourth += pairs * (square(below - above) - below * above + 1);
  }
  return {mean(), second / (count - 1), count > 2 ? third / (second * (count - 2)) : kNaN,
          count > 3 ? fourth / (second * (count - 2) * (count - 3)) : kNaN};
}

}  // namespace mixwell
