% Written by `make generated`.
\name{Cauchy}
\alias{Cauchy}
\title{The Cauchy Distribution}
\description{The Cauchy law: F(x) = 1 / 2 + atan((x - location) / scale) / pi. It has no mean. Elsewhere in R it is \code{pcauchy(x, location, scale)}.}
\usage{
Cauchy(..., location, scale)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
