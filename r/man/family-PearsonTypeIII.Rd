% Written by `make generated`.
\name{PearsonTypeIII}
\alias{PearsonTypeIII}
\title{The PearsonTypeIII Distribution}
\description{A shifted gamma law, mirrored for negative skew: (4 / skew^2) (1 + skew z / 2) is gamma with shape 4 / skew^2, where z = (x - mean) / sd. Elsewhere in R it is \code{lmom::cdfpe3(x, c(mean, sd, skew))}.}
\usage{
PearsonTypeIII(..., mean, sd, skew)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{mean}{Must be finite.}
\item{sd}{Must be positive and finite.}
\item{skew}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
