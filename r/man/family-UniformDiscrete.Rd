% Written by `make generated`.
\name{UniformDiscrete}
\alias{UniformDiscrete}
\title{The UniformDiscrete Distribution}
\description{Equal mass on the whole numbers from min to max, both included. Elsewhere in R it is \code{extraDistr::pdunif(x, min, max)}.}
\usage{
UniformDiscrete(..., min, max)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{min}{Must be finite.}
\item{max}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
