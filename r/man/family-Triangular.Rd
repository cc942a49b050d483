% Written by `make generated`.
\name{Triangular}
\alias{Triangular}
\title{The Triangular Distribution}
\description{A density that rises in a line from min to mode, and falls in a line to max. Elsewhere in R it is \code{extraDistr::ptriang(x, min, max, mode)}.}
\usage{
Triangular(..., min, mode, max)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{min}{Must be finite.}
\item{mode}{Must be finite.}
\item{max}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
