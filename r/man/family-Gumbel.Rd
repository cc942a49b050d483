% Written by `make generated`.
\name{Gumbel}
\alias{Gumbel}
\title{The Gumbel Distribution}
\description{Gumbel's law of maxima: F(x) = exp(-exp(-(x - location) / scale)). Elsewhere in R it is \code{evd::pgumbel(x, location, scale)}.}
\usage{
Gumbel(..., location, scale)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
