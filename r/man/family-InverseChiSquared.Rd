% Written by `make generated`.
\name{InverseChiSquared}
\alias{InverseChiSquared}
\title{The InverseChiSquared Distribution}
\description{df * scale / X is chi-squared: InverseGamma(scale=df * scale / 2, shape=df / 2). Elsewhere in R it is \code{pchisq(df * scale / x, df, lower.tail = FALSE)}.}
\usage{
InverseChiSquared(..., df, scale)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{df}{Must be positive and finite.}
\item{scale}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
