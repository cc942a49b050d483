// The sums over points from which a mixture's log-likelihood, gradient and Hessian follow.
//
// With w a point's weight, r a part's responsibility, and g and h the gradient and Hessian of the
// part's log density, the sums are, in order:
//   w log f, and -w log of the largest r;
//   for each part: w r, (w r)^2, w r g, w r h, and the lower triangle of w r g g';
//   with several parts, the lower triangle of w v v', where v lists (r, r g) for each part and
//   leaves out the last r, which the others determine.
#pragma once

#include "kernels/kernels.hpp"

namespace mixwell::inline MIXWELL_ISA {

class MixtureSums {
 public:
  [[gnu::flatten]] static void add(const MixtureShape& shape, double* rows, const double* weights,
                                   size_t n, double* scratch, double* lanes) {
    MixtureSums sums(n, lanes);
    if (shape.parts > 1) {
      sums.responsibilities(shape, rows, scratch);
      sums.add_log_densities(weights, scratch);
    } else {
      sums.products(weights, rows, 1);
      sums.lanes_ += kLanes;
    }

    size_t v_size = shape.parts - 1;
    for (size_t k = 0; k < shape.parts; ++k) v_size += static_cast<size_t>(shape.variables[k]);
    double *const mass = scratch, *const v = scratch + kRow, *const wv = v + v_size * kRow;
    size_t filled = 0;
    for (size_t k = 0; k < shape.parts; rows += jet_rows(shape.variables[k++]) * kRow) {
      const auto variables = static_cast<size_t>(shape.variables[k]);
      const double *r = rows, *g = rows + kRow, *wr = weights;
      if (shape.parts > 1) {
        const bool last = k + 1 == shape.parts;
        double* to = last ? mass : wv + filled * kRow;
        sums.multiply(weights, r, to);
        wr = to;
        if (!last) __builtin_memcpy(v + filled++ * kRow, r, kRow * sizeof(double));
      }
      sums.total(wr);
      sums.products(wr, wr, 1);
      sums.products(wr, g, jet_rows(shape.variables[k]) - 1);
      for (size_t i = 0; i < variables; ++i, ++filled) {
        if (shape.parts > 1) sums.multiply(r, g + i * kRow, v + filled * kRow);
        sums.multiply(wr, g + i * kRow, wv + filled * kRow);
        sums.products(wv + filled * kRow, g, i + 1);
      }
    }
    for (size_t i = 0; shape.parts > 1 && i < v_size; ++i) sums.products(wv + i * kRow, v, i + 1);
  }

  static void fold(const double* lanes, size_t count, double* totals) {
    for (size_t i = 0; i < count; ++i) totals[i] = load_lanes(lanes + i * kLanes).total();
  }

 private:
  MixtureSums(size_t n, double* lanes) : n_(n), lanes_(lanes) {}

  static LaneSum load_lanes(const double* from) {
    LaneSum sum;
    for (size_t h = 0; h < LaneSum::kPacks; ++h) sum.parts[h] = load(from + h * kWidth);
    return sum;
  }

  // Flushed to zero well above the subnormals, which products of two would otherwise reach.
  static Pack relative_density(Pack gap) {
    return select(gap > -300.0, exp_of_moderate(max(gap, -300.0)), 0.0);
  }

  // Replaces each part's log density by its responsibility. Leaves two rows: the log of the largest
  // term, and the total relative to it. Each step is a loop of its own: short bodies let the CPU
  // overlap many points.
  void responsibilities(const MixtureShape& shape, double* rows, double* log_density) const {
    double *const total = log_density + kRow, inverse[kRow];
    const auto each_part = [&](auto step) {
      double* row = rows;
      for (size_t k = 0; k < shape.parts; row += jet_rows(shape.variables[k++]) * kRow) {
        for (size_t i = 0; i < n_; i += kWidth) step(row + i, shape.log_weights[k], i);
      }
    };
    if (shape.parts == 2) {  // the larger of the two needs no exp
      double* second = rows + jet_rows(shape.variables[0]) * kRow;
      const double first_weight = shape.log_weights[0], second_weight = shape.log_weights[1];
      for (size_t i = 0; i < n_; i += kWidth) {
        const Pack a = load(rows + i) + first_weight, b = load(second + i) + second_weight;
        const Pack smaller = relative_density(-abs(a - b));
        store(log_density + i, max(a, b));
        store(total + i, 1.0 + smaller);
        store(rows + i, select(a > b, 1.0, smaller));
        store(second + i, select(a > b, smaller, 1.0));
      }
    } else {
      for (size_t i = 0; i < n_; ++i) log_density[i] = -kInf, total[i] = 0;
      each_part([&](double* at, double log_weight, size_t i) {
        store(log_density + i, max(load(log_density + i), load(at) + log_weight));
      });
      each_part([&](double* at, double log_weight, size_t i) {
        store(at, relative_density(load(at) + log_weight - load(log_density + i)));
        store(total + i, load(total + i) + load(at));
      });
    }
    for (size_t i = 0; i < n_; i += kWidth) store(inverse + i, 1.0 / load(total + i));
    each_part([&](double* at, double, size_t i) { store(at, load(at) * load(inverse + i)); });
  }

  // The first two sums. Points of weight 1 share one logarithm in each lane, of their totals'
  // product, which is at most parts^8.
  void add_log_densities(const double* weights, const double* largest) {
    const double* total = largest + kRow;
    for (size_t lane = 0; lane < kLanes; lane += kWidth) {
      Pack product = spread<Pack>(1), top{}, doubt{};
      for (size_t i = lane; i < n_; i += kLanes) {
        const Pack w = load(weights + i), t = load(total + i);
        top += w * load(largest + i);
        product *= select(w == 1.0, t, 1.0);
        if (const Mask other = (w != 1.0) & (w != 0.0); any(other))
          doubt += select(other, w * log_of_moderate(t), 0.0);
      }
      doubt += log_of_moderate(product);
      store(lanes_ + lane, load(lanes_ + lane) + (top + doubt));
      store(lanes_ + kLanes + lane, load(lanes_ + kLanes + lane) + doubt);
    }
    lanes_ += 2 * kLanes;
  }

  void multiply(const double* a, const double* b, double* out) const {
    for (size_t i = 0; i < n_; i += kWidth) store(out + i, load(a + i) * load(b + i));
  }

  // Adds term(i, c) over the points to the next `Count` sums.
  template <size_t Count>
  void accumulate(auto term) {
    LaneSum sums[Count];
    for (size_t c = 0; c < Count; ++c) sums[c] = load_lanes(lanes_ + c * kLanes);
    for (size_t i = 0; i < n_; i += kLanes) {
      for (size_t h = 0; h < LaneSum::kPacks; ++h) {
        for (size_t c = 0; c < Count; ++c) sums[c].parts[h] += term(i + h * kWidth, c);
      }
    }
    for (size_t c = 0; c < Count; ++c, lanes_ += kLanes) {
      for (size_t h = 0; h < LaneSum::kPacks; ++h) store(lanes_ + h * kWidth, sums[c].parts[h]);
    }
  }

  void total(const double* a) {
    accumulate<1>([&](size_t i, size_t) { return load(a + i); });
  }

  // The dot products of `a` with `count` consecutive rows, several to each load of `a`.
  void products(const double* a, const double* rows, size_t count) {
    const auto term = [&](size_t i, size_t c) { return load(a + i) * load(rows + c * kRow + i); };
    for (; count > 5; count -= 4, rows += 4 * kRow) accumulate<4>(term);
    switch (count) {
      case 1: return accumulate<1>(term);
      case 2: return accumulate<2>(term);
      case 3: return accumulate<3>(term);
      case 4: return accumulate<4>(term);
      case 5: return accumulate<5>(term);
      default: return;
    }
  }

  size_t n_;
  double* lanes_;
};

}  // namespace mixwell::inline MIXWELL_ISA
