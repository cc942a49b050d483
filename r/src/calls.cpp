// The entry points of .Call. Engine work can be interrupted.
#include <algorithm>
#include <csetjmp>
#include <iterator>

#include "glue.h"

namespace {

// An interrupt or an error must not jump over the engine's frames and threads. So the jump is
// held back while the engine stops, and then continued.
struct Watcher {
  SEXP progress, jump;
  size_t done;
  std::jmp_buf landing;
};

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
  R_UnwindProtect(attend_to_r, context, hold_back, context, watcher.jump);
  return 0;
}

template <class Work>
mw_status run(SEXP progress, Work work) {
  Watcher watcher{progress, PROTECT(R_MakeUnwindCont()), 0, {}};
  mw_watch(poll, &watcher);
  const mw_status status = work();
  mw_watch(nullptr, nullptr);
  if (status == MW_INTERRUPTED) R_ContinueUnwind(watcher.jump);
  UNPROTECT(1);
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

// NULL unless the status is MW_OK.
SEXP values_at(SEXP law, int function, SEXP points, mw_status& status) {
  mw_value node{};
  to_engine(law, node, "the distribution");
  const mw_object* object = node.kind == MW_OBJECT ? node.as.object : nullptr;
  const R_xlen_t n = XLENGTH(points);
  SEXP out = PROTECT(new_doubles(n));
  const double* x = REAL_RO(points);
  double* y = REAL(out);
  status = run(R_NilValue,
               [&] { return mw_evaluate(object, static_cast<mw_function>(function), x, n, y); });
  if (status == MW_OK) restore_missing(x, y, n);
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

// The usual call for draws; NULL for any other.
SEXP draw_plain(SEXP law, SEXP count, SEXP seed, SEXP labels) {
  const bool is_number = (Rf_isReal(count) || Rf_isInteger(count)) && XLENGTH(count) == 1;
  const double n = is_number ? Rf_asReal(count) : -1;
  if (!Rf_inherits(law, "mixwell_distribution") || !(n >= 0 && n <= 0x1p32) || !is_flag(labels) ||
      LOGICAL(labels)[0]) {
    return R_NilValue;
  }
  const auto size = static_cast<size_t>(n);
  mw_value items[] = {{MW_NULL, "distribution", 0, {}},
                      {MW_NULL, "n", 0, {}},
                      {MW_NULL, "seed", 0, {}},
                      {MW_BUFFER, "out", size, {}}};
  to_engine(law, items[0], "dist"), to_engine(count, items[1], "n");
  to_engine(PROTECT(seed_value(seed)), items[2], "seed");
  SEXP out = PROTECT(new_doubles(static_cast<R_xlen_t>(size)));
  items[3].as.buffer = REAL(out);
  mw_value arguments{MW_MAP, nullptr, std::size(items), {}}, *result = nullptr;
  arguments.as.items = items;
  check(run(R_NilValue, [&] { return mw_call("random", &arguments, &result); }));
  mw_free(result);
  UNPROTECT(2);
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
}
