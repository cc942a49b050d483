% Written by `make generated`.
\name{InverseGaussian}
\alias{InverseGaussian}
\title{The InverseGaussian Distribution}
\description{First passage times of drifting Brownian motion: f(x) = sqrt(shape / (2 pi x^3)) exp(-shape (x - mean)^2 / (2 mean^2 x)). Elsewhere in R it is \code{statmod::pinvgauss(x, mean, shape)}.}
\usage{
InverseGaussian(..., mean, shape)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{mean}{Must be positive and finite.}
\item{shape}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
