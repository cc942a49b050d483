% Written by `make generated`.
\name{GeneralizedLogistic}
\alias{GeneralizedLogistic}
\title{The GeneralizedLogistic Distribution}
\description{Hosking's generalized logistic: F(x) = 1 / (1 + (1 - kappa z)^(1 / kappa)) with z = (x - location) / scale. It is not SciPy's genlogistic. Elsewhere in R it is \code{lmom::cdfglo(x, c(location, scale, kappa))}.}
\usage{
GeneralizedLogistic(..., location, scale, kappa)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
\item{kappa}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
