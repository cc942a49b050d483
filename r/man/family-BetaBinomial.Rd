% Written by `make generated`.
\name{BetaBinomial}
\alias{BetaBinomial}
\title{The BetaBinomial Distribution}
\description{Successes in n trials that share a Beta(alpha, beta) chance: P(X = k) = C(n, k) B(alpha + k, beta + n - k) / B(alpha, beta). Elsewhere in R it is \code{extraDistr::pbbinom(x, n, alpha, beta)}.}
\usage{
BetaBinomial(..., alpha, beta, n)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{alpha}{Must be positive and finite.}
\item{beta}{Must be positive and finite.}
\item{n}{Must be a whole number from 0 to 2^53.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
