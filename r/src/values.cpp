// R objects as the engine's trees, and back with nothing lost. A vector of length one is a scalar
// unless it is marked with I(); a list with names is a map.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>

#include "glue.h"

namespace {

constexpr int kMaxDepth = 100;

[[noreturn]] void refuse(const char* name, const char* fault, const char* detail = "") {
  char message[200];
  std::snprintf(message, sizeof message, "%.80s %s%.60s", name, fault, detail);
  fail(MW_INVALID, message);
}

mw_value* children(mw_value& node, mw_kind kind, R_xlen_t count) {
  auto* items = reinterpret_cast<mw_value*>(R_alloc(count, sizeof(mw_value)));
  std::fill_n(items, count, mw_value{});
  node.kind = kind, node.size = count, node.as.items = items;
  return items;
}

void fill_text(SEXP text, mw_value& node, const char* name) {
  if (text == NA_STRING) refuse(name, "cannot be NA");
  node.kind = MW_TEXT, node.as.text = Rf_translateCharUTF8(text);
  node.size = std::strlen(node.as.text);
}

void fill_list(SEXP x, mw_value& node, const char* name, int depth) {
  SEXP keys = Rf_getAttrib(x, R_NamesSymbol);
  mw_value* items = children(node, keys == R_NilValue ? MW_LIST : MW_MAP, XLENGTH(x));
  for (size_t i = 0; i < node.size; ++i) {
    if (keys != R_NilValue) items[i].key = Rf_translateCharUTF8(STRING_ELT(keys, i));
    to_engine(VECTOR_ELT(x, i), items[i], items[i].key ? items[i].key : name, depth + 1);
  }
}

void fill_numbers(SEXP x, mw_value& node, bool is_scalar) {
  if (is_scalar && TYPEOF(x) != REALSXP && Rf_asInteger(x) != NA_INTEGER) {
    node.kind = TYPEOF(x) == LGLSXP ? MW_BOOLEAN : MW_INTEGER, node.as.integer = Rf_asInteger(x);
  } else if (is_scalar) {
    node.kind = MW_NUMBER, node.as.number = Rf_asReal(x);
  } else if (node.kind = MW_ARRAY, node.size = XLENGTH(x); TYPEOF(x) == REALSXP) {
    node.as.array = REAL_RO(x);
  } else {
    auto* copy = reinterpret_cast<double*>(R_alloc(node.size, sizeof(double)));
    std::copy_n(REAL_RO(PROTECT(Rf_coerceVector(x, REALSXP))), node.size, copy);
    UNPROTECT(1);
    node.as.array = copy;
  }
}

SEXP to_r(const mw_value& node);

SEXP array_to_r(const mw_value& node) {
  SEXP array = PROTECT(Rf_allocVector(REALSXP, static_cast<R_xlen_t>(node.size)));
  if (node.size > 0) std::copy_n(node.as.array, node.size, REAL(array));
  if (node.size == 1) Rf_setAttrib(array, R_ClassSymbol, Rf_mkString("AsIs"));
  UNPROTECT(1);
  return array;
}

SEXP list_to_r(const mw_value& node) {
  const auto size = static_cast<R_xlen_t>(node.size);
  SEXP list = PROTECT(Rf_allocVector(VECSXP, size));
  SEXP keys = PROTECT(node.kind == MW_MAP ? Rf_allocVector(STRSXP, size) : R_NilValue);
  for (R_xlen_t i = 0; i < size; ++i) {
    SET_VECTOR_ELT(list, i, to_r(node.as.items[i]));
    if (node.kind == MW_MAP) SET_STRING_ELT(keys, i, Rf_mkCharCE(node.as.items[i].key, CE_UTF8));
  }
  Rf_setAttrib(list, R_NamesSymbol, keys);
  UNPROTECT(2);
  return list;
}

SEXP to_r(const mw_value& node) {
  switch (node.kind) {
    case MW_BOOLEAN: return Rf_ScalarLogical(node.as.integer != 0);
    case MW_INTEGER:
      return node.as.integer > INT_MIN && node.as.integer <= INT_MAX
                 ? Rf_ScalarInteger(static_cast<int>(node.as.integer))
                 : Rf_ScalarReal(static_cast<double>(node.as.integer));
    case MW_NUMBER: return Rf_ScalarReal(node.as.number);
    case MW_TEXT:
      if (node.size > INT_MAX) refuse("the text", "is longer than R allows");
      return Rf_ScalarString(Rf_mkCharLenCE(node.as.text, static_cast<int>(node.size), CE_UTF8));
    case MW_ARRAY: return array_to_r(node);
    case MW_LIST:
    case MW_MAP: return list_to_r(node);
    case MW_OBJECT: return new_handle(node.as.object);
    default: return R_NilValue;
  }
}

}  // namespace

void to_engine(SEXP x, mw_value& node, const char* name, int depth) {
  if (depth > kMaxDepth) refuse(name, "is nested too deeply");
  if (x == R_NilValue) {
    node.kind = MW_NULL;
  } else if (is_handle(x)) {
    node.kind = MW_OBJECT, node.as.object = object_of(x);
  } else if (TYPEOF(x) == VECSXP) {
    const bool is_law = Rf_inherits(x, "mixwell_law") && XLENGTH(x) > 0;
    is_law ? to_engine(VECTOR_ELT(x, 0), node, name, depth + 1) : fill_list(x, node, name, depth);
  } else if (const bool as_is = Rf_inherits(x, "AsIs"); Rf_isObject(x) && !as_is) {
    // The numbers inside a factor or a date are not what they seem.
    refuse(name, "cannot be of class ", CHAR(STRING_ELT(Rf_getAttrib(x, R_ClassSymbol), 0)));
  } else if (TYPEOF(x) == STRSXP && XLENGTH(x) == 1 && !as_is) {
    fill_text(STRING_ELT(x, 0), node, name);
  } else if (TYPEOF(x) == STRSXP) {
    mw_value* items = children(node, MW_LIST, XLENGTH(x));
    for (size_t i = 0; i < node.size; ++i) fill_text(STRING_ELT(x, i), items[i], name);
  } else if (TYPEOF(x) == REALSXP || TYPEOF(x) == INTSXP || TYPEOF(x) == LGLSXP) {
    fill_numbers(x, node, XLENGTH(x) == 1 && !as_is);
  } else {
    refuse(name, "cannot be of type ", Rf_type2char(TYPEOF(x)));
  }
}

SEXP take_result(mw_value* result) {
  return R_ExecWithCleanup([](void* tree) { return to_r(*static_cast<mw_value*>(tree)); }, result,
                           [](void* tree) { mw_free(static_cast<mw_value*>(tree)); }, result);
}
