/* The C interface of the mixwell engine. Every function may be called from any thread.
 * docs/c-interface.md lists the operations. */
#ifndef MIXWELL_H
#define MIXWELL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MW_API __attribute__((visibility("default")))

typedef enum mw_status {
  MW_OK,
  MW_INVALID,    /* bad arguments, or data that a model cannot take */
  MW_FIT_FAILED, /* a fit collapsed or did not converge */
  MW_NO_MEMORY,
  MW_INTERNAL,
  MW_INTERRUPTED /* the watcher stopped the work */
} mw_status;

/* An immutable distribution. */
typedef struct mw_object mw_object;

typedef enum mw_kind {
  MW_NULL,
  MW_BOOLEAN, /* integer */
  MW_INTEGER, /* integer */
  MW_NUMBER,  /* number */
  MW_TEXT,    /* text, size: UTF-8 */
  MW_ARRAY,   /* array, size */
  MW_BUFFER,  /* buffer, size: the caller's memory, which the operation fills */
  MW_LIST,    /* items, size */
  MW_MAP,     /* items, size: each item has a key */
  MW_OBJECT   /* object */
} mw_kind;

/* A node of the plain tree in which arguments and results cross. Arguments are only borrowed. */
typedef struct mw_value {
  mw_kind kind;
  const char* key;
  size_t size;
  union {
    int64_t integer;
    double number;
    const char* text;
    const double* array;
    double* buffer;
    const struct mw_value* items;
    const mw_object* object;
  } as;
} mw_value;

/* Runs an operation on a map of arguments. On success the caller must mw_free the result. */
MW_API mw_status mw_call(const char* operation, const mw_value* arguments, mw_value** result);
MW_API void mw_free(mw_value* result);

/* An object in a result lives as long as the result. mw_retain gives a handle that lives until its
 * mw_release, or NULL if memory has run out. */
MW_API mw_object* mw_retain(const mw_object* object);
MW_API void mw_release(mw_object* object);

typedef enum mw_function {
  MW_PDF,
  MW_LOG_PDF,
  MW_PMF,
  MW_LOG_PMF,
  MW_CDF,
  MW_LOG_CDF,
  MW_SF,
  MW_LOG_SF,
  MW_HAZARD,
  MW_CUMULATIVE_HAZARD,
  MW_QUANTILE,
  MW_ISF,
  MW_RETURN_LEVEL
} mw_function;

/* Evaluates a function of a univariate distribution at n points. x and out must not overlap. */
MW_API mw_status mw_evaluate(const mw_object* distribution, mw_function function, const double* x,
                             size_t n, double* out);

/* Whether this thread's last mw_evaluate was given a NaN, so that a host need not look. */
MW_API int mw_met_nan(void);

/* Fills out with n draws, as the operation "random" does. The seed is not negative. */
MW_API mw_status mw_draw(const mw_object* distribution, int64_t seed, size_t n, double* out);

/* During this thread's later calls, runs the watcher on this thread about ten times a second.
 * `done` counts the finished records of a batch. A result other than 0 stops the work. NULL ends
 * the watch. */
typedef int (*mw_watcher)(void* context, size_t done);
MW_API void mw_watch(mw_watcher watcher, void* context);

/* The message of this thread's last failure. */
MW_API const char* mw_error(void);

#ifdef __cplusplus
}
#endif

#endif
