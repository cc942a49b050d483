% Written by `make generated`.
\name{VonMises}
\alias{VonMises}
\title{The VonMises Distribution}
\description{Angles from -pi to pi, whatever the location: f(x) = exp(concentration cos(x - location)) / (2 pi I0(concentration)).}
\usage{
VonMises(..., location, concentration)
}
\arguments{
\item{\dots}{Nothing: parameters are given by their full names.}
\item{location}{Must be finite.}
\item{concentration}{Must be zero or positive, and finite.}
}
\value{A \link{Distribution}, for \code{\link{ddist}} and its kin.}
