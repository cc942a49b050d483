% Written by `make generated`.
\name{Laplace}
\alias{Laplace}
\title{The Laplace Distribution}
\description{The double exponential: f(x) = exp(-|x - location| / scale) / (2 scale). Elsewhere in R it is \code{extraDistr::plaplace(x, location, scale)}.}
\usage{
Laplace(..., location, scale)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
