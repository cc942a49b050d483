\name{covariance}
\alias{covariance}
\alias{correlation}
\title{Covariance and Correlation}
\description{Those of a distribution of several variables, or of a sample.}
\usage{
covariance(x, y = NULL, weights = NULL, ddof = 1, missing = "raise")
correlation(x, y = NULL, weights = NULL, missing = "raise")
}
\arguments{
\item{x}{A distribution, a table, or with \code{y} one variable.}
\item{y}{A second variable.}
\item{weights}{How many times each row counts.}
\item{ddof}{The divisor is the number of observations less this.}
\item{missing}{Whether to \code{"raise"} an error for rows with NA, or \code{"drop"} them.}
}
\value{A matrix, or for \code{x} and \code{y} a number. For a fit's estimates, see \code{vcov}.}
\examples{
correlation(faithful)
}
