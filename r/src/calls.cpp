// The entry points of .Call. Engine work can be interrupted.
#include <algorithm>
#include <cmath>
#include <csetjmp>

#include "glue.h"

namespace {

// An interrupt or an error must not jump over the engine's frames and threads. So the jump is
// held back while the engine stops, and then continued.
struct Watcher {
  SEXP progress;
  size_t done;
  std::jmp_buf landing;
};

SEXP held_jump;  // one serves all calls, since only one jump is under way at a time

SEXP attend_to_r(void* context) {
  const Watcher& watcher = *static_cast<Watcher*>(context);
  R_CheckUserInterrupt();
  if (watcher.progress == R_NilValue) return R_NilValue;
  SEXP done = PROTECT(Rf_ScalarReal(static_cast<double>(watcher.done)));
  Rf_eval(PROTECT(Rf_lang2(watcher.progress, done)), R_GlobalEnv);
  UNPROTECT(2);
  return R_NilValue;
}

int poll(void* context, size_t done) {
  Watcher& watcher = *static_cast<Watcher*>(context);
  watcher.done = done;
  if (setjmp(watcher.landing) != 0) return 1;
  const auto hold_back = [](void* held, Rboolean jumping) {
    if (jumping) std::longjmp(static_cast<Watcher*>(held)->landing, 1);
  };
  R_UnwindProtect(attend_to_r, context, hold_back, context, held_jump);
  return 0;
}

template <class Work>
mw_status run(SEXP progress, Work work) {
  Watcher watcher{progress, 0, {}};
  mw_watch(poll, &watcher);
  const mw_status status = work();
  mw_watch(nullptr, nullptr);
  if (status == MW_INTERRUPTED) R_ContinueUnwind(held_jump);
  return status;
}

// `sizes` names the buffers that the operation fills. With any, the result is a list of them
// followed by the operation's own.
SEXP call(SEXP operation, SEXP arguments, SEXP sizes, SEXP progress) {
  mw_value root{};
  to_engine(arguments, root, "an argument");
  const R_xlen_t count = Rf_xlength(sizes);
  SEXP filled = PROTECT(Rf_allocVector(VECSXP, count + 1));
  auto* items = reinterpret_cast<mw_value*>(R_alloc(root.size + count, sizeof(mw_value)));
  std::copy_n(root.as.items, root.size, items);
  for (R_xlen_t i = 0; i < count; ++i) {
    const auto size = static_cast<R_xlen_t>(REAL(sizes)[i]);
    mw_value& item = items[root.size++];
    item.kind = MW_BUFFER, item.size = size;
    item.key = CHAR(STRING_ELT(Rf_getAttrib(sizes, R_NamesSymbol), i));
    item.as.buffer = REAL(SET_VECTOR_ELT(filled, i, new_doubles(size)));
  }
  root.kind = MW_MAP, root.as.items = items;
  const char* name = CHAR(STRING_ELT(operation, 0));
  mw_value* result = nullptr;
  check(run(progress, [&] { return mw_call(name, &root, &result); }));
  SEXP value = SET_VECTOR_ELT(filled, count, take_result(result));
  UNPROTECT(1);
  return count > 0 ? filled : value;
}

const mw_object* law_of(SEXP law) {
  mw_value node{};
  to_engine(law, node, "the distribution");
  return node.kind == MW_OBJECT ? node.as.object : nullptr;
}

// NULL unless the status is MW_OK.
SEXP values_at(SEXP law, int function, SEXP points, mw_status& status) {
  const mw_object* object = law_of(law);
  const R_xlen_t n = XLENGTH(points);
  SEXP out = PROTECT(new_doubles(n));
  const double* x = REAL_RO(points);
  double* y = REAL(out);
  status = run(R_NilValue,
               [&] { return mw_evaluate(object, static_cast<mw_function>(function), x, n, y); });
  // The engine has one NaN, but R tells NA from it.
  for (R_xlen_t i = mw_met_nan() ? 0 : n; i < n; ++i) y[i] = std::isnan(x[i]) ? x[i] : y[i];
  UNPROTECT(1);
  return status == MW_OK ? out : R_NilValue;
}

SEXP evaluate(SEXP law, SEXP function, SEXP points) {
  mw_status status = MW_OK;
  SEXP out = values_at(law, Rf_asInteger(function), points, status);
  check(status);
  return out;
}

bool is_flag(SEXP x) {
  return TYPEOF(x) == LGLSXP && XLENGTH(x) == 1 && LOGICAL(x)[0] != NA_LOGICAL;
}

// The usual call, without checks in R that would cost ten times the work; NULL for any other.
// `functions` has the codes for the lower and the upper tail, and then for their logs.
SEXP evaluate_plain(SEXP law, SEXP functions, SEXP points, SEXP lower, SEXP log) {
  if (!Rf_inherits(law, "mixwell_distribution") || !is_flag(lower) || !is_flag(log) ||
      TYPEOF(points) != REALSXP || Rf_isObject(points)) {
    return R_NilValue;
  }
  const int which = (LOGICAL(lower)[0] ? 0 : 1) + (LOGICAL(log)[0] ? 2 : 0);
  if (which >= XLENGTH(functions)) return R_NilValue;
  mw_status status = MW_OK;
  SEXP out = PROTECT(values_at(law, INTEGER(functions)[which], points, status));
  if (status == MW_OK) SHALLOW_DUPLICATE_ATTRIB(out, points);
  UNPROTECT(1);
  return out;
}

// Without a seed R's generator supplies one, so that set.seed() governs the draws.
SEXP seed_value(SEXP seed) {
  if (seed != R_NilValue) return seed;
  GetRNGstate();
  const double drawn = R_unif_index(0x1p48);
  PutRNGstate();
  return Rf_ScalarReal(drawn);
}

bool is_whole_number(SEXP x, double most) {
  const bool is_number = (Rf_isReal(x) || Rf_isInteger(x)) && XLENGTH(x) == 1 && !Rf_isObject(x);
  const double value = is_number ? Rf_asReal(x) : -1;
  return value >= 0 && value <= most && value == std::floor(value);
}

// The usual call for draws; NULL for any other.
SEXP draw_plain(SEXP law, SEXP count, SEXP seed, SEXP labels) {
  if (!Rf_inherits(law, "mixwell_distribution") || !is_whole_number(count, 1e9) ||
      (seed != R_NilValue && !is_whole_number(seed, 0x1p53)) || !is_flag(labels) ||
      LOGICAL(labels)[0]) {
    return R_NilValue;
  }
  const mw_object* object = law_of(law);
  const auto key = static_cast<int64_t>(Rf_asReal(seed_value(seed)));
  const auto n = static_cast<R_xlen_t>(Rf_asReal(count));
  SEXP out = PROTECT(new_doubles(n));
  double* y = REAL(out);
  check(run(R_NilValue, [&] { return mw_draw(object, key, n, y); }));
  UNPROTECT(1);
  return out;
}

}  // namespace

void fail(mw_status status, const char* message) {
  SEXP code = PROTECT(Rf_ScalarInteger(status));
  SEXP text = PROTECT(Rf_ScalarString(Rf_mkCharCE(message, CE_UTF8)));
  SEXP package = PROTECT(R_FindNamespace(PROTECT(Rf_mkString("mixwell"))));
  Rf_eval(PROTECT(Rf_lang3(Rf_install("engine_failed"), code, text)), package);
  Rf_error("%s", message);  // not reached
}

void check(mw_status status) {
  if (status != MW_OK) fail(status, mw_error());
}

extern "C" void R_init_mixwell(DllInfo* library) {
  static const R_CallMethodDef kRoutines[] = {
      {"call", reinterpret_cast<DL_FUNC>(call), 4},
      {"evaluate", reinterpret_cast<DL_FUNC>(evaluate), 3},
      {"evaluate_plain", reinterpret_cast<DL_FUNC>(evaluate_plain), 5},
      {"transpose", reinterpret_cast<DL_FUNC>(transpose), 2},
      {"draw_plain", reinterpret_cast<DL_FUNC>(draw_plain), 4},
      {"seed_value", reinterpret_cast<DL_FUNC>(seed_value), 1},
      {nullptr, nullptr, 0}};
  R_registerRoutines(library, nullptr, kRoutines, nullptr, nullptr);
  R_useDynamicSymbols(library, FALSE);
  register_handles(library);
  R_PreserveObject(held_jump = R_MakeUnwindCont());
}
