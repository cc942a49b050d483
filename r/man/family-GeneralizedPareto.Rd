% Written by `make generated`.
\name{GeneralizedPareto}
\alias{GeneralizedPareto}
\alias{GPD}
\title{The GeneralizedPareto Distribution}
\description{Excesses over a threshold: F(x) = 1 - (1 - kappa z)^(1 / kappa) with z = (x - location) / scale. A positive kappa = -xi gives an upper bound. Elsewhere in R it is \code{evd::pgpd(x, location, scale, -kappa)}.}
\usage{
GeneralizedPareto(..., location, scale, kappa = NULL, xi = NULL)
GPD(..., location, scale, kappa = NULL, xi = NULL)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
\item{kappa}{Must be finite.}
\item{xi}{In place of \code{kappa}.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
