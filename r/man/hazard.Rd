\name{hazard}
\alias{hazard}
\alias{cumulative_hazard}
\alias{pmf}
\alias{return_level}
\alias{probability}
\alias{log_likelihood}
\title{Further Functions of a Distribution}
\description{
The hazard, minus the log of the upper tail, the mass at a point (0 away from atoms), the value
exceeded once in a period, P(lower < X <= upper), and the log-likelihood of data.
}
\usage{
hazard(d, x)
cumulative_hazard(d, x)
pmf(d, x, log = FALSE)
return_level(d, period)
probability(d, lower, upper, log = FALSE, ...)
log_likelihood(d, data, weights = NULL)
}
\arguments{
\item{d}{A distribution; for the last two functions, also one of several variables.}
\item{x}{Values.}
\item{log}{Whether to give the log.}
\item{period}{Return periods, at least 1.}
\item{lower, upper}{The ends of intervals or boxes: as many of each, or one for all.}
\item{data}{Numbers, a table or \code{\link{Observations}}.}
\item{weights}{How many times each row counts.}
\item{\dots}{For several variables, \code{tolerance} and \code{return_error}: see
\code{\link{any_exceeds}}.}
}
\value{Numbers.}
\examples{
d <- Weibull(scale = 100, shape = 1.5)
hazard(d, c(10, 100))
probability(d, 1000, 1001)
}
