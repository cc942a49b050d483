% Written by `make generated`.
\name{Binomial}
\alias{Binomial}
\title{The Binomial Distribution}
\description{Successes in n trials: P(X = shift + k) = C(n, k) p^k (1 - p)^(n - k). Elsewhere in R it is \code{pbinom(x - shift, n, p)}.}
\usage{
Binomial(..., p, n, shift = 0)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{p}{Must be from 0 to 1.}
\item{n}{Must be a whole number from 0 to 2^53.}
\item{shift}{Must be a whole number from -2^53 to 2^53.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
