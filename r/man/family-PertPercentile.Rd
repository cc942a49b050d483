% Written by `make generated`.
\name{PertPercentile}
\alias{PertPercentile}
\title{The PertPercentile Distribution}
\description{The Pert whose 5\%, 50\% and 95\% points are q05, q50 and q95, or the nearest to them by least squares if they are too skewed for any.}
\usage{
PertPercentile(..., q05, q50, q95)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{q05}{Must be finite.}
\item{q50}{Must be finite.}
\item{q95}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
