% Written by `make generated`.
\name{Uniform}
\alias{Uniform}
\title{The Uniform Distribution}
\description{Equal density from min to max. Elsewhere in R it is \code{punif(x, min, max)}.}
\usage{
Uniform(..., min, max)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{min}{Must be finite.}
\item{max}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
