// The interface of every univariate law. A law is a density, atoms, or both. It supplies a few
// primitives on blocks of points; the rest have generic forms that it may improve on.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "base/lazy.hpp"
#include "base/value.hpp"
#include "kernels/kernels.hpp"

namespace mixwell {

class Distribution;
class Inverse;
using Law = std::shared_ptr<const Distribution>;
using Block = std::array<double, kBlock>;

inline constexpr size_t kMaxDepth = 32;       // of nested composites
inline constexpr size_t kMaxParts = 100'000;  // in one composite, at all depths together

// Below this a probability is recomputed in logs, before subnormals cost it digits.
inline constexpr double kNearUnderflow = 1e-290;

struct Mode {
  double x;
  double log_height;
  bool is_atom;
};

// Roughly where a law lies. It seeds searches, so no result depends on its accuracy.
struct Bulk {
  double centre, spread;
};

Bulk within(Bulk bulk, Interval support);

struct Named {
  std::string name;
  double value;
};

class Distribution : public Object {
 public:
  ~Distribution() override;

  Interval support;
  TailOrders tail_orders;
  bool has_density = true, has_atoms = false;
  double atom_spacing = 1;   // atoms no further apart than this are neighbours
  double precision = 2e-13;  // the relative error that integrals over the law can aim for

  // On at most kBlock points, with `out` apart from the input.
  virtual void density(Points x, double* out, bool log) const;  // of the continuous part
  virtual void mass(Points x, double* out, bool log) const;
  virtual void pdf(Points x, double* out, bool log) const;  // the mass at atoms, else the density
  virtual void tail(Tail which, Points x, double* out) const = 0;
  virtual void log_interval(Points a, Points b, double* out) const;  // log P(a < X <= b)
  virtual void invert(bool upper, Points p, double* out) const;
  virtual void draw(Stream stream, double* out, size_t n) const;

  // The nearest atom at or after x, and at or before it; infinite if there is none.
  [[nodiscard]] virtual double next_atom(double /*x*/) const { return kInf; }
  [[nodiscard]] virtual double previous_atom(double /*x*/) const { return -kInf; }

  [[nodiscard]] virtual Bulk bulk() const = 0;
  // Ascending points between which the law is smooth and simple: the grid for scans and quadrature.
  [[nodiscard]] virtual std::vector<double> landmarks() const;

  // Only moments that exist need be right: moments() marks the others.
  [[nodiscard]] virtual Moments finite_moments() const;
  [[nodiscard]] virtual LinearMoments finite_linear_moments() const;
  [[nodiscard]] virtual std::vector<Mode> modes() const;
  [[nodiscard]] virtual double entropy() const;

  [[nodiscard]] virtual std::string family() const = 0;
  [[nodiscard]] virtual std::vector<Named> parameters() const = 0;
  [[nodiscard]] const std::vector<Law>& parts() const { return parts_; }
  [[nodiscard]] size_t depth() const { return depth_; }

  [[nodiscard]] Moments moments() const;
  [[nodiscard]] LinearMoments linear_moments() const;
  [[nodiscard]] double mode() const;

  // Single-point forms.
  [[nodiscard]] double density_at(double x, bool log) const;
  [[nodiscard]] double mass_at(double x, bool log) const;
  [[nodiscard]] double tail_at(Tail which, double x) const;
  [[nodiscard]] double log_interval_at(double a, double b) const;
  [[nodiscard]] double quantile(double p, bool upper = false) const;

 protected:
  // Refuses nesting past the limits.
  explicit Distribution(std::vector<Law> parts = {});

  // The law's own landmarks, and those of its parts that lie in its support.
  [[nodiscard]] std::vector<double> landmarks_with_parts() const;

  // Each part's parameters, with the suffixes _1, _2, ...
  void append_parameters_of_parts(std::vector<Named>& to) const;

 private:
  std::vector<Law> parts_;
  size_t depth_ = 0, size_ = 1;
  Lazy<Inverse> inverse_;
};

// Recomputes out[i] for the points where needs(i) holds, by compute(points, results).
void redo_where(Points x, double* out, auto needs, auto compute) {
  Block points, results;
  std::array<std::uint16_t, kBlock> where;
  size_t count = 0;
  for (size_t i = 0; i < x.size(); ++i) {
    where[count] = static_cast<std::uint16_t>(i), points[count] = x[i];
    count += needs(i) ? 1 : 0;
  }
  if (count == 0) return;
  compute(Points(points.data(), count), results.data());
  for (size_t j = 0; j < count; ++j) out[where[j]] = results[j];
}

// A log tail from the plain ones: log1p of the other tail near 1, and far(points, results) where
// the tail underflows.
void log_tail_from_plain(const Distribution& law, bool upper, Points x, double* out, auto far) {
  Block plain;
  law.tail({upper}, x, plain.data());
  kernels().log(plain.data(), out, x.size());
  redo_where(
      x, out, [&](size_t i) { return plain[i] > 0.75; },
      [&](Points near, double* results) {
        law.tail({!upper}, near, results);
        for (size_t i = 0; i < near.size(); ++i) results[i] = -results[i];
        kernels().log1p(results, results, near.size());
      });
  redo_where(x, out, [&](size_t i) { return plain[i] < kNearUnderflow; }, far);
}

// The same for a law whose plain tails do not underflow.
void log_tail_from_plain(const Distribution& law, bool upper, Points x, double* out);

// Runs compute(block, results) over an array of any length.
void in_blocks(Points x, double* out, auto compute) {
  for (size_t i = 0; i < x.size(); i += kBlock) {
    compute(x.subspan(i, std::min(kBlock, x.size() - i)), out + i);
  }
}

// The place of the first value that is at least x, or the last place. Free of branches, which
// random arguments would mispredict.
inline std::uint32_t rank_in(Points ascending, double x) {
  size_t first = 0;
  for (size_t n = ascending.size(); n > 1; n -= n / 2) {
    first += static_cast<size_t>(ascending[first + n / 2 - 1] < x) * (n / 2);
  }
  return static_cast<std::uint32_t>(first);
}

// The same for a block of points, a step at a time, so that no step waits for the one before.
using Ranks = std::array<std::uint32_t, kBlock>;
Ranks ranks_in(Points ascending, Points x);

void sort_distinct(std::vector<double>& points);

// 0 and every partial sum, with the rounding errors carried along.
std::vector<double> running_sums(auto first, const auto& last) {
  std::vector<double> sums{0};
  sums.reserve(1 + static_cast<size_t>(last - first));
  for (double sum = 0, lost = 0; first != last; ++first) {
    const auto [high, low] = exact_sum(sum, *first);
    sum = high, lost += low;
    sums.push_back(sum + lost);
  }
  return sums;
}

}  // namespace mixwell
