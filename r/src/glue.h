// Carries R objects across the C interface. It knows no family.
// R's errors are long jumps, so nothing here has a destructor: R owns all memory.
#pragma once

#define R_NO_REMAP
#include <R.h>
#include <R_ext/Rdynload.h>
#include <Rinternals.h>

#include "mixwell.h"

// Raises the R condition for a status other than MW_OK.
void check(mw_status status);
[[noreturn]] void fail(mw_status status, const char* message);

// The C view of an R object, which lasts until .Call returns.
void to_engine(SEXP x, mw_value& node, const char* name, int depth = 0);
// Gives the result of a call to R, and frees it.
SEXP take_result(mw_value* result);

SEXP new_doubles(R_xlen_t n);
SEXP transpose(SEXP matrix, SEXP height);

void register_handles(DllInfo* library);
SEXP new_handle(const mw_object* object);
bool is_handle(SEXP x);
const mw_object* object_of(SEXP handle);
