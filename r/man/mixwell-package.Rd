\name{mixwell-package}
\alias{mixwell}
\alias{mixwell-package}
\docType{package}
\title{Distributions for Data from More than One Population}
\description{
Build a \link{Distribution} or a \link{composite} of several, and evaluate it with \code{\link{ddist}}
and its kin. Describe a \link{model}, fit it with \code{\link{fit_mle}} or \code{\link{fit_many}},
and rank candidates with \code{\link{compare}}. A \code{\link{fingerprint}} shows that a result has
the same bits as in Python.
}
\section{Conditions}{
Every error from the engine has the class \code{mixwell_error}, and one of \code{mixwell_invalid}
(bad arguments, or data that a model cannot take), \code{mixwell_fit_error} (a fit that collapses or
does not converge), \code{mixwell_no_memory} and \code{mixwell_internal}. Long work can be interrupted.
}
\examples{
floods <- dist_mixture(
  list(LogNormal(meanlog = 7.5, sdlog = 0.25), LogNormal(meanlog = 9, sdlog = 0.4)), c(0.6, 0.4)
)
fit <- fit_mle(model_mixture(c("LogNormal", "LogNormal")), rdist(60, floods, seed = 1))
summary(fit)
quantile_interval(fit, 0.99, level = 0.9)
}
