/* Fits two lognormals to annual peak flows, and prints the 100-year flood. */
#include "tree.h"

static const double kPeaks[] = {1240, 8720, 2110, 1240, 11180, 1570, 11620, 4470, 6470,  1960,
                                1740, 3530, 7440, 9080, 1500,  5760, 7920,  2480, 1790,  2650,
                                1740, 1590, 2080, 2220, 1800,  2120, 11430, 8710, 19870, 1570};

int main(void) {
  const mw_value families[] = {TEXT(NULL, "LogNormal"), TEXT(NULL, "LogNormal")};
  const mw_value model[] = {TEXT("kind", "mixture"), ITEMS(MW_LIST, "families", families)};
  const mw_value problem[] = {ITEMS(MW_MAP, "model", model),
                              ARRAY("data", kPeaks, sizeof kPeaks / sizeof(double))};
  mw_value* fit = call("fit", (mw_value)ITEMS(MW_MAP, NULL, problem));

  const double years = 100;
  double flood = 0;
  check(mw_evaluate(entry(fit, "distribution")->as.object, MW_RETURN_LEVEL, &years, 1, &flood));
  printf("100-year flood: %.17g\n", flood);

  const mw_value subject[] = {{MW_MAP, "fit", fit->size, fit->as}};
  mw_value* fingerprint = call("fingerprint", (mw_value)ITEMS(MW_MAP, NULL, subject));
  printf("fingerprint: %s\n", fingerprint->as.text);

  mw_free(fingerprint);
  mw_free(fit);
  return EXIT_SUCCESS;
}
