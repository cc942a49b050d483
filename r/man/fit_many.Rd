\name{fit_many}
\alias{fit_many}
\title{Fitting Many Records}
\description{
Fits a model, or the best of several, to each record, over all threads. A row has the same bits as
\code{\link{fit_mle}} gives, and a bad record fails alone.
}
\usage{
fit_many(model, data, column = NULL, by = NULL, quantiles = NULL,
         return_periods = NULL, level = NULL, method = "auto", replicates = 999,
         seed = 0, criterion = "bic", families = NULL, max_components = NULL,
         kind = NULL, weights = NULL, right_censored = NULL, left_censored = NULL,
         progress = NULL)
}
\arguments{
\item{model}{A \link{model}; a list of candidates; or NULL for those of \code{\link{compare}}.}
\item{data}{A long data frame with \code{column} and \code{by}; a wide one with a record in each
column; a matrix with one in each row; or a list of vectors or \code{\link{Observations}}.}
\item{column, by}{The name of the column of values, and of those that identify the record.}
\item{quantiles, return_periods}{Add columns such as \code{q0.99} and \code{return_level_100}.}
\item{level}{Adds confidence intervals for those, such as \code{q0.99_lower}.}
\item{method, replicates, seed}{See \code{\link{quantile_interval}}.}
\item{criterion}{By which candidates are ranked.}
\item{families, max_components, kind}{If the model is NULL, as for \code{\link{compare}}.}
\item{weights, right_censored, left_censored}{Names of columns in a long table; otherwise laid out
like the data.}
\item{progress}{Whether to show a bar. By default, for long runs in an interactive session.}
}
\value{
A data frame with a row for each record in input order: its keys or \code{record}, \code{status},
\code{message}, the winning \code{model} if there is a choice, \code{nobs}, \code{n_missing}, the
criteria, the parameters and their errors (\code{se_}). A name that a key has is prefixed with
\code{fit_}. Missing values are dropped and counted. A record that fails has NaN, and the status
\code{"invalid_data"}, \code{"degenerate"} or \code{"not_converged"}.
}
\examples{
fit_many(model_univariate("Gamma"), airquality, "Ozone", "Month", quantiles = 0.99)
}
