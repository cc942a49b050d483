% Written by `make generated`.
\name{TruncatedNormal}
\alias{TruncatedNormal}
\title{The TruncatedNormal Distribution}
\description{The normal law with mean location and sd scale, given that min <= X <= max. Elsewhere in R it is \code{truncnorm::ptruncnorm(x, min, max, location, scale)}.}
\usage{
TruncatedNormal(..., location, scale, min, max)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
\item{min}{Must be finite.}
\item{max}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
