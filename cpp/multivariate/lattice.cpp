// Normal boxes in four or more variables, by a lattice rule under kLanes fixed random shifts. The
// spread between the shifts estimates the error.
#include <algorithm>

#include "multivariate/boxes.hpp"

namespace mixwell {
namespace {

// From tools/search_lattice.py. It serves every power of two, so doubling reuses all points.
constexpr std::array<uint64_t, kMaxLatticeVariables - 1> kGenerator{
    1,      182489, 61749,  12113,  68129,  256277, 228281, 43241,  213893, 51577,  240785,
    27469,  228517, 253833, 49949,  105489, 112837, 201833, 111433, 110693, 256829, 247853,
    80365,  252169, 88857,  22113,  197169, 220217, 61121,  247409, 139949, 257661, 53645,
    80805,  202305, 231341, 13665,  172201, 109917, 110221, 51921,  108869, 53117,  126785,
    150857, 15101,  95477,  173973, 230869, 135705, 205297, 76449,  53881,  260165, 118625,
    140465, 77533,  52925,  93665,  184433, 257265, 234469, 204953, 164297, 56529,  2993,
    142773, 202173, 8709,   64933,  39533,  209561, 202925, 239261, 72505,  146729, 157821,
    162797, 124721, 112373, 115649, 84157,  224993, 176349, 167173, 165461, 66373,  147309,
    91689,  200653, 204757, 57133,  49217,  205225, 24521,  42445,  35553,  187185, 205161};
constexpr uint64_t kFewestPoints = 1 << 7, kFixedPoints = 1 << 9, kMostPoints = 1 << 18;
constexpr uint64_t kMostPointsForDigits = 1 << 13;
// A cubic in each coordinate removes the integrand's steep ends, but its weight adds variation that
// cancels the gain in more variables than these.
constexpr size_t kMostSmoothedVariables = 4;
constexpr double kStudent = 3.5;  // covers 99% with kLanes - 1 degrees of freedom

void exchange(Matrix& a, size_t i, size_t j) {
  for (size_t k = 0; k < a.size(); ++k) std::swap(a(i, k), a(j, k));
  for (size_t k = 0; k < a.size(); ++k) std::swap(a(k, i), a(k, j));
}

// Factors the correlation in place, in the form of LatticeIntegrand. The variable that is least
// likely to meet its limits, given the means of those before it, goes next (Gibson, Glasbey and
// Elston 1994): that moves the variation into the first coordinates, where a lattice is best.
void order_and_factor(Matrix& a, Vector& lower, Vector& upper) {
  const size_t n = a.size();
  Vector centres(n), low(n), high(n), chances(n);
  for (size_t v = 0; v < n; ++v) {
    for (size_t i = v; i < n; ++i) {
      const double sd = sqrt(a(i, i) = max(a(i, i), kEpsilon));
      low[i] = (lower[i] - centres[i]) / sd, high[i] = (upper[i] - centres[i]) / sd;
    }
    standard_normal().log_interval({&low[v], n - v}, {&high[v], n - v}, &chances[v]);
    const auto next =
        static_cast<size_t>(std::min_element(&chances[v], chances.data() + n) - chances.data());
    const auto edge = [&](double z) { return exp(-0.5 * z * z - kLogSqrt2Pi - chances[next]); };
    const double mean = edge(low[next]) - edge(high[next]);
    exchange(a, v, next);
    for (Vector* row : {&lower, &upper, &centres}) std::swap((*row)[v], (*row)[next]);
    const double sd = sqrt(a(v, v));
    for (size_t i = v + 1; i < n; ++i) {
      a(i, v) /= sd;
      if (is_finite(mean)) centres[i] += a(i, v) * mean;
      for (size_t j = v + 1; j <= i; ++j) a(j, i) = a(i, j) -= a(i, v) * a(j, v);
    }
    for (size_t j = 0; j < v; ++j) a(v, j) /= sd;
    lower[v] /= sd, upper[v] /= sd;
  }
}

}  // namespace

Chance lattice_probability(Matrix correlation, Vector lower, Vector upper, double tolerance) {
  const size_t n = lower.size();
  require(n <= kMaxLatticeVariables, "a normal probability may limit at most ",
          kMaxLatticeVariables, " variables, not ", n, "; estimate it from random draws");
  for (size_t j = 0; j < n; ++j) {
    if (upper[j] < kInf) continue;
    upper[j] = -lower[j], lower[j] = -kInf;
    for (size_t k = 0; k < n; ++k) correlation(j, k) *= -1, correlation(k, j) *= -1;
  }
  order_and_factor(correlation, lower, upper);
  Vector shifts(n * kLanes), points(n * kLanes), scratch(n * kRow);
  kernels().uniforms({}, shifts.data(), shifts.size());
  const LatticeIntegrand integrand{n,
                                   correlation.entries().data(),
                                   lower.data(),
                                   upper.data(),
                                   shifts.data(),
                                   n <= kMostSmoothedVariables ? 3U : 0U};
  std::array<double, 2 * kLanes> sums{};
  const uint64_t fewest = tolerance < kInf ? kFewestPoints : kFixedPoints;
  for (uint64_t size = fewest;; size *= 2) {
    const uint64_t step = size == fewest ? 1 : 2;  // the even points are those of the last rule
    const double spacing = 1 / static_cast<double>(size);
    for (uint64_t first = step - 1; first < size; first += step * kLanes) {
      for (size_t at = 0; at < (n - 1) * kLanes; ++at) {
        const uint64_t place = (first + at % kLanes * step) * kGenerator[at / kLanes] & (size - 1);
        points[at] = static_cast<double>(static_cast<std::int32_t>(place)) * spacing;
      }
      kernels().joint->add_lattice_points(integrand, points.data(), scratch.data(), sums.data());
    }
    // Dividing by the weights that the points really had keeps a constant integrand exact.
    std::array<double, kLanes> means{};
    for (size_t s = 0; s < kLanes; ++s) means[s] = sums[s] / sums[kLanes + s];
    const double mean = kernels().sum(means.data(), kLanes) / kLanes;
    if (!(mean > 0)) return {};
    double squares = 0;
    for (const double own : means) squares += square(own / mean - 1);
    const double relative = kStudent * sqrt(squares / (kLanes * (kLanes - 1)));
    const Chance chance{min(mean, 1.0), relative * mean};
    // A small probability meets any absolute tolerance, so it is asked for some digits as well.
    const bool has_digits = relative <= 1000 * tolerance || size >= kMostPointsForDigits;
    if ((chance.error <= tolerance && has_digits) || size == kMostPoints) return chance;
  }
}

}  // namespace mixwell
