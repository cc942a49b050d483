% Written by `make generated`.
\name{ChiSquared}
\alias{ChiSquared}
\title{The ChiSquared Distribution}
\description{The sum of df squared standard normals: Gamma(scale=2, shape=df / 2). Elsewhere in R it is \code{pchisq(x, df)}.}
\usage{
ChiSquared(..., df)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{df}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
