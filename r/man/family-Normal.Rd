% Written by `make generated`.
\name{Normal}
\alias{Normal}
\title{The Normal Distribution}
\description{The normal law: F(x) = Phi((x - mean) / sd). Elsewhere in R it is \code{pnorm(x, mean, sd)}.}
\usage{
Normal(..., mean, sd)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{mean}{Must be finite.}
\item{sd}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
