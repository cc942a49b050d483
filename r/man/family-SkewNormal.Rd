% Written by `make generated`.
\name{SkewNormal}
\alias{SkewNormal}
\title{The SkewNormal Distribution}
\description{Azzalini's skewed normal law: f(x) = 2 phi(z) Phi(shape z) / scale with z = (x - location) / scale. Elsewhere in R it is \code{sn::psn(x, location, scale, shape)}.}
\usage{
SkewNormal(..., location, scale, shape)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
\item{shape}{Must be finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
