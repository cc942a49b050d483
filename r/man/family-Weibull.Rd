% Written by `make generated`.
\name{Weibull}
\alias{Weibull}
\title{The Weibull Distribution}
\description{Lifetimes with a power-law hazard: F(x) = 1 - exp(-(x / scale)^shape). Elsewhere in R it is \code{pweibull(x, shape, scale)}.}
\usage{
Weibull(..., scale, shape)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{scale}{Must be positive and finite.}
\item{shape}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
