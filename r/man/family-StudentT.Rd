% Written by `make generated`.
\name{StudentT}
\alias{StudentT}
\title{The StudentT Distribution}
\description{Student's t: f(x) is proportional to (1 + z^2 / df)^(-(df + 1) / 2) with z = (x - location) / scale. Elsewhere in R it is \code{pt((x - location) / scale, df)}.}
\usage{
StudentT(..., location, scale, df)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{scale}{Must be positive and finite.}
\item{df}{Must be positive and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
