% Written by `make generated`.
\name{Pareto}
\alias{Pareto}
\title{The Pareto Distribution}
\description{A power law from scale upward: F(x) = 1 - (scale / x)^shape. Elsewhere in R it is \code{pexp(log(x / scale), shape)}.}
\usage{
Pareto(..., scale, shape)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{scale}{Must be finite.}
\item{shape}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
