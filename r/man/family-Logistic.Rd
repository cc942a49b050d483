% Written by `make generated`.
\name{Logistic}
\alias{Logistic}
\title{The Logistic Distribution}
\description{The logistic law: F(x) = 1 / (1 + exp(-(x - location) / scale)). Elsewhere in R it is \code{plogis(x, location, scale)}.}
\usage{
Logistic(..., location, scale)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
