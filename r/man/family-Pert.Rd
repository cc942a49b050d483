% Written by `make generated`.
\name{Pert}
\alias{Pert}
\title{The Pert Distribution}
\description{A three-point estimate: the beta law on [min, max] with this mode and the mean (min + 4 mode + max) / 6. Elsewhere in R it is \code{mc2d::ppert(x, min, mode, max)}.}
\usage{
Pert(..., min, mode, max)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{min}{Must be finite.}
\item{mode}{Must be finite.}
\item{max}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
