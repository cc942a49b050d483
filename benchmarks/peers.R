# Rscript peers.R PEER DATA ROWS RESULTS [ARGUMENT]: fits each row of a binary matrix, and writes
# the seconds taken followed by each fit's numbers. A fit that fails gives NA.
arguments <- commandArgs(trailingOnly = TRUE)
components <- suppressWarnings(as.integer(arguments[5]))

# Each gives the log-likelihood first; the mixtures then give weights, means and sds.
peers <- list(
  mixtools = function(x) {
    fit <- mixtools::normalmixEM(x, k = components)
    c(fit$loglik, fit$lambda, fit$mu, fit$sigma)
  },
  mclust = function(x) {
    fit <- mclust::Mclust(x, G = components, modelNames = "V", verbose = FALSE)
    with(fit$parameters, c(fit$loglik, pro, mean, sqrt(variance$sigmasq)))
  },
  flexmix = function(x) {
    # pairs of a count out of 12 and a Poisson count
    pairs <- data.frame(hits = x[c(TRUE, FALSE)], events = x[c(FALSE, TRUE)])
    models <- list(
      FLXMRglm(cbind(hits, 12 - hits) ~ ., family = "binomial"),
      FLXMRglm(events ~ ., family = "poisson")
    )
    flexmix(~1, data = pairs, k = 3, model = models)@logLik
  },
  evd = function(x) as.numeric(logLik(evd::fgev(x))),
  # the 90% interval of the 99% quantile
  evd_profile = function(x) {
    fit <- evd::fgev(x, prob = 0.01)
    c(confint(profile(fit, which = "quantile", conf = 0.95), level = 0.9))
  },
  # the two ends and the weight of each row in turn
  survival = function(x) {
    x <- matrix(x, ncol = 3, byrow = TRUE)
    times <- Surv(x[, 1], x[, 2], type = "interval2")
    survreg(times ~ 1, weights = x[, 3], dist = arguments[5])$loglik[1]
  }
)

suppressPackageStartupMessages(library(sub("_.*", "", arguments[1]), character.only = TRUE))
values <- readBin(arguments[2], "double", file.size(arguments[2]) / 8)
records <- asplit(matrix(values, ncol = as.integer(arguments[3])), 2)
width <- if (is.na(components)) 1 + (arguments[1] == "evd_profile") else 1 + 3 * components
fit_one <- function(x) {
  tryCatch(unname(peers[[arguments[1]]](c(x))), error = \(e) rep(NA_real_, width))
}

set.seed(1)
invisible(fit_one(head(records[[1]], 198))) # loads and compiles the peer outside the clock
start <- Sys.time()
results <- suppressWarnings(vapply(records, fit_one, numeric(width)))
writeBin(c(as.double(Sys.time() - start, units = "secs"), results), arguments[4])
