% Written by `make generated`.
\name{GumbelMin}
\alias{GumbelMin}
\title{The GumbelMin Distribution}
\description{Gumbel's law of minima: F(x) = 1 - exp(-exp((x - location) / scale)). Elsewhere in R it is \code{evd::pgumbel(-x, -location, scale, lower.tail = FALSE)}.}
\usage{
GumbelMin(..., location, scale)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
