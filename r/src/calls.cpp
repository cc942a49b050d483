// The entry points of .Call. Engine work can be interrupted.
#include <algorithm>
#include <csetjmp>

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
void run(SEXP progress, Work work) {
  Watcher watcher{progress, PROTECT(R_MakeUnwindCont()), 0, {}};
  mw_watch(poll, &watcher);
  const mw_status status = work();
  mw_watch(nullptr, nullptr);
  if (status == MW_INTERRUPTED) R_ContinueUnwind(watcher.jump);
  UNPROTECT(1);
  check(status);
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
    item.as.buffer = REAL(SET_VECTOR_ELT(filled, i, Rf_allocVector(REALSXP, size)));
  }
  root.kind = MW_MAP, root.as.items = items;
  const char* name = CHAR(STRING_ELT(operation, 0));
  mw_value* result = nullptr;
  run(progress, [&] { return mw_call(name, &root, &result); });
  SEXP value = SET_VECTOR_ELT(filled, count, take_result(result));
  UNPROTECT(1);
  return count > 0 ? filled : value;
}

// The engine has one NaN, but R tells NA from it.
void restore_missing(const double* x, double* y, size_t n) {
  for (size_t i = 0; i < n; ++i) {
    if (x[i] != x[i]) y[i] = x[i];
  }
}

SEXP evaluate(SEXP law, SEXP code, SEXP points) {
  mw_value node{};
  to_engine(law, node, "the distribution");
  const auto function = static_cast<mw_function>(Rf_asInteger(code));
  const R_xlen_t n = XLENGTH(points);
  SEXP out = PROTECT(Rf_allocVector(REALSXP, n));
  const double* x = REAL_RO(points);
  double* y = REAL(out);
  run(R_NilValue, [&] {
    return mw_evaluate(node.kind == MW_OBJECT ? node.as.object : nullptr, function, x, n, y);
  });
  restore_missing(x, y, n);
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
  static const R_CallMethodDef kRoutines[] = {{"call", reinterpret_cast<DL_FUNC>(call), 4},
                                              {"evaluate", reinterpret_cast<DL_FUNC>(evaluate), 3},
                                              {nullptr, nullptr, 0}};
  R_registerRoutines(library, nullptr, kRoutines, nullptr, nullptr);
  R_useDynamicSymbols(library, FALSE);
  register_handles(library);
}
