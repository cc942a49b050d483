% Written by `make generated`.
\name{Bernoulli}
\alias{Bernoulli}
\title{The Bernoulli Distribution}
\description{One trial: X is 1 with probability p, and otherwise 0. Elsewhere in R it is \code{pbinom(x, 1, p)}.}
\usage{
Bernoulli(..., p)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{p}{Must be from 0 to 1.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
