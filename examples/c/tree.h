/* Shorthand for writing arguments and reading results. */
#pragma once

#include <mixwell.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TEXT(key, words)                             \
  {                                                  \
    MW_TEXT, key, strlen(words), { .text = (words) } \
  }
#define ARRAY(key, x, n)               \
  {                                    \
    MW_ARRAY, key, n, { .array = (x) } \
  }
#define ITEMS(kind, key, nodes)                                       \
  {                                                                   \
    kind, key, sizeof(nodes) / sizeof(mw_value), { .items = (nodes) } \
  }

static inline void check(mw_status status) {
  if (status == MW_OK) return;
  fprintf(stderr, "mixwell: %s\n", mw_error());
  exit(EXIT_FAILURE);
}

/* The caller must mw_free the result. */
static inline mw_value* call(const char* operation, mw_value arguments) {
  mw_value* result = NULL;
  check(mw_call(operation, &arguments, &result));
  return result;
}

static inline const mw_value* entry(const mw_value* map, const char* key) {
  for (size_t i = 0; i < map->size; ++i) {
    if (strcmp(map->as.items[i].key, key) == 0) return &map->as.items[i];
  }
  return NULL;
}
