% Written by `make generated`.
\name{LogLogistic}
\alias{LogLogistic}
\title{The LogLogistic Distribution}
\description{log X is logistic: F(x) = 1 / (1 + (x / scale)^-shape). Elsewhere in R it is \code{plogis(log(x), log(scale), 1 / shape)}.}
\usage{
LogLogistic(..., scale, shape)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{scale}{Must be positive and finite.}
\item{shape}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
