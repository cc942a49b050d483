\name{quantile_interval}
\alias{quantile_interval}
\alias{confint.mixwell_fit}
\alias{goodness_of_fit}
\title{Intervals and Goodness of Fit}
\description{Confidence intervals for quantiles and parameters, and how far the data lie from a fit.}
\usage{
quantile_interval(fit, p, level = 0.95, method = "auto", replicates = 999, seed = 0)
\method{confint}{mixwell_fit}(object, parm, level = 0.95, method = "auto",
  replicates = 999, seed = 0, ...)
goodness_of_fit(fit, replicates = 0, seed = 0)
}
\arguments{
\item{fit, object}{The result of \code{\link{fit_mle}}.}
\item{p}{Probabilities.}
\item{parm}{Names or positions of parameters; by default all.}
\item{level}{The confidence level.}
\item{method}{\code{"delta"}, \code{"profile"} or \code{"bootstrap"}. \code{"auto"} is the profile
likelihood where it applies, and otherwise the bootstrap. Several variables have only the first.}
\item{replicates}{The size of the parametric bootstrap, which gives \code{goodness_of_fit} its p-values.}
\item{seed}{The same seed gives the same result. With NULL, \code{\link{set.seed}} governs it.}
\item{\dots}{Nothing.}
}
\value{
A data frame of \code{p}, \code{estimate}, \code{lower} and \code{upper}; a matrix; and a list of
statistics. The attribute \code{bootstrap} counts any replicates, and those that failed.
}
\examples{
fit <- fit_mle(model_univariate("GEV"), c(Nile))
quantile_interval(fit, c(0.9, 0.99))
goodness_of_fit(fit)$anderson_darling
}
