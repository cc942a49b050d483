% Written by `make generated`.
\name{GeneralizedBeta}
\alias{GeneralizedBeta}
\title{The GeneralizedBeta Distribution}
\description{The beta law on any interval: (X - min) / (max - min) is Beta(alpha, beta). Elsewhere in R it is \code{pbeta((x - min) / (max - min), alpha, beta)}.}
\usage{
GeneralizedBeta(..., alpha, beta, min, max)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{alpha}{Must be positive and finite.}
\item{beta}{Must be positive and finite.}
\item{min}{Must be finite.}
\item{max}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
