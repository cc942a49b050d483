% Written by `make generated`.
\name{LnNormal}
\alias{LnNormal}
\title{The LnNormal Distribution}
\description{The lognormal law given by the mean and sd of X itself: log X is normal with variance v = log(1 + sd^2 / mean^2) and mean log(mean) - v / 2. Elsewhere in R it is \code{plnorm(x, log(mean) - v / 2, sqrt(v))}.}
\usage{
LnNormal(..., mean, sd)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{mean}{Must be positive and finite.}
\item{sd}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
