% Written by `make generated`.
\name{KappaFour}
\alias{KappaFour}
\title{The KappaFour Distribution}
\description{Hosking's kappa law: F(x) = (1 - h (1 - kappa z)^(1 / kappa))^(1 / h) with z = (x - location) / scale. At h = -1, 0 and 1 it is the generalized logistic, extreme value and Pareto law. Elsewhere in R it is \code{lmom::cdfkap(x, c(location, scale, kappa, h))}.}
\usage{
KappaFour(..., location, scale, kappa, h)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
\item{kappa}{Must be finite.}
\item{h}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
