% Written by `make generated`.
\name{InverseGamma}
\alias{InverseGamma}
\title{The InverseGamma Distribution}
\description{scale / X is gamma: f(x) = scale^shape x^(-shape - 1) exp(-scale / x) / Gamma(shape). Elsewhere in R it is \code{pgamma(scale / x, shape, lower.tail = FALSE)}.}
\usage{
InverseGamma(..., scale, shape)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{scale}{Must be positive and finite.}
\item{shape}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
