% Written by `make generated`.
\name{GeneralizedExtremeValue}
\alias{GeneralizedExtremeValue}
\alias{GEV}
\title{The GeneralizedExtremeValue Distribution}
\description{Block maxima: F(x) = exp(-(1 - kappa z)^(1 / kappa)) with z = (x - location) / scale. A positive kappa = -xi gives an upper bound. Elsewhere in R it is \code{evd::pgev(x, location, scale, -kappa)}.}
\usage{
GeneralizedExtremeValue(..., location, scale, kappa = NULL, xi = NULL)
GEV(..., location, scale, kappa = NULL, xi = NULL)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
\item{kappa}{Must be finite.}
\item{xi}{In place of \code{kappa}.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
