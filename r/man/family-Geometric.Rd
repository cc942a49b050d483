% Written by `make generated`.
\name{Geometric}
\alias{Geometric}
\title{The Geometric Distribution}
\description{Failures before the first success, counted from 0: P(X = k) = p (1 - p)^k. Elsewhere in R it is \code{pgeom(x, p)}.}
\usage{
Geometric(..., p)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{p}{Must be from 0 to 1.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
