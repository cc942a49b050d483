% Written by `make generated`.
\name{NegativeBinomial}
\alias{NegativeBinomial}
\title{The NegativeBinomial Distribution}
\description{Failures before success number size, which need not be whole: P(X = shift + k) = Gamma(size + k) / (Gamma(size) k!) p^size (1 - p)^k. Elsewhere in R it is \code{pnbinom(x - shift, size, p)}.}
\usage{
NegativeBinomial(..., size, p = NULL, shift = 0, mean = NULL)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{size}{Must be positive and finite.}
\item{p}{Must be from 0 to 1.}
\item{shift}{Must be a whole number from -2^53 to 2^53.}
\item{mean}{In place of \code{p}.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
