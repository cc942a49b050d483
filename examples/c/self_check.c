/* Runs the cases of the proof, and names those that do not give the recorded bits. */
#include "tree.h"

int main(void) {
  const mw_value nothing = {.kind = MW_MAP};
  mw_value *engine = call("engine_info", nothing), *table = call("self_check", nothing);
  const mw_value *cases = entry(table, "case"), *expected = entry(table, "expected"),
                 *found = entry(table, "found");
  size_t same = 0;
  for (size_t i = 0; i < cases->size; ++i) {
    if (strcmp(expected->as.items[i].as.text, found->as.items[i].as.text) == 0) {
      ++same;
    } else {
      printf("other bits: %s\n", cases->as.items[i].as.text);
    }
  }
  printf("%zu of %zu cases give the recorded bits (%s, threads: %d)\n", same, cases->size,
         entry(engine, "isa")->as.text, (int)entry(engine, "threads")->as.integer);
  const int status = same == cases->size ? EXIT_SUCCESS : EXIT_FAILURE;
  mw_free(table);
  mw_free(engine);
  return status;
}
