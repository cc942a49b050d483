% Written by `make generated`.
\name{GammaDistribution}
\alias{GammaDistribution}
\title{The Gamma Distribution}
\description{The gamma law: f(x) = x^(shape - 1) exp(-x / scale) / (Gamma(shape) scale^shape). Elsewhere in R it is \code{pgamma(x, shape, scale = scale)}.}
\usage{
GammaDistribution(..., scale = NULL, shape, rate = NULL)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{scale}{Must be positive and finite.}
\item{shape}{Must be positive and finite.}
\item{rate}{In place of \code{scale}.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
