\name{fit_mle}
\alias{fit_mle}
\alias{predict.mixwell_fit}
\alias{simulate.mixwell_fit}
\alias{tidy}
\alias{glance}
\title{Maximum-Likelihood Fits}
\description{Searches for the best maximum. The same data give the same fit every time, with no seed.}
\usage{
fit_mle(model, data = NULL, start = NULL, max_iterations = NULL)
\method{predict}{mixwell_fit}(object, newdata = NULL,
  type = c("density", "cdf", "sf", "quantile", "return_level", "posterior", "class"), ...)
\method{simulate}{mixwell_fit}(object, nsim = 1, seed = NULL, ...)
tidy(x, ...)
glance(x, ...)
}
\arguments{
\item{model}{A \link{model}.}
\item{data}{Takes the place of any data on the model.}
\item{start}{A distribution, or some parameters by name. It replaces the global search.}
\item{max_iterations}{The most Newton steps from any one start; 500 by default.}
\item{object, x}{A fit.}
\item{newdata}{Values, probabilities or return periods; by default the fit's own data.}
\item{type}{What to give for each.}
\item{nsim}{The number of complete samples, each as large as the data.}
\item{seed}{See \code{\link{rdist}}.}
\item{\dots}{For \code{tidy}, \code{conf.int}, \code{conf.level} and the options of
\code{\link{confint.mixwell_fit}}.}
}
\value{
A fit, with methods for \code{print}, \code{summary}, \code{coef}, \code{vcov}, \code{confint},
\code{logLik}, \code{AIC}, \code{BIC}, \code{nobs} and \code{quantile}, and these parts under \code{$}:
\item{distribution, model, data}{What was found, and from what.}
\item{parameters, standard_errors, covariance, parameter_names}{For the whole flat vector. A held
parameter's error is 0.}
\item{status, converged, notes}{\code{"converged"}; or \code{"boundary"} where the supremum is a
limit, which the notes name.}
\item{log_likelihood, n_free, nobs, n_missing, aic, aicc, bic, bicc, icl}{Smaller criteria are better.}
\item{local_maxima, score, admissible}{The other maxima found, and the rule that ranks them.}

\code{tidy} and \code{glance} give data frames in the form of the broom package, whose generics work too.
}
\examples{
fit <- fit_mle(model_mixture(c("Normal", "Normal")), faithful$eruptions)
tidy(fit)
table(predict(fit, type = "class"))
}
