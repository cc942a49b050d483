% Written by `make generated`.
\name{GeneralizedNormal}
\alias{GeneralizedNormal}
\title{The GeneralizedNormal Distribution}
\description{Hosking's form of the three-parameter lognormal: F(x) = Phi(-log(1 - kappa z) / kappa) with z = (x - location) / scale. It is not SciPy's gennorm. Elsewhere in R it is \code{lmom::cdfgno(x, c(location, scale, kappa))}.}
\usage{
GeneralizedNormal(..., location, scale, kappa)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
\item{kappa}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
