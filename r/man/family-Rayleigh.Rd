% Written by `make generated`.
\name{Rayleigh}
\alias{Rayleigh}
\title{The Rayleigh Distribution}
\description{The length of a normal vector in the plane: F(x) = 1 - exp(-x^2 / (2 scale^2)). Elsewhere in R it is \code{pweibull(x, 2, scale * sqrt(2))}.}
\usage{
Rayleigh(..., scale)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{scale}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
