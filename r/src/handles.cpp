// To R, a handle is the law's JSON: so it is saved, compared and sent to workers as any text is.
// The text is only written when R asks for it, and the law only rebuilt when the engine does.
#include "glue.h"
// After the types that it needs.
#include <R_ext/Altrep.h>

namespace {

// data1 is a pointer to the engine's law and data2 is the text. One of them may be missing.
R_altrep_class_t handle_class;

SEXP owning_pointer(const mw_object* object) {
  SEXP pointer = PROTECT(R_MakeExternalPtr(nullptr, R_NilValue, R_NilValue));
  R_RegisterCFinalizer(pointer,
                       [](SEXP p) { mw_release(static_cast<mw_object*>(R_ExternalPtrAddr(p))); });
  R_SetExternalPtrAddr(pointer, mw_retain(object));
  if (R_ExternalPtrAddr(pointer) == nullptr) fail(MW_NO_MEMORY, "out of memory");
  UNPROTECT(1);
  return pointer;
}

SEXP call_with(const char* operation, const char* name, SEXP x) {
  mw_value argument{}, arguments{MW_MAP, nullptr, 1, {}}, *result = nullptr;
  to_engine(x, argument, name);
  argument.key = name, arguments.as.items = &argument;
  check(mw_call(operation, &arguments, &result));
  return take_result(result);
}

SEXP text_of(SEXP handle) {
  if (R_altrep_data2(handle) == R_NilValue) {
    R_set_altrep_data2(handle, call_with("to_json", "distribution", handle));
  }
  return R_altrep_data2(handle);
}

SEXP rebuilt_pointer(SEXP handle) {
  SEXP text = PROTECT(Rf_ScalarString(STRING_ELT(handle, 0)));
  SEXP law = VECTOR_ELT(call_with("from_json", "text", text), 0);
  UNPROTECT(1);
  if (!R_altrep_inherits(law, handle_class)) fail(MW_INVALID, "this is not a distribution");
  return R_altrep_data1(law);
}

}  // namespace

void register_handles(DllInfo* library) {
  handle_class = R_make_altstring_class("handle", "mixwell", library);
  R_set_altrep_Length_method(handle_class, [](SEXP) -> R_xlen_t { return 1; });
  R_set_altstring_Elt_method(handle_class,
                             [](SEXP x, R_xlen_t) { return STRING_ELT(text_of(x), 0); });
  R_set_altvec_Dataptr_method(handle_class, [](SEXP x, Rboolean) -> void* {
    return const_cast<SEXP*>(STRING_PTR_RO(text_of(x)));
  });
  R_set_altrep_Duplicate_method(handle_class, [](SEXP x, Rboolean) {
    return R_new_altrep(handle_class, R_altrep_data1(x), R_altrep_data2(x));
  });
  R_set_altrep_Serialized_state_method(handle_class, text_of);
  R_set_altrep_Unserialize_method(
      handle_class, [](SEXP, SEXP text) { return R_new_altrep(handle_class, R_NilValue, text); });
}

SEXP new_handle(const mw_object* object) {
  SEXP handle = PROTECT(R_new_altrep(handle_class, PROTECT(owning_pointer(object)), R_NilValue));
  Rf_setAttrib(handle, R_ClassSymbol, PROTECT(Rf_mkString("mixwell_handle")));
  UNPROTECT(3);
  return handle;
}

bool is_handle(SEXP x) {
  return TYPEOF(x) == STRSXP && XLENGTH(x) == 1 && Rf_inherits(x, "mixwell_handle");
}

const mw_object* object_of(SEXP handle) {
  // dput, and version 2 of saveRDS, leave plain text; its law is then kept in an attribute.
  const bool is_plain = !R_altrep_inherits(handle, handle_class);
  SEXP name = is_plain ? Rf_install("law") : R_NilValue;
  SEXP pointer = is_plain ? Rf_getAttrib(handle, name) : R_altrep_data1(handle);
  if (TYPEOF(pointer) != EXTPTRSXP || R_ExternalPtrAddr(pointer) == nullptr) {
    pointer = PROTECT(rebuilt_pointer(handle));
    is_plain ? static_cast<void>(Rf_setAttrib(handle, name, pointer))
             : R_set_altrep_data1(handle, pointer);
    UNPROTECT(1);
  }
  return static_cast<const mw_object*>(R_ExternalPtrAddr(pointer));
}
