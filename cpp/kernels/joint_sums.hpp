// The steps of one pass of EM over a block of points in several variables.
#pragma once

#include "kernels/joint.hpp"

namespace mixwell::inline MIXWELL_ISA {

// A loop that is unrolled early enough for the arrays that it indexes to live in registers.
template <size_t Count>
void unrolled(auto step) {
  if constexpr (Count > 0) unrolled<Count - 1>(step), step(Count - 1);
}

[[gnu::flatten]] inline void squared_lengths(const Whitener& map, double factor, const double* x,
                                             size_t stride, size_t n, double* centred,
                                             double* out) {
  constexpr size_t kPacks = kTile / kWidth;
  const size_t size = map.size;
  const bool diagonal = map.diagonal;
  for (size_t first = 0; first < n; first += kTile) {
    Pack total[kPacks];
    unrolled<kPacks>([&](size_t h) { total[h] = Pack{}; });
    for (size_t i = 0; i < size; ++i) {
      const double *row = map.matrix + (diagonal ? 0 : i * size), own = row[i],
                   middle = map.centre[i];
      Pack z[kPacks];
      unrolled<kPacks>([&](size_t h) {
        const Pack c = load(x + i * stride + first + h * kWidth) - middle;
        store(centred + i * kTile + h * kWidth, c);
        z[h] = own * c;
      });
      for (size_t j = 0; !diagonal && j < i; ++j) {
        unrolled<kPacks>(
            [&](size_t h) { z[h] += row[j] * load(centred + j * kTile + h * kWidth); });
      }
      unrolled<kPacks>([&](size_t h) { total[h] += z[h] * z[h]; });
    }
    unrolled<kPacks>([&](size_t h) { store(out + first + h * kWidth, factor * total[h]); });
  }
}

// Adds the dot products of `a` with `Count` consecutive rows to as many sums.
template <size_t Count>
double* add_products(const double* a, const double* rows, size_t n, double* lanes) {
  constexpr size_t kPacks = LaneSum::kPacks;
  Pack sums[Count * kPacks];
  for (size_t c = 0; c < Count * kPacks; ++c) sums[c] = load(lanes + c * kWidth);
  for (size_t i = 0; i < n; i += kLanes) {
    for (size_t h = 0; h < kPacks; ++h) {
      const Pack factor = load(a + i + h * kWidth);
      for (size_t c = 0; c < Count; ++c) {
        sums[c * kPacks + h] += factor * load(rows + c * kRow + i + h * kWidth);
      }
    }
  }
  for (size_t c = 0; c < Count * kPacks; ++c) store(lanes + c * kWidth, sums[c]);
  return lanes + Count * kLanes;
}

[[gnu::flatten]] inline void share_out(size_t parts, const double* log_weights, double* rows,
                                       const double* weights, size_t n, double* lanes) {
  double top[2 * kRow], *doubt = top + kRow, total[kRow], ones[kRow];
  for (size_t i = 0; i < n; ++i) top[i] = -kInf, total[i] = 0, ones[i] = 1;
  const auto each_part = [&](auto step) {
    for (size_t k = 0; k < parts; ++k) {
      for (size_t i = 0; i < n; i += kWidth) step(rows + k * kRow + i, log_weights[k], i);
    }
  };
  each_part([&](double* at, double log_weight, size_t i) {
    store(top + i, max(load(top + i), load(at) + log_weight));
  });
  each_part([&](double* at, double log_weight, size_t i) {
    // Flushed to zero well above the subnormals, which products would otherwise reach.
    const Pack gap = load(at) + log_weight - load(top + i);
    store(at, select(gap > -100.0, exp_of_moderate(max(gap, -100.0)), 0.0));
    store(total + i, load(total + i) + load(at));
  });
  for (size_t i = 0; i < n; i += kWidth) {
    store(doubt + i, log_of_moderate(load(total + i)));
    store(top + i, load(top + i) + load(doubt + i));
    store(total + i, load(weights + i) / load(total + i));
  }
  each_part([&](double* at, double, size_t i) { store(at, load(at) * load(total + i)); });
  lanes = add_products<2>(weights, top, n, lanes);
  for (const double* row = rows; row < rows + parts * kRow; row += kRow) {
    lanes = add_products<1>(row, row, n, add_products<1>(row, ones, n, lanes));
  }
}

[[gnu::flatten]] inline void add_scatter(const Whitener& map, const double* x, size_t stride,
                                         const double* weights, size_t n, double* scratch,
                                         double* lanes) {
  double *weighted = scratch, *rows = scratch + kRow;  // a row of ones, then the centred variables
  for (size_t i = 0; i < n; i += kWidth) store(rows + i, spread<Pack>(1));
  for (size_t v = 0; v < map.size; ++v) {
    size_t count = map.diagonal ? 2 : v + 2;
    double* centred = rows + (count - 1) * kRow;
    const double centre = map.centre[v];
    for (size_t i = 0; i < n; i += kWidth) {
      const Pack c = load(x + v * stride + i) - centre;
      store(centred + i, c), store(weighted + i, c * load(weights + i));
    }
    const double* row = rows;
    for (; count > 5; count -= 4, row += 4 * kRow) lanes = add_products<4>(weighted, row, n, lanes);
    lanes = count == 2   ? add_products<2>(weighted, row, n, lanes)
            : count == 3 ? add_products<3>(weighted, row, n, lanes)
            : count == 4 ? add_products<4>(weighted, row, n, lanes)
                         : add_products<5>(weighted, row, n, lanes);
  }
}

}  // namespace mixwell::inline MIXWELL_ISA
