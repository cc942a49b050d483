\name{Observations}
\alias{Observations}
\alias{observed_intervals}
\title{Weighted, Censored, Truncated or Rounded Data}
\description{
Values with what is known about how they were observed. These, and the \code{Surv} objects of the
survival package, are accepted wherever data are. Each option but \code{weights} has an entry for
each value, or one for all.
}
\usage{
Observations(values, weights = NULL, right_censored = NULL, left_censored = NULL,
             truncated_below = NULL, truncated_above = NULL, resolution = NULL)
observed_intervals(lower, upper, weights = NULL)
}
\arguments{
\item{values}{The values, or the limits at which they were censored. Rows of several variables can
have only weights.}
\item{weights}{How many times each row counts.}
\item{right_censored}{True where the real value is only known to exceed the one given.}
\item{left_censored}{True where it is only known to be at most the one given.}
\item{truncated_below, truncated_above}{Values beyond these could not have been observed.}
\item{resolution}{The step to which uncensored values were rounded.}
\item{lower, upper}{Each value lies in (lower, upper]. Ends may be infinite, or equal if exact.}
}
\value{Observations.}
\examples{
hours <- Observations(c(45, 115, 160, 207, 300, 300), right_censored = c(0, 0, 0, 0, 1, 1))
fit_distribution("Weibull", hours)
}
