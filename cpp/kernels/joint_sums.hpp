// The steps of one pass of EM over a block of points in several variables.
#pragma once

#include "kernels/composite.hpp"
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

template <bool Diagonal>
void lengths_of(const Whitener map, double factor, const double* x, size_t stride, size_t n,
                double* centred, double* out) {
  constexpr size_t kPacks = kTile / kWidth;
  const size_t size = map.size;
  for (size_t first = 0; first < n; first += kTile) {
    Pack total[kPacks];
    unrolled<kPacks>([&](size_t h) { total[h] = Pack{}; });
    for (size_t i = 0; i < size; ++i) {
      const double *row = map.matrix + (Diagonal ? 0 : i * size), own = row[i],
                   middle = map.centre[i];
      Pack z[kPacks];
      unrolled<kPacks>([&](size_t h) {
        const Pack c = load(x + i * stride + first + h * kWidth) - middle;
        if constexpr (!Diagonal) store(centred + i * kTile + h * kWidth, c);
        z[h] = own * c;
      });
      for (size_t j = 0; !Diagonal && j < i; ++j) {
        unrolled<kPacks>(
            [&](size_t h) { z[h] += row[j] * load(centred + j * kTile + h * kWidth); });
      }
      unrolled<kPacks>([&](size_t h) { total[h] += z[h] * z[h]; });
    }
    unrolled<kPacks>([&](size_t h) { store(out + first + h * kWidth, factor * total[h]); });
  }
}

[[gnu::flatten]] inline void squared_lengths(const Whitener& map, double factor, const double* x,
                                             size_t stride, size_t n, double* scratch,
                                             double* out) {
  map.diagonal ? lengths_of<true>(map, factor, x, stride, n, scratch, out)
               : lengths_of<false>(map, factor, x, stride, n, scratch, out);
}

// Adds the dot products of `a` with `Count` consecutive rows to as many sums.
template <size_t Count>
double* add_products(const double* a, const double* rows, size_t n, double* lanes) {
  constexpr size_t kPacks = LaneSum::kPacks;
  Pack sums[Count * kPacks];
  unrolled<Count * kPacks>([&](size_t c) { sums[c] = load(lanes + c * kWidth); });
  for (size_t i = 0; i < n; i += kLanes) {
    unrolled<kPacks>([&](size_t h) {
      const Pack factor = load(a + i + h * kWidth);
      unrolled<Count>([&](size_t c) {
        sums[c * kPacks + h] += factor * load(rows + c * kRow + i + h * kWidth);
      });
    });
  }
  unrolled<Count * kPacks>([&](size_t c) { store(lanes + c * kWidth, sums[c]); });
  return lanes + Count * kLanes;
}

[[gnu::flatten]] inline void share_out(size_t parts, const double* log_weights, double least,
                                       double* rows, size_t stride, const double* weights, size_t n,
                                       double* lanes) {
  double top[kBlock], total[kBlock], scale[kBlock], doubt[kBlock];
  each_pack(n, [&](size_t i) {
    Pack most = spread<Pack>(-kInf);
    for (size_t k = 0; k < parts; ++k)
      most = max(most, load(rows + k * stride + i) + log_weights[k]);
    store(top + i, most), store(total + i, Pack{}), store(doubt + i, Pack{});
  });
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

// With c = fetch(i) - centre, adds w c to one sum and w c c to another, and calls keep(i, c, w c).
inline void add_own_sums(auto fetch, double centre, const double* weights, size_t n, double* first,
                         double* second, auto keep) {
  constexpr size_t kPacks = LaneSum::kPacks;
  Pack sums[kPacks], squares[kPacks];
  unrolled<kPacks>([&](size_t h) {
    sums[h] = load(first + h * kWidth), squares[h] = load(second + h * kWidth);
  });
  for (size_t i = 0; i < n; i += kLanes) {
    unrolled<kPacks>([&](size_t h) {
      const size_t at = i + h * kWidth;
      const Pack c = fetch(at) - centre, weighted = c * load(weights + at);
      sums[h] += weighted, squares[h] += weighted * c, keep(at, c, weighted);
    });
  }
  unrolled<kPacks>([&](size_t h) {
    store(first + h * kWidth, sums[h]), store(second + h * kWidth, squares[h]);
  });
}

// Of at most kRow rows, whose values are fetch(column, i).
inline void add_scatter_of(const Whitener& map, const double* x, size_t stride, auto fetch,
                           const double* weights, size_t n, double* scratch, double* lanes) {
  double *weighted = scratch, *rows = scratch + kRow;  // the centred variables
  for (size_t v = 0; v < map.size; lanes += (v + 2) * kLanes, ++v) {
    add_own_sums([&, column = x + v * stride](size_t i) { return fetch(column, i); }, map.centre[v],
                 weights, n, lanes, lanes + (v + 1) * kLanes,
                 [weighted, centred = rows + v * kRow](size_t i, Pack c, Pack product) {
                   store(centred + i, c), store(weighted + i, product);
                 });
    double* sums = lanes + kLanes;
    size_t j = 0;
    for (; j + 4 <= v; j += 4) sums = add_products<4>(weighted, rows + j * kRow, n, sums);
    if (v - j == 3) add_products<3>(weighted, rows + j * kRow, n, sums);
    if (v - j == 2) add_products<2>(weighted, rows + j * kRow, n, sums);
    if (v - j == 1) add_products<1>(weighted, rows + j * kRow, n, sums);
  }
}

// Most rows have no weight in a component that stands apart, so those that do are gathered first.
[[gnu::flatten]] inline void add_scatter(const Whitener& map, const double* x, size_t stride,
                                         const double* weights, size_t n, double* scratch,
                                         double* lanes) {
  if (map.diagonal) {
    for (size_t v = 0; v < map.size; ++v, lanes += 2 * kLanes) {
      add_own_sums([column = x + v * stride](size_t i) { return load(column + i); }, map.centre[v],
                   weights, n, lanes, lanes + kLanes, [](size_t, Pack, Pack) {});
    }
    return;
  }
  Mask empty{};
  each_pack(n, [&](size_t i) { empty -= load(weights + i) == 0.0; });
  size_t kept = n;
  for (size_t j = 0; j < kWidth; ++j) kept -= static_cast<size_t>(empty[j]);
  if (kept == 0) return;
  if (map.size < 4 || 2 * kept > n) {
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

[[gnu::flatten]] inline void add_exact_products(const double* a, const double* x, size_t stride,
                                                size_t count, size_t n, std::int64_t* sums) {
  constexpr double kFineRounder = kFixedPointRounder * kFixedPointUnit;
  const auto units = [n](Bits lanes, double rounder) {
    uint64_t sum = 0 - n * to_bits(rounder);
    for (size_t j = 0; j < kWidth; ++j) sum += lanes[j];
    return static_cast<std::int64_t>(sum);
  };
  for (size_t c = 0; c < count; ++c, x += stride) {
    Bits coarse{}, fine{};
    for (size_t i = 0; i < n; i += kTile) {
      unrolled<kTile / kWidth>([&](size_t h) {
        const Pack term = load(a + i + h * kWidth) * load(x + i + h * kWidth),
                   rounded = term + kFixedPointRounder;
        coarse += to_bits(rounded);
        fine += to_bits((term - (rounded - kFixedPointRounder)) + kFineRounder);
      });
    }
    sums[2 * c] += units(coarse, kFixedPointRounder), sums[2 * c + 1] += units(fine, kFineRounder);
  }
}

}  // namespace mixwell::inline MIXWELL_ISA
