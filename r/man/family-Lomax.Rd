% Written by `make generated`.
\name{Lomax}
\alias{Lomax}
\title{The Lomax Distribution}
\description{A power law that starts at zero: F(x) = 1 - (1 + x / scale)^-shape. Elsewhere in R it is \code{pexp(log1p(x / scale), shape)}.}
\usage{
Lomax(..., scale, shape)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{scale}{Must be positive and finite.}
\item{shape}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
