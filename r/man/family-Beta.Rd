% Written by `make generated`.
\name{Beta}
\alias{Beta}
\title{The Beta Distribution}
\description{Proportions: f(x) = x^(alpha - 1) (1 - x)^(beta - 1) / B(alpha, beta). Elsewhere in R it is \code{pbeta(x, alpha, beta)}.}
\usage{
Beta(..., alpha, beta)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{alpha}{Must be positive and finite.}
\item{beta}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
