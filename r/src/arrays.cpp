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
