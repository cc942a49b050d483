% Written by `make generated`.
\name{Exponential}
\alias{Exponential}
\title{The Exponential Distribution}
\description{Waiting times at a constant rate: F(x) = 1 - exp(-(x - location) / scale). Elsewhere in R it is \code{pexp(x - location, 1 / scale)}.}
\usage{
Exponential(..., location = 0, scale = NULL, rate = NULL)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
\item{rate}{In place of \code{scale}.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
