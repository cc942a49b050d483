#include <sys/mman.h>

#include <algorithm>

#include "glue.h"

// Faults on fresh small pages would cost as much as a simple function does. NumPy does the same.
SEXP new_doubles(R_xlen_t n) {
  SEXP doubles = Rf_allocVector(REALSXP, n);
#ifdef MADV_HUGEPAGE
  constexpr size_t kPage = 4096, kLarge = size_t{1} << 22;
  char* start = reinterpret_cast<char*>(REAL(doubles));
  const size_t bytes = n * sizeof(double), skip = -reinterpret_cast<uintptr_t>(start) % kPage;
  if (bytes >= kLarge) madvise(start + skip, bytes - skip, MADV_HUGEPAGE);
#endif
  return doubles;
}

// The engine has one NaN, but R tells NA from it. A sum finds out quickly if there may be any.
void restore_missing(const double* x, double* y, size_t n) {
  double a = 0, b = 0, c = 0, d = 0;
  size_t i = 0;
  for (; i + 8 <= n; i += 8) {
    a += y[i] + y[i + 4], b += y[i + 1] + y[i + 5];
    c += y[i + 2] + y[i + 6], d += y[i + 3] + y[i + 7];
  }
  for (i = ISNAN(a + b + c + d) ? 0 : i; i < n; ++i) {
    if (x[i] != x[i]) y[i] = x[i];
  }
}

// The transpose of doubles that have this many rows. R's own takes several times as long.
SEXP transpose(SEXP matrix, SEXP height) {
  constexpr R_xlen_t kTile = 512;
  const auto rows = static_cast<R_xlen_t>(Rf_asReal(height));
  const R_xlen_t columns = rows == 0 ? 0 : XLENGTH(matrix) / rows;
  const double* x = REAL_RO(matrix);
  SEXP out = new_doubles(rows * columns);
  double* y = REAL(out);
  for (R_xlen_t top = 0; top < rows; top += kTile) {
    for (R_xlen_t j = 0; j < columns; ++j) {
      for (R_xlen_t i = top; i < std::min(rows, top + kTile); ++i)
        y[i * columns + j] = x[j * rows + i];
    }
  }
  return out;
}
