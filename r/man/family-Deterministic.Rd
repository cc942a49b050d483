% Written by `make generated`.
\name{Deterministic}
\alias{Deterministic}
\title{The Deterministic Distribution}
\description{A point mass: X equals value.}
\usage{
Deterministic(..., value)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{value}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
