% Written by `make generated`.
\name{NoncentralT}
\alias{NoncentralT}
\title{The NoncentralT Distribution}
\description{X = (Z + noncentrality) / S, where Z is standard normal and df S^2 is chi-squared with df degrees of freedom. Elsewhere in R it is \code{pt(x, df, noncentrality)}.}
\usage{
NoncentralT(..., df, noncentrality)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{df}{Must be positive and finite.}
\item{noncentrality}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
