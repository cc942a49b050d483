# One lognormal or two for a river with two flood seasons; then 10,000 such records.
# floods.py prints the same fingerprints.
library(mixwell)

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folder <- if (length(script)) dirname(script) else "examples"
peaks <- read.csv(file.path(folder, "floods.csv"), comment.char = "#")[[1]]

ranking <- compare(peaks, families = "LogNormal", max_components = 2)
cat(length(peaks), "annual peaks, best model first:\n")
print(ranking$table[c("model", "n_free", "log_likelihood", "aic", "bic")], row.names = FALSE)
cat("\n")
summary(ranking$best)

periods <- c(2, 10, 100, 500)
interval <- quantile_interval(ranking$best, 1 - 1 / periods, level = 0.9)
design <- cbind(sapply(ranking$fits, return_level, periods), interval$lower, interval$upper)
dimnames(design) <- list(years = periods, c(ranking$table$model, "90% from", "to"))
cat("\nDesign floods, with intervals for the best model:\n")
print(round(design))

records <- matrix(rdist(10000 * 60, ranking$best, seed = 1), ncol = 60, byrow = TRUE)
table <- fit_many(model_mixture(c("LogNormal", "LogNormal")), records, quantiles = 0.99)

cat("\nFingerprints, which are the same in Python and on other machines:\n")
results <- list(
  "best fit" = ranking$best,
  "its distribution" = ranking$best$distribution,
  "design floods" = design,
  "simulated records" = records,
  "their 100-year floods" = table$q0.99
)
cat(sprintf("%-22s%s\n", names(results), vapply(results, fingerprint, "")), sep = "")
