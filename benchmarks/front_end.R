# Rscript front_end.R POINTS: times the R package and R's own functions. Prints a line for each
# piece of work: its name, mixwell's seconds and any peer's, separated by tabs.
library(mixwell)
n <- as.double(commandArgs(TRUE)[1])

# The best time of a call, from batches long enough for the clock.
best <- function(work) {
  batch <- function(calls) {
    start <- Sys.time()
    for (i in seq_len(calls)) {
      work()
    }
    as.double(Sys.time() - start, units = "secs") / calls
  }
  calls <- ceiling(0.005 / max(min(batch(1), batch(1)), 1e-6))
  deadline <- Sys.time() + 0.3
  times <- batch(calls)
  while (Sys.time() < deadline) {
    times <- c(times, batch(calls))
  }
  min(times)
}

race <- function(name, ours, peer = NULL) {
  cat(name, best(ours), if (is.null(peer)) NaN else best(peer), sep = "\t")
  cat("\n")
}

p <- rdist(n, Uniform(min = 0, max = 1), seed = 1)
family <- function(d, stem, ...) {
  x <- rdist(n, d, seed = 2)
  parameters <- list(...)
  peer <- function(letter, at) {
    eval(bquote(function() .(as.name(paste0(letter, stem)))(at, ..(parameters)), splice = TRUE))
  }
  race(paste(d$family, "pdf"), function() ddist(x, d), peer("d", x))
  race(paste(d$family, "cdf"), function() pdist(x, d), peer("p", x))
  race(paste(d$family, "quantile"), function() qdist(p, d), peer("q", p))
  race(paste(d$family, "draws"), function() rdist(n, d, seed = 1), peer("r", n))
}
family(Normal(mean = 1, sd = 2), "norm", 1, 2)
family(GammaDistribution(shape = 2.5, scale = 2), "gamma", 2.5, 0.5)
family(Poisson(rate = 20), "pois", 20)

parts <- list(LogNormal(meanlog = 7.5, sdlog = 0.25), LogNormal(meanlog = 9, sdlog = 0.4))
floods <- dist_mixture(parts, c(0.6, 0.4))
x <- rdist(max(n, 60), floods, seed = 3)
race("Mixture cdf", function() pdist(x, floods))
race("Mixture posterior", function() posterior(floods, x))
model <- model_mixture(c("LogNormal", "LogNormal"))
race("Mixture fit", function() fit_mle(model, x))
records <- matrix(x[seq_len(length(x) %/% 60 * 60)], ncol = 60, byrow = TRUE)
gev <- model_univariate("GEV")
race("GEV batch", function() fit_many(gev, records))
pair <- MultivariateNormal(c(0, 1), matrix(c(1, 0.5, 0.5, 2), 2))
rows <- rdist(n, pair, seed = 4)
race("Bivariate pdf", function() ddist(rows, pair))
race("Bivariate draws", function() rdist(n, pair, seed = 1))
