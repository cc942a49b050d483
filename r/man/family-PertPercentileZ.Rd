% Written by `make generated`.
\name{PertPercentileZ}
\alias{PertPercentileZ}
\title{The PertPercentileZ Distribution}
\description{An uncertain probability: X = Phi(Y), where Y is the PertPercentile of the probits of q05, q50 and q95.}
\usage{
PertPercentileZ(..., q05, q50, q95)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{q05}{Must be from 0 to 1.}
\item{q50}{Must be from 0 to 1.}
\item{q95}{Must be from 0 to 1.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
