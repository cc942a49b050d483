% Written by `make generated`.
\name{Poisson}
\alias{Poisson}
\title{The Poisson Distribution}
\description{Counts of independent events: P(X = shift + k) = rate^k exp(-rate) / k!. Elsewhere in R it is \code{ppois(x - shift, rate)}.}
\usage{
Poisson(..., rate, shift = 0)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{rate}{Must be zero or positive, and finite.}
\item{shift}{Must be a whole number from -2^53 to 2^53.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
