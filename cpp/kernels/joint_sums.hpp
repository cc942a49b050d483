// The steps of one pass of EM over a block of points in several variables.
#pragma once

#include "kernels/exp_sums.hpp"
#include "kernels/joint.hpp"

namespace mixwell::inline MIXWELL_ISA {

// A loop that is unrolled early enough for the arrays that it indexes to live in registers.
template <size_t Count>
void unrolled(auto step) {
  if constexpr (Count > 0) unrolled<Count - 1>(step), step(Count - 1);
}

template <class... Values>
Pack gather(const double* from, const size_t* places, Values... values) {
  if constexpr (sizeof...(values) == kWidth) {
    return Pack{values...};
  } else {
    return gather(from, places + 1, values..., from[*places]);
  }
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

[[gnu::flatten]] inline void share_out(size_t parts, const double* log_weights, double least,
                                       double* rows, size_t stride, const double* weights, size_t n,
                                       double* lanes) {
  double top[kBlock], total[kBlock], scale[kBlock], doubt[kBlock];
  each_pack(n, [&](size_t i) {
    store(top + i, spread<Pack>(-kInf)), store(total + i, Pack{}), store(doubt + i, Pack{});
  });
  for (size_t k = 0; k < parts; ++k) {
    each_pack(n, [&, row = rows + k * stride, offset = log_weights[k]](size_t i) {
      store(top + i, max(load(top + i), load(row + i) + offset));
    });
  }
  const double negligible = exp_of_moderate(least);
  for (size_t k = 0; k < parts; ++k) {
    double* row = rows + k * stride;
    for_each_exp(
        n,
        [&, offset = log_weights[k]](size_t i) { return load(row + i) + offset - load(top + i); },
        [&](size_t i, Pack value) {
          const Pack kept = select(value > negligible, value, 0.0);
          store(row + i, kept), store(total + i, load(total + i) + kept);
        });
  }
  each_pack(n, [&](size_t i) { store(scale + i, load(weights + i) / load(total + i)); });
  add_logs(total, doubt, n);
  each_pack(n, [&](size_t i) { store(top + i, load(top + i) + load(doubt + i)); });
  lanes = add_products<1>(weights, doubt, n, add_products<1>(weights, top, n, lanes));
  for (double* row = rows; row < rows + parts * stride; row += stride, lanes += 2 * kLanes) {
    for (size_t h = 0; h < kLanes; h += kWidth) {
      Pack sum = load(lanes + h), squares = load(lanes + kLanes + h);
      for (size_t i = h; i < n; i += kLanes) {
        const Pack share = load(row + i) * load(scale + i);
        store(row + i, share), sum += share, squares += share * share;
      }
      store(lanes + h, sum), store(lanes + kLanes + h, squares);
    }
  }
}

// Of at most kRow rows, whose values are fetch(column, i).
inline void add_scatter_of(const Whitener& map, const double* x, size_t stride, auto fetch,
                           const double* weights, size_t n, double* scratch, double* lanes) {
  double *weighted = scratch, *rows = scratch + kRow;  // a row of ones, then the centred variables
  each_pack(n, [&](size_t i) { store(rows + i, spread<Pack>(1)); });
  for (size_t v = 0; v < map.size; ++v) {
    size_t count = map.diagonal ? 2 : v + 2;
    double* centred = rows + (count - 1) * kRow;
    each_pack(n, [&, column = x + v * stride, centre = map.centre[v]](size_t i) {
      const Pack c = fetch(column, i) - centre;
      store(centred + i, c), store(weighted + i, c * load(weights + i));
    });
    const double* row = rows;
    for (; count > 5; count -= 4, row += 4 * kRow) lanes = add_products<4>(weighted, row, n, lanes);
    lanes = count == 2   ? add_products<2>(weighted, row, n, lanes)
            : count == 3 ? add_products<3>(weighted, row, n, lanes)
            : count == 4 ? add_products<4>(weighted, row, n, lanes)
                         : add_products<5>(weighted, row, n, lanes);
  }
}

// Most rows have no weight in a component that stands apart, so those that do are gathered first.
[[gnu::flatten]] inline void add_scatter(const Whitener& map, const double* x, size_t stride,
                                         const double* weights, size_t n, double* scratch,
                                         double* lanes) {
  Mask empty{};
  each_pack(n, [&](size_t i) { empty -= load(weights + i) == 0.0; });
  size_t kept = n;
  for (size_t j = 0; j < kWidth; ++j) kept -= static_cast<size_t>(empty[j]);
  if (kept == 0) return;
  if (map.diagonal || map.size < 4 || 2 * kept > n) {
    const auto in_place = [](const double* column, size_t i) { return load(column + i); };
    for (size_t i = 0; i < n; i += kRow) {
      add_scatter_of(map, x + i, stride, in_place, weights + i, n - i < kRow ? n - i : kRow,
                     scratch, lanes);
    }
    return;
  }
  size_t places[kBlock];
  double gathered[kBlock];
  size_t count = 0;
  for (size_t i = 0; i < n; ++i) places[count] = i, count += to_bits(weights[i]) << 1 != 0 ? 1 : 0;
  for (size_t i = 0; i < count; ++i) gathered[i] = weights[places[i]];
  for (; count % kLanes != 0; ++count) places[count] = places[0], gathered[count] = 0;
  for (size_t first = 0; first < count; first += kRow) {
    const auto by_place = [at = places + first](const double* column, size_t i) {
      return gather(column, at + i);
    };
    add_scatter_of(map, x, stride, by_place, gathered + first,
                   count - first < kRow ? count - first : kRow, scratch, lanes);
  }
}

}  // namespace mixwell::inline MIXWELL_ISA
